/* Rays and touches, which see the scene as its last move left it. */
#include "scene_node.h"

struct raycast {
    struct visitor visitor;
    const struct scene_filter *filter;
    struct ray ray;
    const struct node *node; /* the nearest so far */
    struct vector normal;    /* of any length */
};

struct touch {
    struct visitor visitor;
    const struct scene_filter *filter;
    struct vector centre;
    const struct node *node;
    struct contact contact;
};

static vec3s velocity_of(const struct scene *scene, const struct node *node, struct vector point,
                         double time)
{
    struct affine affine = node->world;
    if (time != 1)
        affine = node_transform_at(node, time);
    struct frame frame = frame_from_affine(&affine);
    return narrowed(
        times(node_velocity_at(node, frame_point_in(&frame, point), time), 1 / scene->dt));
}

struct hit hit_from_contact(const struct scene *scene, const struct node *node,
                            const struct contact *contact, double time)
{
    struct hit hit = {.id = node->id,
                      .distance = (float)contact->distance,
                      .point = narrowed(contact->point),
                      .normal = narrowed(contact->normal)};
    if (node->motion.is_moving)
        hit.velocity = velocity_of(scene, node, contact->point, time);
    return hit;
}

vec3s scene_velocity_at(const struct scene *scene, node_id id, vec3s point)
{
    const struct node *node = scene_node(scene, id, NULL);
    if (!node->motion.is_moving || !affine_is_usable(&node->world))
        return VECTOR(0, 0, 0);
    return velocity_of(scene, node, widened(point), 1);
}

static void raycast_node(struct visitor *visitor, void *item)
{
    struct raycast *cast = (struct raycast *)visitor;
    const struct node *node = item;
    if (!(cast->filter->layers & node->state.layers))
        return;
    struct frame frame = frame_from_affine(&node->world);
    struct ray ray = {frame_point_in(&frame, cast->ray.from),
                      frame_step_in(&frame, cast->ray.step)};
    struct ray_hit hit;
    bool hits;
    if (node->mesh)
        hits = mesh_raycast(node->mesh, &ray, visitor->reach, &hit);
    else
        hits = solid_raycast(&node->shape, &ray, &hit);
    if (hits && hit.steps <= visitor->reach && filter_passes(cast->filter, node)) {
        visitor->reach = hit.steps;
        cast->node = node;
        cast->normal = matrix_apply(&frame.dual, hit.normal);
    }
}

bool scene_raycast(struct scene *scene, vec3s from, vec3s direction, float distance,
                   const struct scene_filter *filter, struct hit *out_hit)
{
    struct raycast cast = {.visitor = {raycast_node, lesser(distance, HORIZON)},
                           .filter = filter,
                           .ray = {widened(from), widened(direction)}};
    branch_cast(scene_forest(scene), &cast.ray, &cast.visitor);
    if (!cast.node)
        return false;
    double reach = cast.visitor.reach;
    struct contact contact = {reach, along(cast.ray.from, cast.ray.step, reach), unit(cast.normal)};
    *out_hit = hit_from_contact(scene, cast.node, &contact, 1);
    return true;
}

struct contact node_nearest(const struct node *node, const struct frame *frame, struct vector point,
                            double reach)
{
    if (node->mesh)
        return mesh_nearest(node->mesh, frame, point, reach);
    return solid_nearest(&node->shape, frame, point);
}

static void touch_node(struct visitor *visitor, void *item)
{
    struct touch *touch = (struct touch *)visitor;
    const struct node *node = item;
    if (!filter_passes(touch->filter, node))
        return;
    struct frame frame = frame_from_affine(&node->world);
    struct contact contact = node_nearest(node, &frame, touch->centre, visitor->reach);
    if (contact.distance <= visitor->reach) {
        visitor->reach = contact.distance;
        touch->node = node;
        touch->contact = contact;
    }
}

bool scene_touch(struct scene *scene, vec3s centre, float radius, const struct scene_filter *filter,
                 struct hit *out_hit)
{
    struct touch touch = {.visitor = {touch_node, lesser(radius, HORIZON)},
                          .filter = filter,
                          .centre = widened(centre)};
    struct vector even = {1, 1, 1};
    branch_spread(scene_forest(scene), touch.centre, even, &touch.visitor);
    if (!touch.node)
        return false;
    *out_hit = hit_from_contact(scene, touch.node, &touch.contact, 1);
    return true;
}

struct socket_search {
    struct visitor visitor;
    const struct scene_filter *filter;
    struct vector point;
    node_id nearest;
    double distance;
};

static void visit_socket(struct visitor *visitor, void *item)
{
    struct socket_search *search = (struct socket_search *)visitor;
    const struct node *node = ((struct socket_item *)item)->node;
    const struct scene_filter *filter = search->filter;
    double distance = length_of(minus(node->world.origin, search->point));
    if (distance > node->state.socket || distance >= search->distance)
        return;
    if (filter->accepts && !filter->accepts(filter->data, node->id, &node->state))
        return;
    search->nearest = node->id;
    search->distance = distance;
}

node_id scene_socket_at(struct scene *scene, vec3s point, const struct scene_filter *filter)
{
    struct socket_search search = {.visitor = {visit_socket, 0},
                                   .filter = filter,
                                   .point = widened(point),
                                   .distance = INFINITY};
    struct forest sockets = {{tree_root(&scene->sockets), NULL}};
    struct vector even = {1, 1, 1};
    branch_spread(sockets, search.point, even, &search.visitor);
    return search.nearest;
}
