#include "desktops.h"

#include <assert.h>

#include "alloc.h"
#include "desktop_rows.h"
#include "display_search.h"
#include "entry_names.h"
#include "held_nodes.h"
#include "log.h"
#include "password_prompt.h"
#include "peer.h"
#include "text_console.h"
#include "window_list.h"
#include "window_owners.h"

enum {
    ANSWER_MILLISECONDS = 500, /* that a game waits for a desktop before it starts without */
};

/* In seconds. */
static const double WINDOW_OPENING = 0.5; /* a new window may still be waiting for the focus */
static const double JOB_STARTING = 10;    /* the user is still where they typed the command */

_Static_assert(COUNT_OF(desktop_rows) - 1 <= MAX_DESKTOPS,
               "a session's location has room for each desktop");

/* One desktop, and what it has last said. */
struct view {
    struct backend_link link; /* first, so that a pointer to it is one to the view */
    const struct desktop *desktop;
    bool is_awaited;
    struct focus_report report; /* without its windows */
    struct window_owners owners;
    struct window_list windows;
    char name[MAX_NAME + 1]; /* the focused window's own, where the desktop knows no process */
};

struct desktop_set {
    struct host *host;
    struct view views[MAX_DESKTOPS];
    size_t count;
    bool follows;
    uv_timer_t answer_timer;
    struct display_search *search;
};

/* XWayland knows who has the focus only while one of its own windows does. */
static bool can_tell(const struct view *view)
{
    const struct focus_report *report = &view->report;
    return report->state != FOCUS_UNKNOWN && (!report->is_nested || report->focused.pid);
}

static void name_focus(const struct view *view, struct desktop_summary *summary)
{
    struct process process;
    summary->pid = view->report.focused.pid;
    const char *name = view->name;
    if (process_read(summary->pid, &process))
        name = process.name;
    snprintf(summary->program, sizeof summary->program, "%s", name);
}

/* Clients bring their displays with them, so the search is only for the sake of listed games. */
static void tell_search(const struct desktop_set *set)
{
    bool is_lost = set->follows && set->host->service.games.count > 0 && !set->host->ends_with_peer;
    bool has_x_server = false;
    for (const struct view *view = set->views; view < set->views + set->count; view++) {
        bool answers = view->report.state != FOCUS_UNKNOWN;
        is_lost &= !answers;
        has_x_server |= answers && view->desktop->has_devices;
    }
    display_search_follow(set->search, is_lost, has_x_server);
}

static void tell_service(struct desktop_set *set, bool has_moved)
{
    struct desktop_summary summary = {0};
    for (const struct view *view = set->views; view < set->views + set->count; view++) {
        summary.is_pending |= view->is_awaited;
        summary.has_xwayland |= view->report.is_nested;
        if (!can_tell(view))
            continue;
        if (!summary.source) {
            summary.source = view->desktop->name;
            name_focus(view, &summary);
        }
        if (view->report.state > summary.state)
            summary.state = view->report.state;
        summary.is_pointer_outside |= view->report.is_pointer_outside;
    }
    if (!summary.is_pending) {
        uv_timer_stop(&set->answer_timer);
        tell_search(set);
        if (set->host->service.desktop.is_pending)
            peers_recheck(set->host); /* games that waited for the answer can start */
    }
    service_set_desktop(&set->host->service, &summary, has_moved, host_now());
    for (size_t i = 0; has_moved && set->follows && i < set->host->peer_count; i++)
        connection_tell_windows(set->host->peers[i]->connection, host_now());
}

static bool has_focus_moved(const struct view *view, const struct focus_report *report,
                            const struct window_owners *owners)
{
    const struct focus_report *before = &view->report;
    if (report->state != before->state || report->holder != before->holder)
        return true;
    if (report->focused_number != before->focused_number || report->is_nested != before->is_nested)
        return true;
    return !pid_list_equal(&owners->focused, &view->owners.focused) ||
           !pid_list_equal(&owners->all, &view->owners.all);
}

static void take_report(struct backend_host *functions, const struct focus_report *report)
{
    struct view *view = (struct view *)functions;
    assert(functions == &view->link.functions);
    struct window_owners owners;
    window_owners_init(&owners, report);
    bool has_moved = has_focus_moved(view, report, &owners);
    window_owners_finish(&view->owners);
    view->owners = owners;
    has_moved |= window_list_follow(&view->windows, report);

    view->name[0] = '\0';
    if (report->focused.app_id)
        snprintf(view->name, sizeof view->name, "%s", report->focused.app_id);
    view->report = *report;
    view->report.focused.app_id = NULL;
    view->report.windows = NULL;
    view->is_awaited = false;
    tell_service(view->link.host->desktops, has_moved);
}

