#include "surface.h"

#include "object.h"

/* Metres. */
static const float POKE_RELEASE = 0.005F; /* before the surface */
static const float POKE_REACH = 0.1F;     /* from the node, for a tip that has gone through */
static const float BULGE = 0.05F;         /* by which a curved surface may rise within a step */
static const float LEAST_DRAG = 0.01F;
static const float FURTHEST = 1000; /* at which a ray counts as meeting the surface's plane */

/* Pulling a trigger turns a hand, so a ray has to go this many degrees before it drags. */
static const float LEAST_RAY_DRAG = 1.5F;

struct surface {
    struct scene *scene;
    struct object_filter object;
    vec3s point; /* the anchor, in the scene */
    vec3s normal;
};

static struct surface surface_of(const struct avatar *avatar, const struct hold *hold)
{
    struct scene *scene = avatar->context.scene;
    return (struct surface){
        .scene = scene,
        .object = {scene, hold->id},
        .point = scene_point_out(scene, hold->id, hold->anchor),
        .normal = rotated(hold->pose.rotation, hold->normal),
    };
}

static float height_over(const struct surface *surface, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(point, surface->point), surface->normal);
}

/* Moves to where a ray meets the face that it is on. The node's sides and its back do not count. */
static bool move_along(struct surface *surface, vec3s from, vec3s direction, float distance)
{
    struct scene_filter filter = object_only(&surface->object);
    struct hit hit;
    if (!scene_raycast(surface->scene, from, direction, distance, &filter, &hit) ||
        glms_vec3_dot(hit.normal, surface->normal) < 0.1F)
        return false;
    surface->point = hit.point;
    surface->normal = hit.normal;
    return true;
}

/* For a point of the surface's plane that is past the node's edge. */
static void move_to_edge(struct surface *surface, vec3s beyond)
{
    struct scene_filter filter = object_only(&surface->object);
    float radius = glms_vec3_distance(beyond, surface->point);
    struct hit hit;
    if (scene_touch(surface->scene, beyond, radius, &filter, &hit))
        surface->point = hit.point;
}

static void follow_ray(struct surface *surface, struct pose aim)
{
    vec3s direction = rotated(aim.rotation, VECTOR(0, 0, -1));
    if (move_along(surface, aim.position, direction, FURTHEST))
        return;
    float distance =
        -height_over(surface, aim.position) / glms_vec3_dot(direction, surface->normal);
    if (distance > 0 && distance < FURTHEST)
        move_to_edge(surface, glms_vec3_muladds(direction, distance, aim.position));
}

static void follow_point(struct surface *surface, vec3s point)
{
    vec3s in_plane = glms_vec3_muladds(surface->normal, -height_over(surface, point), point);
    vec3s over = glms_vec3_muladds(surface->normal, BULGE, in_plane);
    if (!move_along(surface, over, glms_vec3_negate(surface->normal), 2 * BULGE))
        move_to_edge(surface, in_plane);
}

void surface_follow(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    struct surface surface = surface_of(avatar, hold);
    struct pose hand = pose_within(avatar->room, hold_hand(interactor));
    vec3s start = scene_point_out(surface.scene, hold->id, hold->first_anchor);
    float least_drag = LEAST_DRAG;
    if (hold->reach == REACH_RAY) {
        follow_ray(&surface, hand);
        least_drag =
            fmaxf(least_drag, glms_vec3_distance(hand.position, start) * glm_rad(LEAST_RAY_DRAG));
    } else {
        follow_point(&surface, hand.position);
        /* Nothing stops a finger, so one that comes in at a slant goes sideways as it sinks. */
        least_drag = fmaxf(least_drag, -height_over(&surface, hand.position));
    }
    hold->anchor = scene_point_in(surface.scene, hold->id, surface.point);
    hold->normal = rotated(glms_quat_conjugate(hold->pose.rotation), surface.normal);
    if (glms_vec3_distance(surface.point, start) > least_drag)
        hold->is_dragging = true;
}

enum hold_status surface_judge_poke(const struct avatar *avatar,
                                    const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    struct surface surface = surface_of(avatar, hold);
    vec3s tip = point_within(avatar->room, interactor->now.fingertip.position);
    vec3s pressing_tip = tip;
    if (hold->grip)
        pressing_tip = grip_without_travel(hold->grip, tip);
    if (height_over(&surface, pressing_tip) >= POKE_RELEASE)
        return HOLD_RELEASED;
    struct scene_filter filter = object_only(&surface.object);
    struct hit hit;
    if (!scene_touch(surface.scene, tip, POKE_REACH, &filter, &hit))
        return HOLD_BROKEN;
    return HOLD_LASTS;
}
