/*
 * The windows of one desktop and the programs behind them, for matching to listed games. A program
 * is read when it is first asked for, and is kept for as long as it has a window.
 */
#pragma once

#include "desktop.h"
#include "focus_facts.h"
#include "game_match.h"

/* All the windows of one process, or with one app id, count as one. */
struct listed_window {
    pid_t pid;
    char *app_id; /* NULL if there is a pid */
    bool is_focused;

    /* That of its process, or those of all the processes that are named for its app id. */
    bool is_read;
    struct window_program *programs;
    size_t program_count;
    size_t program_capacity;
};

/* All zeros is an empty list. */
struct window_list {
    struct listed_window *windows;
    size_t count;
};

/* Returns true if a window has come or gone, or another has the focus. */
bool window_list_follow(struct window_list *list, const struct focus_report *report);
void window_list_finish(struct window_list *list);

/* Returns PLACE_FOCUSED_WINDOW, PLACE_UNFOCUSED_WINDOW or PLACE_NO_WINDOW. */
enum place window_list_place(struct window_list *list, const struct listed_game *game);

/* Reads the window's programs unless they have been read. */
void listed_window_read(struct listed_window *window);

bool listed_window_matches(struct listed_window *window, const struct listed_game *game);
