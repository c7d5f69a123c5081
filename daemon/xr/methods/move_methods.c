/* scene.move. Long lists are read off the loop, with the move itself. */
#include "alloc.h"
#include "scene_change.h"
#include "space_parameters.h"
#include "xr_session.h"

/* In seconds. They keep velocities finite, and sane when two moves arrive together. */
static const double SHORTEST_DT = 1e-6;
static const double LONGEST_DT = 1e9;
static const double SHORTEST_OWN_DT = 1e-3;

struct move {
    struct scene_change change;
    msgpack_zone zone; /* holds the two arrays, if they are long */
    msgpack_object_array given_ids;
    msgpack_object_array given_poses;
    node_id *ids; /* NULL until they are read */
    struct pose *poses;
    nanoseconds time;
    float dt;
};

static bool read_move(struct move *move, struct failure *failure)
{
    move->ids = alloc_zeroed(move->given_ids.size, sizeof *move->ids);
    move->poses = alloc_zeroed(move->given_ids.size, sizeof *move->poses);
    for (uint32_t i = 0; i < move->given_ids.size; i++) {
        if (!read_id(&move->given_ids.ptr[i], "ids", &move->ids[i], failure))
            return false;
        if (!read_pose(&move->given_poses.ptr[i], "poses", &move->poses[i], failure)) {
            failure_append(failure, " (node %lld)", (long long)move->ids[i]);
            return false;
        }
    }
    return true;
}

static bool make_move(struct scene_change *change, struct scene *scene, struct failure *failure)
{
    struct move *move = (struct move *)change;
    return (move->ids || read_move(move, failure)) &&
           scene_move(scene, move->ids, move->poses, move->given_ids.size, move->dt, failure);
}

static void follow_move(struct scene_change *change, struct call *call)
{
    const struct move *move = (struct move *)change;
    xr_session_of(call->session)->last_move = move->time;
    controls_follow_move(xr_session_of(call->session)->controls, move->ids, move->given_ids.size);
}

static bool is_long(const struct move *move)
{
    return move->given_ids.size > MAX_NODES_ON_LOOP;
}

static void finish_move(struct scene_change *change)
{
    struct move *move = (struct move *)change;
    if (is_long(move))
        msgpack_zone_destroy(&move->zone);
    free(move->ids);
    free(move->poses);
}

static bool take_move(struct call *call, struct move *move)
{
    move->time = session_time(call->session, call->now);
    double own_dt =
        fmax(to_seconds(move->time - xr_session_of(call->session)->last_move), SHORTEST_OWN_DT);
    parameters_require(call->parameters, "ids");
    parameters_require(call->parameters, "poses");
    const msgpack_object_array *ids = parameters_list(call->parameters, "ids", MAX_NODES);
    const msgpack_object_array *poses = parameters_list(call->parameters, "poses", MAX_NODES);
    double dt = parameters_number(call->parameters, "dt", own_dt);
    if (!parameters_check(call->parameters))
        return false;
    if (ids->size != poses->size)
        return fail(call->failure, FAILURE_INVALID,
                    "\"ids\" has %u and \"poses\" has %u; each id needs one pose", ids->size,
                    poses->size);
    if (dt <= 0)
        return fail(call->failure, FAILURE_INVALID, "\"dt\" must be more than 0");
    move->given_ids = *ids;
    move->given_poses = *poses;
    move->dt = (float)fmin(fmax(dt, SHORTEST_DT), LONGEST_DT);
    return true;
}

static bool move_nodes(struct call *call)
{
    struct move move = {
        .change = {.make = make_move, .follow = follow_move, .finish = finish_move}};
    if (!take_move(call, &move) || (!is_long(&move) && !read_move(&move, call->failure))) {
        finish_move(&move.change);
        return false;
    }
    if (is_long(&move))
        inbox_take_values(&call->connection->inbox, &move.zone);
    size_t size = is_long(&move) ? move.given_ids.size
                                 : scene_move_size(xr_session_of(call->session)->scene, move.ids,
                                                   move.given_ids.size);
    return scene_change_run(call, memcpy(alloc_zeroed(1, sizeof move), &move, sizeof move), size);
}

const struct method move_methods[] = {
    {"scene.move", move_nodes, NEEDS_SESSION},
    {0},
};
