/*
 * Says which program a window belongs to. The executable alone does not, since many games are run
 * by Wine or by an interpreter. The host gathers the facts, and this file reads command lines.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_WRAPPERS = 4
};

/* Each text is NULL if there is none. All zeros is a program of which nothing is known. */
struct window_program {
    char *executable;
    char *command; /* the first word of its command line */
    char *script;  /* what an interpreter or Wine runs, or the AppImage that it came out of */
    bool is_windows;

    char *wrappers[MAX_WRAPPERS]; /* the shell scripts that run it, the nearest first */
    char *entry;                  /* the desktop entry that started it, without ".desktop" */
    char *flatpak;
};

void window_program_finish(struct window_program *program);

/* A process's words, each ended by a NUL, and the folder that relative paths start from. */
struct command_line {
    const char *words;
    size_t size;
    const char *folder;
};

/*
 * Returns the script, archive, module or class that a known interpreter runs, for the caller to
 * free. Returns NULL for any other executable, whose arguments are only files that it has open.
 */
char *command_line_script(const struct command_line *line, const char *executable);

bool executable_is_shell(const char *executable);
bool executable_is_wine(const char *executable);

/* Returns what follows the last slash or backslash. */
const char *path_base_name(const char *path);
