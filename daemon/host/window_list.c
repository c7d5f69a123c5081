#include "window_list.h"

#include "alloc.h"
#include "processes.h"
#include "program_reader.h"

static void window_finish(struct listed_window *window)
{
    for (size_t i = 0; i < window->program_count; i++)
        window_program_finish(&window->programs[i]);
    free(window->programs);
    free(window->app_id);
}

static struct listed_window *find(const struct window_list *list, struct desktop_window wanted)
{
    for (size_t i = 0; i < list->count; i++) {
        struct listed_window *window = &list->windows[i];
        if (wanted.pid && window->pid == wanted.pid)
            return window;
        if (!wanted.pid && window->app_id && strcmp(window->app_id, wanted.app_id) == 0)
            return window;
    }
    return NULL;
}

/* Moves the window over from the old list, if it is there. Returns true if it has changed. */
static bool add(struct window_list *list, struct window_list *old, struct desktop_window reported,
                bool is_focused)
{
    if ((!reported.pid && !reported.app_id) || find(list, reported))
        return false;
    struct listed_window *window = &list->windows[list->count++];
    struct listed_window *known = find(old, reported);
    bool has_changed = !known || known->is_focused != is_focused;
    if (known && known->pid) {
        *window = *known;
        *known = (struct listed_window){0};
        if (has_changed && is_focused && window->is_read)
            program_recheck(window->pid, window->programs);
    } else {
        /* Other processes may have an app id's name by now, so it is read anew. */
        window->pid = reported.pid;
        if (!reported.pid)
            window->app_id = alloc_text(reported.app_id);
    }
    window->is_focused = is_focused;
    return has_changed;
}

bool window_list_follow(struct window_list *list, const struct focus_report *report)
{
    struct window_list old = *list;
    *list = (struct window_list){.windows =
                                     alloc_zeroed(report->window_count + 1, sizeof *list->windows)};
    bool has_changed = add(list, &old, report->focused, true);
    for (size_t i = 0; i < report->window_count; i++)
        has_changed |= add(list, &old, report->windows[i], false);
    has_changed |= list->count != old.count;
    window_list_finish(&old);
    return has_changed;
}

void window_list_finish(struct window_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        window_finish(&list->windows[i]);
    free(list->windows);
    *list = (struct window_list){0};
}

static void add_program(struct listed_window *window, pid_t pid)
{
    window->programs = array_reserve(window->programs, &window->program_capacity,
                                     window->program_count + 1, sizeof *window->programs);
    program_read(pid, &window->programs[window->program_count++]);
}

static void add_if_named(const struct process *process, void *data)
{
    struct listed_window *window = data;
    if (process_is_named_for(process, window->app_id))
        add_program(window, process->pid);
}

void listed_window_read(struct listed_window *window)
{
    if (window->is_read)
        return;
    window->is_read = true;
    if (window->pid)
        add_program(window, window->pid);
    else
        processes_visit(add_if_named, window);
}

/* A window named "python3" could be that of any such process, so all of them must be the game. */
bool listed_window_matches(struct listed_window *window, const struct listed_game *game)
{
    if (window->app_id && game_matches_app_id(game, window->app_id))
        return true;
    listed_window_read(window);
    for (size_t i = 0; i < window->program_count; i++) {
        if (!game_matches_program(game, &window->programs[i]))
            return false;
    }
    return window->program_count > 0;
}

enum place window_list_place(struct window_list *list, const struct listed_game *game)
{
    /* The focused window comes first. */
    for (size_t i = 0; i < list->count; i++) {
        if (!listed_window_matches(&list->windows[i], game))
            continue;
        return list->windows[i].is_focused ? PLACE_FOCUSED_WINDOW : PLACE_UNFOCUSED_WINDOW;
    }
    return PLACE_NO_WINDOW;
}