/*
 * No desktop knows which of a terminal's windows shows a job, so it is taken to be the one that had
 * the focus when the job started. Where that is not known, only a terminal's one tab will do.
 */
static bool is_jobs_window(const struct view *view, pid_t pid, struct window_id *terminal)
{
    struct process job;
    struct process shell;
    if (!process_read(pid, &job) || !process_read(job.session, &shell))
        return false;
    struct window_id focused = {
        .is_known = true,
        .pid = view->report.focused.pid,
        .number = view->report.focused_number,
    };
    bool has_just_started = !terminal->is_known && process_age(&job) < JOB_STARTING;
    if (has_just_started || process_age(&shell) < WINDOW_OPENING ||
        process_count_terminals(shell.parent) <= 1)
        *terminal = focused;
    return terminal->is_known && terminal->pid == focused.pid && terminal->number == focused.number;
}

/*
 * Nothing tells which of a terminal's tabs or of tmux's panes gets the keys. So while another one
 * asks for a password, that is taken to be the one.
 */
static bool is_beside_password_prompt(const struct view *view, pid_t pid)
{
    struct process job;
    struct process shell;
    if (!process_read(pid, &job) || !process_read(job.session, &shell))
        return false;
    if (password_prompt_is_shown(shell.parent, job.terminal))
        return true;
    pid_t window_owner = view->report.focused.pid;
    return window_owner != shell.parent && password_prompt_is_shown(window_owner, job.terminal);
}

static enum place place_in(const struct view *view, struct client_process client,
                           const struct focus_facts *facts, struct window_id *terminal)
{
    if (view->report.state == FOCUS_UNKNOWN)
        return PLACE_UNKNOWN;
    enum place place = window_owners_place(&view->owners, client, facts);
    if (place == PLACE_NO_WINDOW && !can_tell(view))
        return PLACE_UNKNOWN;
    if (place_is_terminal(place) && !is_jobs_window(view, client.pid, terminal))
        return PLACE_NO_WINDOW;
    if (place_is_terminal(place) && is_beside_password_prompt(view, client.pid))
        return PLACE_NO_WINDOW;
    return place;
}

static void note_grab(const struct view *view, enum place place, struct location *location)
{
    const struct focus_report *report = &view->report;
    if (!can_tell(view) || report->state == FOCUS_KNOWN)
        return;
    if (place != PLACE_FOCUSED_WINDOW || report->holder == HOLDER_OTHER)
        location->is_shut_out = true;
    else if (report->holder == HOLDER_UNSURE)
        location->may_hold_grab = true;
}

static bool is_typed_into(enum place place)
{
    return place == PLACE_FOCUSED_WINDOW || place_is_terminal(place);
}

/* Each desktop is asked by itself, since a compositor and its XWayland each know a part. */
static struct location combine(const struct desktop_set *set, const enum place places[])
{
    struct location location = {0};
    bool has_xwayland = false;
    bool has_display_window = false;
    for (const struct view *view = set->views; view < set->views + set->count; view++) {
        enum place place = places[view - set->views];
        location.is_certain |= place_has_window(place) && !view->owners.is_by_name;
        if (place > location.place)
            location.place = place;
        note_grab(view, place, &location);
        location.is_on_display |= view->desktop->has_devices && is_typed_into(place);
        has_display_window |= view->desktop->has_devices && place_has_window(place);
        has_xwayland |= view->report.is_nested;
    }
    if (location.place == PLACE_UNKNOWN)
        location.is_on_display = !has_xwayland;
    /* A desktop keeps its focus while the user is at a text console. */
    bool may_be_on_desktop = location.place > PLACE_NO_WINDOW;
    may_be_on_desktop |= location.place == PLACE_UNKNOWN && has_xwayland;
    if (may_be_on_desktop && text_console_find(set->host->switched_to_console))
        location.is_shut_out = true;
    location.is_off_display = place_has_window(location.place) && !has_display_window;
    return location;
}

