/* Who has which device, and carrying that over to the session that a client opens after a crash. */
#include "call.h"

static bool player_assign(struct call *call)
{
    parameters_require(call->parameters, "device");
    parameters_require(call->parameters, "player");
    const char *id = parameters_text(call->parameters, "device", MAX_NAME);
    int player = parameters_integer(call->parameters, "player", 0, call->session->player_count, 0);
    bool share = parameters_bool(call->parameters, "share", false);
    if (!parameters_check(call->parameters))
        return false;
    struct placement *placement = session_find_device(call->session, id);
    if (!placement)
        return fail(call->failure, FAILURE_NOT_FOUND, "this session hears no device \"%s\"", id);
    session_assign(call->session, placement, only_player(player) | (share ? placement->players : 0),
                   call->now);
    return true;
}

static bool session_exclusive(struct call *call)
{
    parameters_require(call->parameters, "exclusive");
    bool exclusive = parameters_bool(call->parameters, "exclusive", true);
    if (!parameters_check(call->parameters))
        return false;
    call->session->exclusive = exclusive;
    call->session->seating_changed = true;
    return true;
}

static bool assignment_follow(struct call *call)
{
    call->connection->follows_assignment |= parameters_check(call->parameters);
    return call->failure->code == FAILURE_NONE;
}

static bool assignment_restore(struct call *call)
{
    parameters_require(call->parameters, "device");
    const char *id = parameters_text(call->parameters, "device", MAX_NAME);
    bool assigned = parameters_bool(call->parameters, "assigned", false);
    bool is_idle = parameters_bool(call->parameters, "idle", false);
    const msgpack_object_array *list = parameters_list(call->parameters, "players", MAX_PLAYERS);
    if (!parameters_check(call->parameters))
        return false;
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
    absent_list_add(&call->connection->restored, id, place);
    return true;
}

const struct method assignment_methods[] = {
    {"player.assign", player_assign, NEEDS_SESSION},
    {"session.exclusive", session_exclusive, NEEDS_SESSION},
    {"assignment.follow", assignment_follow, 0},
    {"assignment.restore", assignment_restore, 0},
    {0},
};
