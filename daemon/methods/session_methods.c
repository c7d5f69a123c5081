#include "call.h"
#include "known_apps.h"
#include "sandbox_policy.h"
#include "stock.h"

static const double LONGEST_ADVANCE = 3600; /* seconds */
static const double LATEST_TIME = 1e9;      /* seconds; nanoseconds overflow at nine times that */

static const char *const assign_names[] = {[ASSIGN_AUTO] = "auto",
                                           [ASSIGN_JOIN] = "join",
                                           [ASSIGN_MANUAL] = "manual",
                                           [ASSIGN_SPREAD] = "spread",
                                           NULL};
static const char *const clock_names[] = {"real", "manual", NULL};

static bool write_status(struct call *call)
{
    struct writer *result = call->result;
    writer_begin_map(result, NULL);
    writer_text(result, "version", INTERACT_VERSION);
    writer_integer(result, "protocol", PROTOCOL_VERSION);
    writer_begin_list(result, "backends");
    for (const char *const *name = call->service->backends; *name; name++)
        writer_text(result, NULL, *name);
    writer_end(result);
    const char *sandbox = call->connection->sandbox;
    if (sandbox)
        writer_text(result, "sandbox", sandbox);
    else
        writer_text(result, "config_dir", call->service->user_files.store->root);
    writer_bool(result, "follows_login", call->service->follows_login);
    if (call->service->away)
        writer_text(result, "paused", call->service->away);
    if (!sandbox)
        write_desktop(result, call->service);

    writer_begin_list(result, "sessions");
    for (size_t i = 0; i < call->service->session_count; i++) {
        const struct session *session = call->service->sessions[i];
        if (sandbox && session != call->session)
            continue;
        writer_begin_map(result, NULL);
        writer_text(result, "app", session->app);
        writer_integer(result, "players", session->player_count);
        writer_text(result, "assign", assign_names[session->assignment.mode]);
        writer_text(result, "clock", clock_names[session->manual_clock]);
        write_session_focus(result, session);
        writer_end(result);
    }
    writer_end(result);
    writer_end(result);
    connection_hold_desktops(call->connection, call->session && !call->session->manual_clock);
    return true;
}

static bool status(struct call *call)
{
    bool asks_desktops = parameters_bool(call->parameters, "focus", false);
    if (!parameters_check(call->parameters))
        return false;
    if (!asks_desktops)
        return write_status(call);
    connection_hold_desktops(call->connection, true);
    call->connection->awaits_desktops = true;
    call->connection->resume = write_status;
    return true;
}

static void finish_loading(struct call *call, const struct session *session)
{
    if (session->remembered)
        known_apps_remember(call->service, session);
    writer_begin_map(call->result, NULL);
    writer_integer(call->result, "protocol", PROTOCOL_VERSION);
    write_actions(call->result, &session_player(session, 1)->actions);
    writer_end(call->result);
}

static bool continue_loading(struct call *call)
{
    struct connection *connection = call->connection;
    struct session *opening = connection->opening;
    struct session *session = opening ? opening : call->session;
    session_do_chore(session, call->now);
    connection->awaits_desktops = opening && !opening->manual_clock;
    bool lacks_focus = connection->awaits_desktops && call->service->desktop.is_pending;
    if (session_is_settling(session) || lacks_focus) {
        connection->resume = continue_loading;
        return true;
    }
    connection->opening = NULL;
    if (session->load_state == LOAD_FAILED)
        *call->failure = session->load_failure;
    else /* files may have been saved while the players were starting */
        session_follow_files(session, call->now);
    bool loaded =
        session->load_state == LOAD_DONE &&
        (!opening || service_add_session(call->service, opening, call->now, call->failure));
    if (loaded) {
        connection->session = session;
        finish_loading(call, session);
    } else if (opening) {
        outbox_release_trees(&connection->outbox);
        session_destroy(opening);
        connection_hold_desktops(connection, false);
    }
    return loaded;
}

static struct named_text read_file(struct parameters *parameters, const char *key,
                                   const char *name_key, const char *default_name)
{
    const char *text = parameters_text(parameters, key, MAX_FILE_SIZE);
    const char *name = parameters_text(parameters, name_key, MAX_PATH_LENGTH);
    return (struct named_text){name ? name : default_name, text};
}

/* Checks the parameters too, so it comes last. */
static bool read_texts(struct call *call, struct game_texts *out_texts)
{
    struct parameters *parameters = call->parameters;
    *out_texts = (struct game_texts){0};
    out_texts->script = read_file(parameters, "script", "script_name", "script.lua");
    out_texts->bindings[1] = read_file(parameters, "bindings", "bindings_name", "bindings.ini");
    const char *stock = parameters_text(parameters, "stock", MAX_NAME);
    if (!parameters_check(parameters) || !stock)
        return call->failure->code == FAILURE_NONE;
    if (out_texts->script.text)
        return fail(call->failure, FAILURE_INVALID, "give \"script\" or \"stock\", not both");

    const struct stock_file *script =
        stock_require("scripts/actions", stock, "stock script", call->failure);
    const struct stock_file *bindings = stock_find("config/bindings", stock);
    if (script)
        out_texts->script = (struct named_text){script->file, script->text};
    if (bindings)
        out_texts->bindings[0] = (struct named_text){bindings->file, bindings->text};
    return script != NULL;
}