static void note_own_windows(const struct desktop_set *set, pid_t pid, struct location *location)
{
    bool has_focus = false;
    for (size_t i = 0; i < set->count; i++) {
        const struct focus_report *report = &set->views[i].report;
        if (!pid || report->focused.pid != pid)
            continue;
        struct window_id *first = &location->first_windows[i];
        if (!first->is_known)
            *first = (struct window_id){true, pid, report->focused_number};
        location->has_several_windows |= first->number != report->focused_number;
        has_focus = true;
    }
    location->is_in_only_window = has_focus && !location->has_several_windows;
}

static bool is_job_of_text_console(const struct desktop_set *set, struct client_process client)
{
    dev_t console = text_console_find(set->host->switched_to_console);
    struct process job;
    if (!console || client.is_sandboxed || !process_read(client.pid, &job))
        return false;
    return job.terminal == console && process_is_foreground_job(&job);
}

static struct location locate(void *data, struct client_process client,
                              const struct focus_facts *facts)
{
    const struct desktop_set *set = ((struct host *)data)->desktops;
    enum place places[MAX_DESKTOPS] = {0};
    struct window_id terminals[MAX_DESKTOPS];
    memcpy(terminals, facts->location.terminals, sizeof terminals);
    for (size_t i = 0; i < set->count; i++)
        places[i] = place_in(&set->views[i], client, facts, &terminals[i]);
    struct location location = combine(set, places);
    bool is_unknown_and_shut_out = location.place == PLACE_UNKNOWN && location.is_shut_out;
    bool lacks_window = location.place == PLACE_NO_WINDOW || is_unknown_and_shut_out;
    if (lacks_window && is_job_of_text_console(set, client))
        location = (struct location){.place = PLACE_TERMINAL_FOREGROUND};
    memcpy(location.terminals, terminals, sizeof terminals);
    memcpy(location.first_windows, facts->location.first_windows, sizeof location.first_windows);
    location.has_several_windows = facts->location.has_several_windows;
    note_own_windows(set, client.pid, &location);
    return location;
}

static bool has_listed_game_focus(struct desktop_set *set)
{
    const struct game_list *list = &set->host->service.games;
    for (struct view *view = set->views; view < set->views + set->count; view++) {
        for (size_t i = 0; i < list->count; i++) {
            if (window_list_place(&view->windows, &list->games[i]) == PLACE_FOCUSED_WINDOW)
                return true;
        }
    }
    return false;
}

static enum place place_of_game(struct view *view, const struct listed_game *game)
{
    enum place place = window_list_place(&view->windows, game);
    if (place == PLACE_NO_WINDOW && !can_tell(view))
        return PLACE_UNKNOWN;
    return place;
}

/* The desktop has the focus whenever no listed game has, even if no window at all has it. */
static enum place place_of_desktop(const struct view *view, bool is_game_focused)
{
    if (!can_tell(view))
        return PLACE_UNKNOWN;
    if (is_game_focused)
        return PLACE_UNFOCUSED_WINDOW;
    return PLACE_FOCUSED_WINDOW;
}

static struct location locate_game(void *data, const struct listed_game *game)
{
    struct desktop_set *set = ((struct host *)data)->desktops;
    bool is_desktop = strcmp(game->app, DESKTOP_APP) == 0;
    bool is_game_focused = is_desktop && has_listed_game_focus(set);
    enum place places[MAX_DESKTOPS] = {0};
    for (size_t i = 0; i < set->count; i++) {
        if (is_desktop)
            places[i] = place_of_desktop(&set->views[i], is_game_focused);
        else if (set->views[i].report.state != FOCUS_UNKNOWN)
            places[i] = place_of_game(&set->views[i], game);
    }
    return combine(set, places);
}

static enum node_hold find_hold(void *data, const struct listed_game *game, const char *node)
{
    struct desktop_set *set = ((struct host *)data)->desktops;
    for (struct view *view = set->views; view < set->views + set->count; view++) {
        for (size_t i = 0; i < view->windows.count; i++) {
            struct listed_window *window = &view->windows.windows[i];
            if (!window->pid || !listed_window_matches(window, game))
                continue;
            enum node_hold hold = held_node_find(window->pid, window->programs->is_windows, node);
            if (hold != HOLDS_NOTHING)
                return hold;
        }
    }
    return HOLDS_NOTHING;
}

