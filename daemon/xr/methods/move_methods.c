/* scene.move. Long lists are read off the loop, with the move itself. */
#include "alloc.h"
#include "scene_change.h"
#include "space_parameters.h"
#include "xr_method_tables.h"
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
    if (!move->ids && !read_move(move, failure))
        return false;
    return scene_move(scene, move->ids, move->poses, move->given_ids.size, move->dt, failure);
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
    const msgpack_object_array *ids = parameters_list(call->parameters, "ids");
    const msgpack_object_array *poses = parameters_list(call->parameters, "poses");
    nanoseconds since_last = move->time - xr_session_of(call->session)->last_move;
    double dt = fmax(to_seconds(since_last), SHORTEST_OWN_DT);
    if (parameters_has(call->parameters, "dt"))
        dt = parameters_number(call->parameters, "dt");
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
    struct move *move = alloc_zeroed(1, sizeof *move);
    move->change.make = make_move;
    move->change.follow = follow_move;
    move->change.finish = finish_move;
    if (!take_move(call, move)) {
        free(move);
        return false;
    }
    if (is_long(move)) {
        inbox_take_values(&call->connection->inbox, &move->zone);
        return scene_change_run(call, &move->change, move->given_ids.size);
    }
    if (!read_move(move, call->failure)) {
        finish_move(&move->change);
        free(move);
        return false;
    }
    struct scene *scene = xr_session_of(call->session)->scene;
    size_t node_count = scene_move_size(scene, move->ids, move->given_ids.size);
    return scene_change_run(call, &move->change, node_count);
}

const struct method move_methods[] = {
    {"scene.move", move_nodes},
    {0},
};
