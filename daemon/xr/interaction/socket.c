#include "socket.h"

#include "attach.h"
#include "carry.h"
#include "hover.h"
#include "object.h"

/* Metres by which a thing may be off a socket, and still sit in it. */
static const float SEATED = 0.02F;

/* Metres from a socket within which the colliders of what sits in it are looked for. */
static const float OCCUPANT_REACH = 0.5F;

/* Returns the node of a thing that goes into a socket: its attach point for one, or else itself. */
static node_id seat_of(const struct scene *scene, node_id thing)
{
    struct attach_query query = {.thing = thing, .kinds = 1U << ATTACH_SOCKET, .radius = INFINITY};
    node_id seat = attach_find(scene, &query);
    return seat ? seat : thing;
}

static bool is_seated_at(const struct scene *scene, node_id id, vec3s place)
{
    return glms_vec3_distance(scene_pose_of(scene, id).position, place) <= SEATED;
}

static bool fits(const struct scene *scene, node_id thing, node_id socket,
                 const struct node_state *socket_state)
{
    if (!(scene_find(scene, thing, NULL)->layers & socket_state->accepts))
        return false;
    return !scene_is_within(scene, socket, thing);
}

struct occupant_search {
    const struct avatar *avatar;
    node_id socket;
    node_id newcomer;
    node_id judged; /* the last object, which need not be judged again for each of its parts */
    bool verdict;
};

static bool is_occupant(void *data, node_id id, const struct node_state *state)
{
    struct occupant_search *search = data;
    const struct scene *scene = search->avatar->context.scene;
    struct object object;
    if (!object_find(search->avatar, id, &object) || object.id == search->newcomer)
        return false;
    if (object.role != ROLE_INTERACTABLE || object.kind != OBJECT_PLAIN ||
        scene_is_within(scene, search->socket, object.id))
        return false;
    if (object.id != search->judged) {
        vec3s place = scene_pose_of(scene, search->socket).position;
        search->judged = object.id;
        search->verdict = is_seated_at(scene, seat_of(scene, object.id), place);
    }
    return search->verdict;
}

static bool is_full(const struct avatar *avatar, node_id socket, node_id newcomer)
{
    struct scene *scene = avatar->context.scene;
    node_id expected = claims_find_reservation(avatar->context.claims, socket, avatar->time);
    if (expected && expected != newcomer)
        return true;
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        const struct hold *hold = &avatar->interactors[i]->hold;
        if (hold->id && hold->id != newcomer && hold->socket == socket)
            return true;
    }
    struct occupant_search search = {.avatar = avatar, .socket = socket, .newcomer = newcomer};
    struct scene_filter filter = {.layers = UINT32_MAX, .accepts = is_occupant, .data = &search};
    struct hit hit;
    return scene_touch(scene, scene_pose_of(scene, socket).position, OCCUPANT_REACH, &filter, &hit);
}

struct offer {
    const struct avatar *avatar;
    const struct interactor *interactor;
};

static bool would_catch(void *data, node_id socket, const struct node_state *state)
{
    const struct offer *offer = data;
    const struct scene *scene = offer->avatar->context.scene;
    node_id thing = offer->interactor->hold.id;
    return fits(scene, thing, socket, state) && !is_full(offer->avatar, socket, thing);
}

static struct pose seat_now(const struct hold *hold)
{
    return (struct pose){glms_vec3_scale(hold->seat.position, hold->carry.size),
                         hold->seat.rotation};
}

/* A long thing's seat is far from the hand, and players go by either. */
void socket_offer(const struct avatar *avatar, struct interactor *interactor)
{
    struct scene *scene = avatar->context.scene;
    struct hold *hold = &interactor->hold;
    struct offer offer = {avatar, interactor};
    struct scene_filter filter = {.accepts = would_catch, .data = &offer};
    struct pose seat = seat_now(hold);
    node_id socket = scene_socket_at(scene, point_within(hold->pose, seat.position), &filter);
    if (!socket)
        socket =
            scene_socket_at(scene, point_within(avatar->room, carry_pivot(interactor)), &filter);
    if (socket && socket != hold->socket)
        hover_pulse(avatar, interactor, "tick");
    hold->socket = socket;
    if (socket)
        hold->socket_pose = pose_within(scene_pose_of(scene, socket), pose_inverse(seat));
}

struct departure {
    const struct scene *scene;
    node_id thing;
    vec3s seat;
};

static bool holds_thing(void *data, node_id socket, const struct node_state *state)
{
    const struct departure *departure = data;
    return fits(departure->scene, departure->thing, socket, state) &&
           is_seated_at(departure->scene, socket, departure->seat);
}

node_id socket_begin(const struct avatar *avatar, struct hold *hold)
{
    struct scene *scene = avatar->context.scene;
    node_id seat = seat_of(scene, hold->id);
    hold->seat = scene_pose_from(scene, hold->id, seat);
    hold->seat.position =
        glms_vec3_divs(hold->seat.position, carry_size_of(scene_find(scene, hold->id, NULL)));
    struct departure departure = {scene, hold->id, scene_pose_of(scene, seat).position};
    struct scene_filter filter = {.accepts = holds_thing, .data = &departure};
    hold->socket = scene_socket_at(scene, departure.seat, &filter);
    return hold->socket;
}
