/*
 * A sphere against colliders that move. As a collider sees it, the sphere follows a curve. That is
 * cut into legs that are nearly straight, and each is cast against the collider standing still.
 * The legs join, so however fast either moves there is no gap to pass through.
 */
#include "scene_node.h"

enum {
    MAX_HALVINGS = 8,
    MAX_ADVANCES = 48,
    MAX_COLUMN_GAPS = 64, /* between its spheres; those of a taller column are further apart */
};

#define LEAST_RADIUS 1e-5    /* metres; a point would not know which side of a triangle it is on */
#define CURVE_TOLERANCE 1e-4 /* metres that a leg may be off the curve */
#define WARP_TOLERANCE 5e-3  /* the share by which a collider may change shape in half a leg */
#define MAX_LEG_TURN 0.5     /* radians; with more, a leg's middle says little about the rest */
#define ARRIVED 1e-8         /* metres */

/* Sinking in by this share of its coordinates is only the rounding of the caller's floats. */
#define GRAZE 0x1p-21

struct sweep {
    struct visitor visitor; /* its reach is the time of the first hit so far */
    const struct scene_filter *filter;
    struct vector from;
    struct vector to;
    double radius;
    double graze; /* metres */
    const struct node *node;
    struct vector point;  /* these two are in the node's space */
    struct vector normal; /* of any length */
};

/* How things stand between the sphere and one collider at some time. */
struct moment {
    double time;
    struct frame frame;
    struct vector centre; /* in the collider's space */
};

struct leg {
    struct visitor visitor; /* its reach is the fraction of the leg at the first hit so far */
    const struct node *node;
    const struct frame *frame;
    struct vector from;
    struct vector step;
    double radius;
    double core; /* the radius that has to reach the collider for a touch to be a hit */
    double graze;
    bool has_hit;
    struct contact contact;
};

/* Measures to a triangle of the leg's mesh, or to its solid if the triangle is NULL. */
static struct contact nearest_at(const struct leg *leg, const struct triangle *triangle,
                                 double fraction)
{
    struct vector centre = along(leg->from, leg->step, fraction);
    if (triangle)
        return triangle_nearest(triangle, centre);
    return solid_nearest(&leg->node->shape, leg->frame, centre);
}

/*
 * Returns the fraction at which a sphere of this radius touches, or infinity. The distance to a
 * convex shape is convex along a line, so Newton's method never steps past the first touch.
 */
static double advance(const struct leg *leg, const struct triangle *triangle, double radius,
                      double limit, struct contact *contact)
{
    double fraction = 0;
    for (int i = 0; i < MAX_ADVANCES && contact->distance > radius + ARRIVED; i++) {
        double closing = -dot(contact->normal, leg->step);
        fraction += (contact->distance - radius) / closing;
        if (!(closing > 0 && fraction <= limit))
            return INFINITY;
        *contact = nearest_at(leg, triangle, fraction);
    }
    return fraction;
}

static void cast_at_convex(struct leg *leg, const struct triangle *triangle)
{
    struct contact first = nearest_at(leg, triangle, 0);
    double closing = -dot(first.normal, leg->step);
    double least_closing = first.distance > 0 ? 0 : leg->graze;
    if (!(closing > least_closing))
        return;
    struct contact touch = first;
    double fraction = advance(leg, triangle, leg->radius, leg->visitor.reach, &touch);
    if (fraction > leg->visitor.reach || advance(leg, triangle, leg->core, 1, &first) > 1)
        return;

    /* Of several triangles that it starts in, the deepest is the one to be pushed out of. */
    if (leg->has_hit && fraction == leg->visitor.reach && touch.distance >= leg->contact.distance)
        return;
    leg->visitor.reach = fraction;
    leg->has_hit = true;
    leg->contact = touch;
}

static void cast_at_pack(struct visitor *visitor, void *item)
{
    struct leg *leg = (struct leg *)visitor;
    for (int lane = 0; lane < LANES; lane++) {
        struct triangle triangle = pack_triangle(item, lane, &leg->frame->affine);
        cast_at_convex(leg, &triangle);
    }
}

/* The sphere and one collider. */
struct encounter {
    struct sweep *sweep;
    const struct node *node;
    double clearance; /* the radius, less however deep the sphere already is at the start */
};

