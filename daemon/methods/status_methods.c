/* What the service says of itself: its state, its sessions, and its methods. */
#include "alloc.h"
#include "method_listing.h"
#include "method_tables.h"
#include "own_script.h"
#include "results.h"
#include "sandbox_policy.h"
#include "session_names.h"

static const char *const state_names[] = {
    [FOCUS_UNKNOWN] = "unknown",
    [FOCUS_KNOWN] = "known",
    [FOCUS_GRABBED] = "grabbed",
    [FOCUS_LOCKED] = "locked",
};

static const char *const place_names[] = {
    [PLACE_UNKNOWN] = "unknown",
    [PLACE_NO_WINDOW] = "no window",
    [PLACE_TERMINAL_BACKGROUND] = "background job",
    [PLACE_TERMINAL_FOREGROUND] = "focused terminal",
    [PLACE_UNFOCUSED_WINDOW] = "background window",
    [PLACE_FOCUSED_WINDOW] = "focused window",
};

static void write_desktop(struct writer *result, const struct service *service)
{
    const struct desktop_summary *desktop = &service->desktop;
    if (service->desktop_holders == 0)
        return;
    writer_begin_map(result, "focus");
    writer_text(result, "state", state_names[desktop->state]);
    if (desktop->source)
        writer_text(result, "source", desktop->source);
    if (desktop->pid)
        writer_integer(result, "pid", desktop->pid);
    if (*desktop->program)
        writer_text(result, "program", desktop->program);
    writer_end(result);
}

static void write_session_focus(struct writer *result, const struct session *session)
{
    static const struct {
        const char *name;
        unsigned kinds;
    } kinds[] = {{"keyboard", BACKEND_DESK_INPUT}, {"pads", PADS_INPUT}, {"xr", XR_INPUT}};
    writer_bool(result, "focused", focus_is_held(&session->facts));
    writer_integer(result, "pid", session->process.pid);
    writer_text(result, "place", place_names[session->facts.location.place]);
    writer_begin_list(result, "hears");
    for (size_t i = 0; !session->manual_clock && i < COUNT_OF(kinds); i++) {
        if (session->context.heard & kinds[i].kinds)
            writer_text(result, NULL, kinds[i].name);
    }
    writer_end(result);
}

static void add_script_problems(const struct player *player, struct problems *problems)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        const struct own_script *own = player->own_scripts[i];
        if (!own)
            continue;
        own_script_add_start_problems(own, problems);
        if (own_script_poll_error(own))
            problems_add_message(problems, own_script_poll_error(own));
    }
}

static void write_script_problems(struct writer *result, const struct session *session,
                                  const char *hidden_folder)
{
    struct problems problems = {0};
    for (int number = 1; number <= session->player_count; number++)
        add_script_problems(session_player(session, number), &problems);
    if (problems.mistakes.count > 0)
        write_problems(result, &problems, hidden_folder);
    problems_finish(&problems);
}

static void write_session(struct writer *result, const struct session *session,
                          const char *hidden_folder)
{
    writer_begin_map(result, NULL);
    writer_text(result, "app", session->app);
    writer_integer(result, "players", session->player_count);
    writer_text(result, "assign", assign_names[session->assignment.mode]);
    writer_text(result, "clock", clock_names[session->manual_clock]);
    write_session_focus(result, session);
    write_script_problems(result, session, hidden_folder);
    writer_end(result);
}

static void write_past_errors(struct writer *result, const struct service *service)
{
    struct problems problems = {0};
    past_errors_add_to(&service->past_errors, &service->user_files, NULL, NULL, &problems);
    if (problems.mistakes.count > 0)
        write_problems(result, &problems, NULL);
    problems_finish(&problems);
}

static bool write_status(struct call *call)
{
    const struct service *service = call->service;
    const char *sandbox = call->connection->sandbox;
    struct writer *result = call->result;
    writer_begin_map(result, NULL);
    writer_text(result, "version", INTERACT_VERSION);
    writer_integer(result, "protocol", PROTOCOL_VERSION);
    writer_begin_list(result, "backends");
    for (const char *const *name = service->backends; *name; name++)
        writer_text(result, NULL, *name);
    writer_end(result);
    if (sandbox)
        writer_text(result, "sandbox", sandbox);
    else
        writer_text(result, "config_dir", service->user_files.store->root);
    writer_bool(result, "follows_login", service->follows_login);
    if (service->away)
        writer_text(result, "paused", service->away);
    if (!sandbox) {
        write_desktop(result, service);
        write_past_errors(result, service);
    }

    writer_begin_list(result, "sessions");
    for (size_t i = 0; i < service->session_count; i++) {
        if (!sandbox || service->sessions[i] == call->session)
            write_session(result, service->sessions[i], sandbox_hidden_folder(call->connection));
    }
    writer_end(result);
    writer_end(result);
    connection_hold_desktops(call->connection, call->session && !call->session->manual_clock);
    return true;
}

static bool status(struct call *call)
{
    if (!parameters_bool(call->parameters, "focus"))
        return write_status(call);
    connection_hold_desktops(call->connection, true);
    call->connection->awaits_desktops = true;
    call->connection->resume = write_status;
    return true;
}

const struct method status_methods[] = {
    {"status", status},
    {"method.list", method_list},
    {0},
};