static struct open_window describe_window(struct listed_window *window,
                                          const struct game_list *list)
{
    listed_window_read(window);
    struct open_window open = {
        .pid = window->pid,
        .program = window->pid ? window->programs : NULL,
        .app_id = window->app_id,
        .is_focused = window->is_focused,
    };
    for (size_t i = 0; i < list->count && !open.game; i++) {
        if (listed_window_matches(window, &list->games[i]))
            open.game = &list->games[i];
    }
    return open;
}

/* A compositor and its XWayland may both list a window. A process says more than a name does. */
static void visit_windows(void *data,
                          void (*visit)(const struct open_window *window, void *context),
                          void *context)
{
    struct host *host = data;
    struct desktop_set *set = host->desktops;
    struct pid_list seen = {0};
    for (struct view *view = set->views + set->count; view-- > set->views;) {
        for (size_t i = 0; i < view->windows.count; i++) {
            struct open_window open =
                describe_window(&view->windows.windows[i], &host->service.games);
            if (pid_list_has(&seen, open.pid))
                continue;
            pid_list_add(&seen, open.pid);
            for (const struct view *other = set->views; other < view; other++)
                open.is_focused |= open.pid && open.pid == other->report.focused.pid;
            visit(&open, context);
        }
    }
    pid_list_finish(&seen);
}

static void on_answer_overdue(uv_timer_t *timer)
{
    struct desktop_set *set = timer->data;
    for (struct view *view = set->views; view < set->views + set->count; view++) {
        if (view->is_awaited)
            log_line("%s: the desktop has not said who has the focus yet", view->desktop->name);
        view->is_awaited = false;
    }
    tell_service(set, false);
    host_settle(set->host);
}

static void stop(struct view *view)
{
    if (view->link.state)
        view->desktop->stop(view->link.state);
    view->link.state = NULL;
    view->is_awaited = false;
    view->report = (struct focus_report){0};
    window_owners_finish(&view->owners);
    window_list_finish(&view->windows);
}

void desktop_set_retry(struct desktop_set *set)
{
    if (!set->follows)
        return;
    for (struct view *view = set->views; view < set->views + set->count; view++) {
        if (view->is_awaited || view->report.state != FOCUS_UNKNOWN)
            continue;
        stop(view);
        view->is_awaited = true; /* first, since start() may report at once */
        view->link.state = view->desktop->start(&view->link.functions);
        if (!view->link.state)
            view->is_awaited = false;
    }
    if (!uv_is_active((uv_handle_t *)&set->answer_timer))
        uv_timer_start(&set->answer_timer, on_answer_overdue, ANSWER_MILLISECONDS, 0);
    tell_service(set, false);
}

void desktop_set_locate_again(struct desktop_set *set)
{
    if (set->follows)
        tell_service(set, true);
}

static void follow(void *data, bool follows)
{
    struct desktop_set *set = ((struct host *)data)->desktops;
    set->follows = follows;
    if (follows) {
        desktop_set_retry(set);
        return;
    }
    for (struct view *view = set->views; view < set->views + set->count; view++)
        stop(view);
    tell_service(set, true);
}

static void recheck(void *data)
{
    const struct desktop_set *set = ((struct host *)data)->desktops;
    for (const struct view *view = set->views; view < set->views + set->count; view++) {
        if (view->link.state && view->desktop->recheck)
            view->desktop->recheck(view->link.state);
    }
}

const struct focus_host desktop_focus_host = {
    .follow = follow,
    .locate = locate,
    .locate_game = locate_game,
    .find_hold = find_hold,
    .visit_windows = visit_windows,
    .name_entry = entry_name_find,
    .recheck = recheck,
};

struct desktop_set *desktop_set_create(struct host *host)
{
    struct desktop_set *set = alloc_zeroed(1, sizeof *set);
    set->host = host;
    set->search = display_search_create(host);
    set->answer_timer.data = set;
    uv_timer_init(&host->loop, &set->answer_timer);
    for (size_t i = 0; desktop_rows[i]; i++) {
        struct view *view = &set->views[set->count++];
        view->desktop = desktop_rows[i];
        backend_link_init(&view->link, host, view->desktop->name, 0);
        view->link.functions.report_focus = take_report;
    }
    return set;
}

void desktop_set_destroy(struct desktop_set *set)
{
    for (struct view *view = set->views; view < set->views + set->count; view++)
        stop(view);
    display_search_destroy(set->search);
    uv_close((uv_handle_t *)&set->answer_timer, host_free_handle);
}
