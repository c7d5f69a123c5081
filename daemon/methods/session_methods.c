/* Opening a session, loading its script again, and running its clock. */
#include "known_apps.h"
#include "method_tables.h"
#include "notices.h"
#include "results.h"
#include "sandbox_policy.h"
#include "session_names.h"

static const double LONGEST_ADVANCE = 3600; /* seconds */
static const double LATEST_TIME = 1e9;      /* seconds; nanoseconds overflow at nine times that */

static void finish_loading(struct call *call, const struct session *session)
{
    if (session->remembered)
        known_apps_remember(call->service, session);
    writer_begin_map(call->result, NULL);
    writer_integer(call->result, "protocol", PROTOCOL_VERSION);
    write_actions(call->result, &session_player(session, 1)->actions);
    writer_end(call->result);
}

/* Returns false if the script has failed to load, or a new session has no room. */
static bool take_loaded(struct call *call, struct session *session, bool is_new)
{
    if (session->load_state == LOAD_FAILED) {
        *call->failure = session->load_failure;
        return false;
    }
    /* Files may have been saved while the players were starting. */
    session_follow_files(session, call->now);
    if (is_new && !service_add_session(call->service, session, call->now, call->failure))
        return false;
    call->connection->session = session;
    finish_loading(call, session);
    return true;
}

static bool continue_loading(struct call *call)
{
    struct connection *connection = call->connection;
    bool is_new = connection->opening != NULL;
    struct session *session = is_new ? connection->opening : call->session;
    session_do_pending_work(session, call->now);
    connection->awaits_desktops = is_new && !session->manual_clock;
    bool lacks_focus = connection->awaits_desktops && call->service->desktop.is_pending;
    if (session_has_pending_work(session) || lacks_focus) {
        connection->resume = continue_loading;
        return true;
    }

    connection->opening = NULL;
    if (take_loaded(call, session, is_new))
        return true;
    if (is_new) {
        outbox_release_trees(&connection->outbox);
        session_destroy(session);
        connection_hold_desktops(connection, false);
    }
    return false;
}

static struct named_text read_file(struct parameters *parameters, const char *key,
                                   const char *name_key, const char *default_name)
{
    struct named_text file = {
        .file = parameters_text(parameters, name_key),
        .text = parameters_text(parameters, key),
    };
    if (!file.file)
        file.file = default_name;
    return file;
}

static bool read_texts(struct call *call, struct game_texts *out_texts)
{
    struct parameters *parameters = call->parameters;
    *out_texts = (struct game_texts){0};
    out_texts->script = read_file(parameters, "script", "script_name", "script.lua");
    out_texts->bindings[1] = read_file(parameters, "bindings", "bindings_name", "bindings.ini");
    const char *stock = parameters_text(parameters, "stock");
    return !stock || stock_scripts_parse(stock, &out_texts->stock, call->failure);
}

static struct session_options read_options(struct call *call)
{
    const struct parameters *parameters = call->parameters;
    struct session_options options = {
        .app = parameters_text(parameters, "app"),
        .name = parameters_text(parameters, "name"),
        .player_count = parameters_integer(parameters, "players"),
        .assign = parameters_choice(parameters, "assign", assign_names),
        .focused = parameters_bool(parameters, "focused"),
        .manual_clock = parameters_choice(parameters, "clock", clock_names),
        .owner = call->connection,
        .process = call->connection->process,
        .observer = connection_observer(call->connection),
        .host = &call->service->session_host,
    };
    bool has_profiles = !options.manual_clock;
    if (parameters_has(parameters, "profiles"))
        has_profiles = parameters_bool(parameters, "profiles");
    if (has_profiles) {
        options.user_files = &call->service->user_files;
        options.remembered = parameters_bool(parameters, "remember");
    }
    return options;
}

static bool session_open(struct call *call)
{
    struct session_options options = read_options(call);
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
    bool restarts = parameters_bool(call->parameters, "restart");
    if (call->session->emulation.kind != EMULATION_NONE)
        return fail(call->failure, FAILURE_FORBIDDEN,
                    "an emulation takes no script or bindings, since only the user's own files may "
                    "make keys");
    if (!read_texts(call, &texts))
        return false;
    if (texts.script.text && !restarts)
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
    const msgpack_object_map *sets = parameters_map(call->parameters, "sets");
    player_set chosen = session_everybody(session);
    if (parameters_has(call->parameters, "player"))
        chosen = only_player(parameters_integer(call->parameters, "player"));

    /* All are checked first, so that a failure changes nothing. */
    for (player_set players = chosen; players; players &= players - 1) {
        const struct player *player = session_player(session, first_player(players));
        for (uint32_t i = 0; i < sets->size; i++) {
            if (!find_set(player, &sets->ptr[i], call->failure))
                return false;
        }
    }
    for (player_set players = chosen; players; players &= players - 1) {
        struct player *player = session_player(session, first_player(players));
        for (uint32_t i = 0; i < sets->size; i++) {
            struct action_set *set = find_set(player, &sets->ptr[i], call->failure);
            action_list_switch_set(&player->actions, set, sets->ptr[i].val.via.boolean);
        }
    }
    session_follow_sets(session, chosen);
    return true;
}

/*
 * Runs one player's tick in each turn of the loop. It waits while the socket is full, since changes
 * would then merge, and a replay would vary.
 */
static bool continue_advance(struct call *call)
{
    bool has_pending_work = call->session->pending_players;
    session_do_pending_work(call->session, call->now);
    if (has_pending_work || session_advance(call->session, call->connection->clock_target)) {
        call->connection->resume = continue_advance;
        call->connection->awaits_drain = true;
    }
    return true;
}

static bool clock_advance(struct call *call)
{
    double t = parameters_number(call->parameters, "t");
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
    {"session.open", session_open},
    {"session.reload", session_reload},
    {"session.sets", session_sets},
    {"clock.advance", clock_advance},
    {0},
};
