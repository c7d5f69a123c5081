#include "call.h"
#include "stock.h"

static const double LONGEST_ADVANCE = 3600; /* seconds */
static const double LATEST_TIME = 1e9;      /* seconds; nanoseconds overflow at nine times that */

static const char *const assign_names[] = {
    [ASSIGN_AUTO] = "auto", [ASSIGN_JOIN] = "join", [ASSIGN_MANUAL] = "manual", NULL};
static const char *const clock_names[] = {"real", "manual", NULL};

static bool status(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    struct writer *result = call->result;
    writer_begin_map(result, NULL);
    writer_text(result, "version", INTERACT_VERSION);
    writer_integer(result, "protocol", PROTOCOL_VERSION);
    writer_begin_list(result, "backends");
    for (const char *const *name = call->service->backends; *name; name++)
        writer_text(result, NULL, *name);
    writer_end(result);

    writer_begin_list(result, "sessions");
    for (size_t i = 0; i < call->service->session_count; i++) {
        const struct session *session = call->service->sessions[i];
        writer_begin_map(result, NULL);
        writer_text(result, "app", session->app);
        writer_integer(result, "players", session->player_count);
        writer_text(result, "assign", assign_names[session->assignment.mode]);
        writer_text(result, "clock", clock_names[session->manual_clock]);
        writer_bool(result, "focused", session->context.focused);
        writer_end(result);
    }
    writer_end(result);
    writer_end(result);
    return true;
}

static void write_opened(struct writer *result, const struct player *player)
{
    const struct action_list *list = &player->actions;
    writer_begin_map(result, NULL);
    writer_integer(result, "protocol", PROTOCOL_VERSION);
    writer_begin_list(result, "actions");
    for (const struct action *action = list->actions; action < list->actions + list->count;
         action++) {
        writer_begin_map(result, NULL);
        writer_text(result, "name", action->name);
        writer_text(result, "path", player->tree.paths[action->path].name);
        writer_text(result, "type", value_type_names[action->type]);
        writer_text(result, "label", action->label);
        writer_text(result, "set", list->sets[action->set].name);
        writer_end(result);
    }
    writer_end(result);
    writer_end(result);
}

/* One player a slice. */
static bool continue_opening(struct call *call)
{
    struct connection *connection = call->connection;
    struct session *session = connection->opening;
    bool started = session_start_player(session, call->failure);
    if (started && !session_has_all_players(session)) {
        connection->resume = continue_opening;
        return true;
    }
    connection->opening = NULL;
    if (!started || !service_add_session(call->service, session, call->now, call->failure)) {
        session_destroy(session);
        return false;
    }
    connection->session = session;
    write_opened(call->result, session->players[0]);
    return true;
}

static struct named_text read_file(struct parameters *parameters, const char *key,
                                   const char *name_key, const char *default_name)
{
    const char *text = parameters_text(parameters, key, MAX_FILE_SIZE);
    const char *name = parameters_text(parameters, name_key, MAX_PATH_LENGTH);
    return (struct named_text){name ? name : default_name, text};
}

static bool use_stock(struct session_options *options, const char *name, struct failure *failure)
{
    if (options->script.text)
        return fail(failure, FAILURE_INVALID, "give \"script\" or \"stock\", not both");
    const struct stock_file *script =
        stock_require("scripts/actions", name, "stock script", failure);
    const struct stock_file *bindings = stock_find("config/bindings", name);
    if (script)
        options->script = (struct named_text){script->file, script->text};
    if (bindings)
        options->bindings[0] = (struct named_text){bindings->file, bindings->text};
    return script != NULL;
}

static bool session_open(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct session_options options = {
        .owner = call->connection,
        .observer = connection_observer(call->connection),
        .cpu_time = call->service->host.cpu_time,
    };
    parameters_require(parameters, "app");
    options.app = parameters_file_name(parameters, "app");
    options.script = read_file(parameters, "script", "script_name", "script.lua");
    options.bindings[1] = read_file(parameters, "bindings", "bindings_name", "bindings.ini");
    const char *stock = parameters_text(parameters, "stock", MAX_NAME);
    options.player_count = parameters_integer(parameters, "players", 1, MAX_PLAYERS, 1);
    options.assign = parameters_choice(parameters, "assign", assign_names);
    options.focused = parameters_bool(parameters, "focused", true);
    options.manual_clock = parameters_choice(parameters, "clock", clock_names);
    if (!parameters_check(parameters))
        return false;
    if (call->session)
        return fail(call->failure, FAILURE_EXISTS, "this connection already has a session");
    if (!service_has_room_for_session(call->service, call->failure) ||
        (stock && !use_stock(&options, stock, call->failure)))
        return false;

    call->connection->opening = session_create(&options, call->failure);
    if (call->connection->opening)
        call->connection->resume = continue_opening;
    return call->connection->opening != NULL;
}

static bool session_focus(struct call *call)
{
    parameters_require(call->parameters, "focused");
    bool focused = parameters_bool(call->parameters, "focused", true);
    if (!parameters_check(call->parameters))
        return false;
    service_set_focus(call->service, call->session, focused, call->now);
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
    const msgpack_object_map *sets = parameters_map(call->parameters, "sets");
    if (!parameters_check(call->parameters))
        return false;
    if (sets->size > MAX_ACTIONS)
        return fail(call->failure, FAILURE_LIMIT, "past the limit of %d sets", MAX_ACTIONS);

    int first = only ? only - 1 : 0;
    int end = only ? only : session->player_count;
    for (int p = first; p < end; p++) {
        for (uint32_t i = 0; i < sets->size; i++) {
            if (!find_set(session->players[p], &sets->ptr[i], call->failure))
                return false;
        }
    }
    for (int p = first; p < end; p++) {
        struct player *player = session->players[p];
        for (uint32_t i = 0; i < sets->size; i++)
            action_list_switch_set(&player->actions, find_set(player, &sets->ptr[i], call->failure),
                                   sets->ptr[i].val.via.boolean);
        session_follow_sets(session, player, call->now);
    }
    return true;
}

/* One tick a slice. It waits for a full socket, where changes would merge and a replay vary. */
static bool continue_advance(struct call *call)
{
    if (session_advance(call->session, call->connection->clock_target)) {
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
    {"status", status, false},
    {"session.open", session_open, false},
    {"session.focus", session_focus, true},
    {"session.sets", session_sets, true},
    {"clock.advance", clock_advance, true},
    {0},
};
