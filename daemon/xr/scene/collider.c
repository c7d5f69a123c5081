#include "collider.h"

#include "scene_node.h"

/* Axes that are this nearly square, or alike, put a finger out by less than a micrometre. */
#define NEARLY 1e-5

/* A box stays one for as long as it is not sheared. The round shapes need an even scale too. */
static bool is_plain(enum shape_kind kind, const struct matrix *axes)
{
    struct matrix gram = matrix_gram(axes);
    double error = fabs(gram.x.y) + fabs(gram.y.z) + fabs(gram.z.x);
    if (kind != SHAPE_BOX)
        error += fabs(gram.x.x - gram.y.y) + fabs(gram.y.y - gram.z.z);
    return error <= lesser(lesser(gram.x.x, gram.y.y), gram.z.z) * NEARLY;
}

bool scene_collider_of(const struct scene *scene, node_id id, struct pose pose,
                       struct collider *out_collider)
{
    const struct node *node = scene_node(scene, id, NULL);
    if (!node || !node->tree)
        return false;
    pose.rotation =
        glms_quat_mul(pose.rotation, glms_quat_conjugate(scene_pose_of(scene, id).rotation));
    struct affine placed = affine_from_pose(&pose, VECTOR(1, 1, 1));
    placed.axes = matrix_product(&placed.axes, &node->world.axes);
    struct bounds box = node_shape_bounds(node);
    *out_collider = (struct collider){
        .shape = node->shape,
        .mesh = node->mesh,
        .frame = frame_from_affine(&placed),
        .reach = length_of(vector_from_lanes(lanes_max(-box.low, box.high))),
        .is_plain = !node->mesh && is_plain(node->shape.kind, &placed.axes),
    };
    return affine_is_usable(&placed);
}

/* Returns the vector from the solid's nearest point to this point, in the solid's own space. */
static struct vector gap_from(const struct shape *shape, struct vector point)
{
    vec3s size = shape->size;
    if (shape->kind == SHAPE_BOX)
        return minus(point, (struct vector){clamped(point.x, size.x), clamped(point.y, size.y),
                                            clamped(point.z, size.z)});
    point.y -= clamped(point.y, half_height_of(shape));
    return times(point, greater(1 - size.x / length_of(point), 0));
}

float collider_distance(const struct collider *collider, vec3s point, float exact, float reach)
{
    if (collider->mesh)
        return (float)mesh_clearance(collider->mesh, &collider->frame, widened(point), exact,
                                     reach);
    if (collider->is_plain) {
        struct vector gap =
            gap_from(&collider->shape, frame_point_in(&collider->frame, widened(point)));
        return (float)lesser(length_of(matrix_apply(&collider->frame.affine.axes, gap)), reach);
    }
    struct contact contact = solid_nearest(&collider->shape, &collider->frame, widened(point));
    return (float)lesser(contact.distance, reach);
}

double collider_least_distance(const struct collider *collider)
{
    const struct affine *affine = &collider->frame.affine;
    struct matrix gram = matrix_gram(&affine->axes);
    struct vector sums = plus(plus(absolute(gram.x), absolute(gram.y)), absolute(gram.z));
    return length_of(affine->origin) - collider->reach * sqrt(largest_part(sums));
}

bool colliders_agree(const struct collider *a, const struct collider *b, float metres)
{
    const struct affine *first = &a->frame.affine;
    const struct affine *second = &b->frame.affine;
    double turn = length_of(minus(first->axes.x, second->axes.x)) +
                  length_of(minus(first->axes.y, second->axes.y)) +
                  length_of(minus(first->axes.z, second->axes.z));
    return length_of(minus(first->origin, second->origin)) + turn * a->reach <= metres;
}
