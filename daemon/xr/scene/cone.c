/* Finds the colliders that a ray nearly hits. */
#include "scene_node.h"

enum {
    REFINEMENTS = 3 /* each goes from the ray to the collider, and back */
};

static const double SETTLED = 1e-4; /* metres along the ray, by which a refinement still helps */

struct cone_search {
    struct visitor visitor;
    const struct scene *scene;
    const struct scene_filter *filter;
    struct vector from;
    struct vector direction;
    const struct cone *cone;
    cone_visitor *visit;
    void *data;
};

/* Gives a sphere around the node, in the scene's space. */
static double bounding_sphere(const struct node *node, struct vector *out_centre)
{
    const struct matrix *axes = &node->world.axes;
    struct bounds box = node_shape_bounds(node);
    struct vector extents = vector_from_lanes((box.high - box.low) * 0.5F);
    *out_centre = affine_apply(&node->world, vector_from_lanes(bounds_centre(box)));
    return length_of(axes->x) * extents.x + length_of(axes->y) * extents.y +
           length_of(axes->z) * extents.z;
}

/* Gives how far along the ray a point lies, and returns how far beside it. */
static double beside_ray(const struct cone_search *search, struct vector point, double *out_depth)
{
    struct vector offset = minus(point, search->from);
    *out_depth = dot(offset, search->direction);
    return length_of(along(offset, search->direction, -*out_depth));
}

static void visit_node(struct visitor *visitor, void *item)
{
    const struct cone_search *search = (struct cone_search *)visitor;
    const struct node *node = item;
    const struct cone *cone = search->cone;
    struct vector centre;
    double depth;
    double radius = bounding_sphere(node, &centre);
    double aside = beside_ray(search, centre, &depth);
    if (aside - radius > (depth + radius) * cone->slope || !filter_passes(search->filter, node))
        return;

    struct frame frame = frame_from_affine(&node->world);
    struct contact contact;
    for (int i = 0; i < REFINEMENTS; i++) {
        double tried = lesser(greater(depth, 0), cone->length);
        contact =
            node_nearest(node, &frame, along(search->from, search->direction, tried), HORIZON);
        aside = beside_ray(search, contact.point, &depth);
        if (fabs(depth - tried) < SETTLED)
            break;
    }
    if (!(depth > 0 && depth <= cone->length && aside <= depth * cone->slope))
        return;
    contact.distance = hypot(aside, depth);
    struct hit hit = hit_from_contact(search->scene, node, &contact, 1);
    search->visit(search->data, &hit, (float)(aside / depth));
    visitor->reach = cone->length;
}

void scene_visit_cone(struct scene *scene, const struct cone *cone,
                      const struct scene_filter *filter, cone_visitor *visit, void *data)
{
    struct cone_search search = {
        .visitor = {visit_node, cone->length},
        .scene = scene,
        .filter = filter,
        .from = widened(cone->from),
        .direction = widened(cone->direction),
        .cone = cone,
        .visit = visit,
        .data = data,
    };
    branch_widen(scene_forest(scene), search.from, search.direction, &cone->slope, &search.visitor);
}
