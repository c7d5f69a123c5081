/* Who has which device, and carrying that over to the session that a client opens after a crash. */
#include "method_tables.h"

static bool player_assign(struct call *call)
{
    const char *id = parameters_text(call->parameters, "device");
    int player = parameters_integer(call->parameters, "player");
    bool share = parameters_bool(call->parameters, "share");
    struct placement *placement = session_find_device(call->session, id);
    if (!placement)
        return fail(call->failure, FAILURE_NOT_FOUND, "this session hears no device \"%s\"", id);
    player_set players = only_player(player);
    if (share)
        players |= placement->players;
    session_assign(call->session, placement, players, call->now);
    return true;
}

static bool session_exclusive(struct call *call)
{
    bool exclusive = parameters_bool(call->parameters, "exclusive");
    call->session->exclusive = exclusive;
    call->session->seating_changed = true;
    return true;
}

static bool assignment_follow(struct call *call)
{
    call->connection->follows_assignment = true;
    return true;
}

static bool assignment_restore(struct call *call)
{
    const char *id = parameters_text(call->parameters, "device");
    bool assigned = parameters_bool(call->parameters, "assigned");
    bool is_idle = parameters_bool(call->parameters, "idle");
    const msgpack_object_array *list = parameters_list(call->parameters, "players");
    if (call->session)
        return fail(call->failure, FAILURE_EXISTS, "assignment.restore comes before session.open");
    player_set players = 0;
    for (uint32_t i = 0; list && i < list->size; i++) {
        int64_t player;
        if (!object_to_integer(&list->ptr[i], &player) || player < 1 || player > MAX_PLAYERS)
            return fail(call->failure, FAILURE_INVALID,
                        "\"players\" must be whole numbers from 1 to %d", MAX_PLAYERS);
        players |= only_player((int)player);
    }
    struct former_place place = {
        .players = players, .chosen = assigned, .overrides = assigned, .is_idle = is_idle};
    if (parameters_has(call->parameters, "class")) {
        const char *name = parameters_text(call->parameters, "class");
        place.desk_class = device_class_find(name, call->failure);
        place.is_of_window = parameters_bool(call->parameters, "fallback");
        if (!place.desk_class)
            return false;
    }
    absent_list_add(&call->connection->restored, id, place);
    return true;
}

const struct method assignment_methods[] = {
    {"player.assign", player_assign},
    {"session.exclusive", session_exclusive},
    {"assignment.follow", assignment_follow},
    {"assignment.restore", assignment_restore},
    {0},
};