static void cast_leg(const struct encounter *encounter, const struct moment *start,
                     const struct frame *frame, const struct moment *end, double error)
{
    struct sweep *sweep = encounter->sweep;
    double duration = end->time - start->time;
    struct vector step = minus(end->centre, start->centre);
    struct leg leg = {
        .visitor = {cast_at_pack, lesser((sweep->visitor.reach - start->time) / duration, 1)},
        .node = encounter->node,
        .frame = frame,
        .from = affine_apply(&frame->affine, start->centre),
        .step = matrix_apply(&frame->affine.axes, step),
        .radius = sweep->radius,
        .core = greater(encounter->clearance - sweep->graze - error, encounter->clearance / 2),
        .graze = sweep->graze * duration};
    if (leg.node->mesh)
        branch_sweep(mesh_forest(leg.node->mesh), start->centre, step, frame_weights(frame),
                     leg.radius, &leg.visitor);
    else
        cast_at_convex(&leg, NULL);
    if (!leg.has_hit)
        return;
    sweep->visitor.reach = start->time + leg.visitor.reach * duration;
    sweep->node = leg.node;
    sweep->point = frame_point_in(frame, leg.contact.point);
    sweep->normal = matrix_apply_transposed(&frame->affine.axes, leg.contact.normal);
}

static bool find_moment(const struct encounter *encounter, double time, struct moment *out_moment)
{
    const struct sweep *sweep = encounter->sweep;
    struct affine affine = node_transform_at(encounter->node, time);
    out_moment->time = time;
    out_moment->frame = frame_from_affine(&affine);
    out_moment->centre = frame_point_in(&out_moment->frame, between(sweep->from, sweep->to, time));
    return affine_is_usable(&affine);
}

/* The share by which lengths differ. A node that turns under an uneven scale changes its shape. */
static double warp_between(const struct frame *a, const struct frame *b)
{
    struct matrix back = matrix_transposed(&a->dual);
    struct matrix change = matrix_product(&b->affine.axes, &back);
    struct matrix gram = matrix_gram(&change);
    gram.x.x -= 1;
    gram.y.y -= 1;
    gram.z.z -= 1;
    return sqrt(dot(gram.x, gram.x) + dot(gram.y, gram.y) + dot(gram.z, gram.z)) / 2;
}

static bool stays_clear(const struct node *node, struct vector from, struct vector to,
                        struct vector extents)
{
    struct bounds box = bounds_with_margin(node_shape_bounds(node));
    struct vector low = minus(vector_from_lanes(box.low), extents);
    struct vector high = plus(vector_from_lanes(box.high), extents);
    return greater(from.x, to.x) < low.x || lesser(from.x, to.x) > high.x ||
           greater(from.y, to.y) < low.y || lesser(from.y, to.y) > high.y ||
           greater(from.z, to.z) < low.z || lesser(from.z, to.z) > high.z;
}

static void follow_curve(const struct encounter *encounter, const struct moment *start,
                         const struct moment *end, int halvings)
{
    const struct sweep *sweep = encounter->sweep;
    struct moment middle;
    if (start->time >= sweep->visitor.reach ||
        !find_moment(encounter, (start->time + end->time) / 2, &middle))
        return;
    struct vector offset = minus(middle.centre, between(start->centre, end->centre, 0.5));
    double stray = length_of(matrix_apply(&middle.frame.affine.axes, offset));
    double warp = greater(warp_between(&start->frame, &middle.frame),
                          warp_between(&end->frame, &middle.frame));
    double error = stray + warp * sweep->radius;
    bool is_gentle = encounter->node->motion.turn * (end->time - start->time) <= MAX_LEG_TURN;
    if (is_gentle && stays_clear(encounter->node, start->centre, end->centre,
                                 frame_radius_in(&middle.frame, sweep->radius + 4 * error)))
        return;
    if ((is_gentle && stray <= CURVE_TOLERANCE && warp <= WARP_TOLERANCE) ||
        halvings == MAX_HALVINGS) {
        cast_leg(encounter, start, &middle.frame, end, error);
    } else {
        follow_curve(encounter, start, &middle, halvings + 1);
        follow_curve(encounter, &middle, end, halvings + 1);
    }
}

static void sweep_node(struct visitor *visitor, void *item)
{
    struct sweep *sweep = (struct sweep *)visitor;
    struct encounter encounter = {.sweep = sweep, .node = item};
    struct moment start;
    struct moment end;
    if (!filter_passes(sweep->filter, item) || !find_moment(&encounter, 0, &start) ||
        !find_moment(&encounter, 1, &end))
        return;
    struct contact nearest = node_nearest(item, &start.frame, sweep->from, sweep->radius);
    encounter.clearance = lesser(nearest.distance, sweep->radius);
    if (encounter.node->motion.turn > 0)
        follow_curve(&encounter, &start, &end, 0);
    else
        cast_leg(&encounter, &start, &start.frame, &end, 0);
}