static bool session_open(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct session_options options = {
        .owner = call->connection,
        .process = call->connection->process,
        .observer = connection_observer(call->connection),
        .host = &call->service->session_host,
    };
    parameters_require(parameters, "app");
    options.app = parameters_file_name(parameters, "app");
    options.player_count = parameters_integer(parameters, "players", 1, MAX_PLAYERS, 1);
    options.assign = parameters_choice(parameters, "assign", assign_names);
    options.focused = parameters_bool(parameters, "focused", true);
    options.manual_clock = parameters_choice(parameters, "clock", clock_names);
    if (parameters_bool(parameters, "profiles", !options.manual_clock))
        options.user_files = &call->service->user_files;
    options.remembered = parameters_bool(parameters, "remember", true) && options.user_files;
    struct game_texts texts;
    if (!read_texts(call, &texts))
        return false;
    if (call->session)
        return fail(call->failure, FAILURE_EXISTS, "this connection already has a session");
    if (!service_has_room_for_session(call->service, call->failure))
        return false;
    char app[MAX_NAME + 1];
    if (!sandbox_confine_session(call, &options, app))
        return false;

    /* A save of a moment ago may not have been noticed yet. */
    if (options.user_files)
        service_follow_files(call->service, call->now);
    connection_hold_desktops(call->connection, !options.manual_clock);
    call->connection->opening = session_create(&options);
    assignment_expect(&call->connection->opening->assignment, &call->connection->restored);
    session_load(call->connection->opening, &texts);
    call->connection->resume = continue_loading;
    return true;
}

static bool session_reload(struct call *call)
{
    struct game_texts texts;
    bool restarts = parameters_bool(call->parameters, "restart", true);
    if (!read_texts(call, &texts))
        return false;
    bool is_stock = texts.bindings[0].text != NULL;
    if (texts.script.text && !is_stock && !restarts)
        return fail(call->failure, FAILURE_INVALID, "a new \"script\" needs \"restart\"");
    if (restarts)
        session_load(call->session, &texts);
    else
        session_rebind(call->session, &texts);
    call->connection->resume = continue_loading;
    return true;
}

static struct action_set *find_set(const struct player *player, const msgpack_object_kv *pair,
                                   struct failure *failure)
{
    char name[MAX_NAME + 2];
    string_copy(pair->key.via.str, name, sizeof name);
    if (pair->val.type == MSGPACK_OBJECT_BOOLEAN)
        return action_list_find_set(&player->actions, name, failure);
    fail(failure, FAILURE_INVALID, "the set \"%s\" must be true or false", name);
    return NULL;
}

static bool session_sets(struct call *call)
{
    struct session *session = call->session;
    int only = parameters_integer(call->parameters, "player", 1, session->player_count, 0);
    parameters_require(call->parameters, "sets");
    const msgpack_object_map *sets = parameters_map(call->parameters, "sets", MAX_ACTIONS);
    if (!parameters_check(call->parameters))
        return false;

    int first = only ? only - 1 : 0;
    int end = only ? only : session->player_count;
    for (int p = first; p < end; p++) {
        for (uint32_t i = 0; i < sets->size; i++) {
            if (!find_set(session_player(session, p + 1), &sets->ptr[i], call->failure))
                return false;
        }
    }
    for (int p = first; p < end; p++) {
        struct player *player = session_player(session, p + 1);
        for (uint32_t i = 0; i < sets->size; i++)
            action_list_switch_set(&player->actions, find_set(player, &sets->ptr[i], call->failure),
                                   sets->ptr[i].val.via.boolean);
    }
    session_follow_sets(session, only ? only_player(only) : session_everybody(session));
    return true;
}

/*
 * One player's tick a slice. It waits for a full socket, where changes would merge and a replay
 * vary.
 */
static bool continue_advance(struct call *call)
{
    bool owing = call->session->owing;
    session_do_chore(call->session, call->now);
    if (owing || session_advance(call->session, call->connection->clock_target)) {
        call->connection->resume = continue_advance;
        call->connection->awaits_drain = true;
    }
    return true;
}

static bool clock_advance(struct call *call)
{
    parameters_require(call->parameters, "t");
    double t = parameters_number(call->parameters, "t", 0);
    if (!parameters_check(call->parameters))
        return false;
    nanoseconds time = call->session->context.time;
    if (!call->session->manual_clock)
        return fail(call->failure, FAILURE_INVALID,
                    "this session has a real clock; open it with \"clock\": \"manual\"");
    if (t < 0 || from_seconds(fmin(t, LATEST_TIME)) < time)
        return fail(call->failure, FAILURE_INVALID, "time cannot go back from %.9g to %.9g",
                    to_seconds(time), t);
    if (t > LATEST_TIME || from_seconds(t) - time > from_seconds(LONGEST_ADVANCE))
        return fail(call->failure, FAILURE_LIMIT, "past the limit of %g s in one clock.advance",
                    LONGEST_ADVANCE);
    call->connection->clock_target = from_seconds(t);
    return continue_advance(call);
}

const struct method session_methods[] = {
    {"status", status, 0},
    {"session.open", session_open, 0},
    {"session.reload", session_reload, NEEDS_SESSION},
    {"session.sets", session_sets, NEEDS_SESSION},
    {"clock.advance", clock_advance, NEEDS_SESSION},
    {0},
};
