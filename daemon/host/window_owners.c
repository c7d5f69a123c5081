#include "window_owners.h"

struct name_search {
    struct window_owners *owners;
    const struct focus_report *report;
};

static void match_names(const struct process *process, void *data)
{
    const struct name_search *search = data;
    const struct focus_report *report = search->report;
    if (process_is_named_for(process, report->focused.app_id))
        pid_list_add(&search->owners->focused, process->pid);
    for (size_t i = 0; i < report->window_count; i++) {
        if (process_is_named_for(process, report->windows[i].app_id))
            pid_list_add(&search->owners->all, process->pid);
    }
}

void window_owners_init(struct window_owners *owners, const struct focus_report *report)
{
    *owners = (struct window_owners){0};
    for (size_t i = 0; i < report->window_count; i++) {
        pid_list_add(&owners->all, report->windows[i].pid);
        owners->is_by_name |= report->windows[i].app_id != NULL;
    }
    pid_list_add(&owners->all, report->focused.pid);
    pid_list_add(&owners->focused, report->focused.pid);
    if (owners->is_by_name)
        processes_visit(match_names, &(struct name_search){owners, report});
}

void window_owners_finish(struct window_owners *owners)
{
    pid_list_finish(&owners->all);
    pid_list_finish(&owners->focused);
}

static enum place place_of_owner(const struct window_owners *owners, pid_t owner)
{
    if (pid_list_has(&owners->focused, owner))
        return PLACE_FOCUSED_WINDOW;
    return PLACE_UNFOCUSED_WINDOW;
}

/* No process is older than its parent, which ends most searches at the first step. */
static bool descends_from(struct process process, const struct process *ancestor)
{
    while (process.start >= ancestor->start) {
        if (process.parent == ancestor->pid)
            return true;
        if (!process_climb(&process))
            return false;
    }
    return false;
}

/* What is typed into a terminal that a client has opened is for that terminal's job. */
static bool has_descendant_in(const struct pid_list *list, const struct process *client,
                              bool counts_terminals)
{
    for (size_t i = 0; i < list->count; i++) {
        struct process owner;
        if (!process_read(list->pids[i], &owner) || !descends_from(owner, client))
            continue;
        if (counts_terminals || process_count_terminals(owner.pid) == 0)
            return true;
    }
    return false;
}

/*
 * Returns the nearest ancestor in the client's own process group that has a window, or 0. That is
 * the game of which the client is a helper, or the nested compositor that shows it.
 */
static pid_t find_wrapping_owner(const struct window_owners *owners, const struct process *client)
{
    struct process ancestor = *client;
    while (process_climb(&ancestor) && ancestor.group == client->group) {
        if (pid_list_has(&owners->all, ancestor.pid))
            return ancestor.pid;
    }
    return 0;
}

/*
 * Returns the window's process behind a job's terminal, or 0. `script`, `sudo` and the like put a
 * terminal of their own in between, and must be in the foreground of the outer one themselves.
 */
static pid_t find_terminal_owner(const struct window_owners *owners, const struct process *job)
{
    struct process ancestor;
    if (!job->terminal || !process_read(job->session, &ancestor))
        return 0;
    while (process_climb(&ancestor)) {
        if (pid_list_has(&owners->all, ancestor.pid))
            return ancestor.pid;
        if (!ancestor.terminal)
            continue;
        if (!process_is_foreground_job(&ancestor))
            return 0;
        return find_terminal_owner(owners, &ancestor);
    }
    return 0;
}

struct attachment_search {
    const struct window_owners *owners;
    pid_t multiplexer;
    bool found;
};

static void look_for_attachment(const struct process *process, void *data)
{
    struct attachment_search *search = data;
    if (search->found || !process_is_foreground_job(process))
        return;
    pid_t terminal = find_terminal_owner(search->owners, process);
    search->found = pid_list_has(&search->owners->focused, terminal) &&
                    process_has_open(search->multiplexer, process->terminal);
}

/* tmux and screen have no window, and are no child of the terminal that shows them. */
static bool is_in_focused_terminal(const struct window_owners *owners, const struct process *client)
{
    pid_t terminal = find_terminal_owner(owners, client);
    if (terminal)
        return pid_list_has(&owners->focused, terminal);
    struct process shell;
    if (!client->terminal || !process_read(client->session, &shell))
        return false;
    if (!process_has_open(shell.parent, 0))
        return false;
    struct attachment_search search = {.owners = owners, .multiplexer = shell.parent};
    processes_visit(look_for_attachment, &search);
    return search.found;
}

enum place window_owners_place(const struct window_owners *owners, struct client_process peer,
                               const struct focus_facts *facts)
{
    pid_t pid = peer.pid;
    /* A browser that a game has opened is not the game, so its own window settles the matter. */
    if (pid_list_has(&owners->all, pid))
        return place_of_owner(owners, pid);
    struct process client;
    if (!process_read(pid, &client))
        return PLACE_NO_WINDOW;

    /* A game that forwards a window which we cannot find is better off with that window's keys. */
    if (facts->forwards_window)
        return PLACE_NO_WINDOW;

    bool is_wrapper = facts->scope == SCOPE_CHILDREN;
    if (has_descendant_in(&owners->focused, &client, is_wrapper))
        return PLACE_FOCUSED_WINDOW;
    if (is_wrapper && has_descendant_in(&owners->all, &client, true))
        return PLACE_UNFOCUSED_WINDOW;

    /* What lies above a sandbox is its launcher, whose keys are none of the game's business. */
    if (peer.is_sandboxed)
        return PLACE_NO_WINDOW;

    pid_t wrapper = find_wrapping_owner(owners, &client);
    if (pid_list_has(&owners->focused, wrapper) && process_count_terminals(wrapper) == 0)
        return PLACE_FOCUSED_WINDOW;

    if (!is_in_focused_terminal(owners, &client))
        return PLACE_NO_WINDOW;
    if (process_is_foreground_job(&client))
        return PLACE_TERMINAL_FOREGROUND;
    return PLACE_TERMINAL_BACKGROUND;
}