/* The time is that of the scene's last move at which the collider was hit. */
static struct hit hit_from_sweep(const struct scene *scene, const struct sweep *sweep, double time)
{
    struct affine affine = node_transform_at(sweep->node, time);
    struct frame frame = frame_from_affine(&affine);
    struct contact contact = {sweep->visitor.reach, affine_apply(&affine, sweep->point),
                              frame_normal_out(&frame, sweep->normal)};
    return hit_from_contact(scene, sweep->node, &contact, time);
}

static double graze_between(struct vector from, struct vector to)
{
    return greater(greater(largest_part(from), largest_part(to)), 1) * GRAZE;
}

bool scene_sweep(struct scene *scene, vec3s from, vec3s to, float radius,
                 const struct scene_filter *filter, struct hit *out_hit)
{
    struct sweep sweep = {.visitor = {sweep_node, 1},
                          .filter = filter,
                          .from = widened(from),
                          .to = widened(to),
                          .radius = greater(radius, LEAST_RADIUS)};
    sweep.graze = graze_between(sweep.from, sweep.to);
    branch_sweep(scene_forest(scene), sweep.from, minus(sweep.to, sweep.from),
                 (struct vector){1, 1, 1}, sweep.radius, &sweep.visitor);
    if (!sweep.node)
        return false;
    *out_hit = hit_from_sweep(scene, &sweep, sweep.visitor.reach);
    return true;
}

struct column_sweep {
    struct sweep sweep; /* of the first sphere */
    struct vector gap;  /* from each sphere to the next */
    int gaps;
};

/* Few spheres start in a collider, so how deep one is gets measured only after a hit at once. */
static void cast_sphere_of_column(struct sweep *sweep, const struct node *node,
                                  const struct moment *start, const struct moment *end,
                                  struct vector from)
{
    struct sweep trial = *sweep;
    trial.node = NULL;
    cast_leg(&(struct encounter){&trial, node, sweep->radius}, start, &start->frame, end, 0);
    if (!trial.node)
        return;
    if (trial.visitor.reach > 0) {
        *sweep = trial;
        return;
    }
    double distance = node_nearest(node, &start->frame, from, sweep->radius).distance;
    struct encounter encounter = {sweep, node, lesser(distance, sweep->radius)};
    if (distance > 0)
        cast_leg(&encounter, start, &start->frame, end, 0);
}

static void sweep_column_at_node(struct visitor *visitor, void *item)
{
    struct column_sweep *column = (struct column_sweep *)visitor;
    struct sweep *sweep = &column->sweep;
    const struct node *node = item;
    if (!filter_passes(sweep->filter, node))
        return;
    struct moment start = {.time = 0, .frame = frame_from_affine(&node->world)};
    struct moment end = {.time = 1};
    struct vector extents = frame_radius_in(&start.frame, sweep->radius);
    for (int i = 0; i <= column->gaps; i++) {
        struct vector from = along(sweep->from, column->gap, i);
        start.centre = frame_point_in(&start.frame, from);
        end.centre = frame_point_in(&start.frame, along(sweep->to, column->gap, i));
        if (!stays_clear(node, start.centre, end.centre, extents))
            cast_sphere_of_column(sweep, node, &start, &end, from);
    }
}

bool scene_sweep_column(struct scene *scene, struct column column, vec3s way,
                        const struct scene_filter *filter, struct hit *out_hit)
{
    struct vector from = widened(column.bottom);
    struct vector to = plus(from, widened(way));
    struct vector to_top = widened(column.to_top);
    double radius = greater(column.radius, LEAST_RADIUS);
    double height = length_of(to_top);
    int gaps = (int)lesser(ceil(height / radius), MAX_COLUMN_GAPS);
    struct column_sweep cast = {.sweep = {.visitor = {sweep_column_at_node, 1},
                                          .filter = filter,
                                          .from = from,
                                          .to = to,
                                          .radius = radius,
                                          .graze = graze_between(from, to)},
                                .gap = times(to_top, 1 / greater(gaps, 1)),
                                .gaps = gaps};
    branch_sweep(scene_forest(scene), along(from, to_top, 0.5), widened(way),
                 (struct vector){1, 1, 1}, height / 2 + radius, &cast.sweep.visitor);
    if (!cast.sweep.node)
        return false;
    *out_hit = hit_from_sweep(scene, &cast.sweep, 1);
    return true;
}
