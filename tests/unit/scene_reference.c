#include "scene_reference.h"

triple triple_from(vec3s v)
{
    return (triple){{v.x, v.y, v.z}};
}

triple triple_along(triple from, triple step, double steps)
{
    for (int i = 0; i < 3; i++)
        from.at[i] += step.at[i] * steps;
    return from;
}

double triple_dot(triple a, triple b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static triple less(triple a, triple b)
{
    return triple_along(a, b, -1);
}

double triple_distance(triple a, triple b)
{
    triple gap = less(a, b);
    return sqrt(triple_dot(gap, gap));
}

static triple crossed(triple a, triple b)
{
    triple c;
    for (int i = 0; i < 3; i++)
        c.at[i] = a.at[(i + 1) % 3] * b.at[(i + 2) % 3] - a.at[(i + 2) % 3] * b.at[(i + 1) % 3];
    return c;
}

/* Cramer's rule. */
static triple solve(triple a, triple b, triple c, triple sum)
{
    double volume = triple_dot(a, crossed(b, c));
    return (triple){{triple_dot(sum, crossed(b, c)) / volume,
                     triple_dot(a, crossed(sum, c)) / volume,
                     triple_dot(a, crossed(b, sum)) / volume}};
}

static triple rotate_between(versors from, versors to, double time, triple point)
{
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += (double)from.raw[i] * to.raw[i];
    double angle = fmax(acos(fmin(fabs(cosine), 1)), 1e-9);
    double a = sin((1 - time) * angle);
    double b = sin(time * angle) * copysign(1, cosine);
    triple v = {{a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z}};
    double w = a * from.w + b * to.w;
    triple twist = crossed(v, triple_along(crossed(v, point), point, w));
    return triple_along(point, twist, 2 / (triple_dot(v, v) + w * w));
}

static triple carry_out(const struct body *body, double time, triple point)
{
    for (; body; body = body->parent) {
        for (int i = 0; i < 3; i++)
            point.at[i] *= body->state.scale.raw[i];
        point = rotate_between(body->start.rotation, body->state.pose.rotation, time, point);
        point = triple_along(point, triple_from(body->start.position), 1 - time);
        point = triple_along(point, triple_from(body->state.pose.position), time);
    }
    return point;
}

struct placed reference_place(const struct body *body, const struct soup *soup, double time)
{
    struct placed placed = {body->shape, soup, .origin = carry_out(body, time, (triple){{0}})};
    for (int i = 0; i < 3; i++)
        placed.axes[i] =
            less(carry_out(body, time, (triple){{i == 0, i == 1, i == 2}}), placed.origin);
    return placed;
}

triple reference_point_out(const struct placed *placed, triple point)
{
    triple sum = placed->origin;
    for (int i = 0; i < 3; i++)
        sum = triple_along(sum, placed->axes[i], point.at[i]);
    return sum;
}

triple reference_point_in(const struct placed *placed, triple point)
{
    return solve(placed->axes[0], placed->axes[1], placed->axes[2], less(point, placed->origin));
}

/* The nearest point of a solid, in its own space. */
static triple project(const struct shape *shape, triple point)
{
    if (shape->kind == SHAPE_BOX) {
        for (int i = 0; i < 3; i++)
            point.at[i] = fmax(-shape->size.raw[i], fmin(point.at[i], shape->size.raw[i]));
        return point;
    }
    double height = shape->kind == SHAPE_CAPSULE ? shape->size.y : 0;
    triple core = {{0, fmax(-height, fmin(point.at[1], height)), 0}};
    double offset = triple_distance(point, core);
    return offset <= shape->size.x ? point
                                   : triple_along(core, less(point, core), shape->size.x / offset);
}

static double stretch_squared(const struct placed *placed)
{
    const triple *axes = placed->axes;
    return triple_dot(axes[0], axes[0]) + triple_dot(axes[1], axes[1]) +
           triple_dot(axes[2], axes[2]);
}

/* The tests keep their shapes within 2 of their origins. */
static bool is_beyond(const struct placed *placed, triple point, double reach)
{
    return placed->shape.kind == SHAPE_NONE ||
           triple_distance(point, placed->origin) > reach + 2 * sqrt(stretch_squared(placed));
}

static triple corner(const struct placed *placed, size_t triangle, int index)
{
    const float *v = &placed->soup->vertices[3 * placed->soup->triangles[3 * triangle + index]];
    return reference_point_out(placed, (triple){{v[0], v[1], v[2]}});
}

static double triangle_ray(triple a, triple b, triple c, triple from, triple direction)
{
    triple x = solve(less(a, b), less(a, c), direction, less(a, from));
    bool hits = x.at[0] >= 0 && x.at[1] >= 0 && x.at[0] + x.at[1] <= 1 && x.at[2] >= 0;
    return hits ? x.at[2] : INFINITY;
}

/* Each step goes as far as the solid is away, along the tangent of that distance. */
static double solid_ray(const struct placed *placed, triple from, triple direction)
{
    triple start = reference_point_in(placed, from);
    triple step = less(reference_point_in(placed, triple_along(from, direction, 1)), start);
    double distance = 0;
    for (int i = 0; i < 100; i++) {
        triple point = triple_along(start, step, distance);
        triple gap = less(project(&placed->shape, point), point);
        if (triple_dot(gap, gap) < 1e-22)
            break;
        if (triple_dot(gap, step) <= 0)
            return INFINITY;
        distance += triple_dot(gap, gap) / triple_dot(gap, step);
    }
    return distance > 0 ? distance : INFINITY;
}

double reference_ray(const struct placed *placed, triple from, triple direction, double reach)
{
    double closest = triple_dot(less(placed->origin, from), direction);
    if (is_beyond(placed, triple_along(from, direction, closest), 0))
        return INFINITY;
    bool is_mesh = placed->shape.kind == SHAPE_MESH;
    double least = is_mesh ? INFINITY : solid_ray(placed, from, direction);
    for (size_t i = 0; is_mesh && i < placed->soup->triangle_count; i++)
        least = fmin(least, triangle_ray(corner(placed, i, 0), corner(placed, i, 1),
                                         corner(placed, i, 2), from, direction));
    return least <= reach ? least : INFINITY;
}

static double segment_distance(triple a, triple b, triple point)
{
    triple edge = less(b, a);
    double part = fmax(0, fmin(triple_dot(less(point, a), edge) / triple_dot(edge, edge), 1));
    return triple_distance(triple_along(a, edge, part), point);
}

static double triangle_distance(triple a, triple b, triple c, triple point)
{
    triple normal = crossed(less(b, a), less(c, a));
    triple x = solve(less(b, a), less(c, a), normal, less(point, a));
    if (x.at[0] >= 0 && x.at[1] >= 0 && x.at[0] + x.at[1] <= 1)
        return fabs(x.at[2]) * sqrt(triple_dot(normal, normal));
    return fmin(segment_distance(a, b, point),
                fmin(segment_distance(b, c, point), segment_distance(c, a, point)));
}

/* Projected gradient descent, with momentum that is dropped whenever it leads uphill. */
static double solid_distance(const struct placed *placed, triple point)
{
    triple x = project(&placed->shape, reference_point_in(placed, point));
    triple ahead = x;
    double rate = 1 / stretch_squared(placed);
    for (int i = 0, run = 0; i < 20000; i++, run++) {
        triple error = less(reference_point_out(placed, ahead), point);
        triple slope = {{triple_dot(error, placed->axes[0]), triple_dot(error, placed->axes[1]),
                         triple_dot(error, placed->axes[2])}};
        triple next = project(&placed->shape, triple_along(ahead, slope, -rate));
        if (triple_dot(less(ahead, next), less(next, x)) > 0)
            run = 0;
        bool is_still = triple_distance(next, ahead) < 1e-9;
        ahead = triple_along(next, less(next, x), run / (run + 3.0));
        x = next;
        if (is_still)
            break;
    }
    return triple_distance(reference_point_out(placed, x), point);
}

double reference_distance(const struct placed *placed, triple point, double reach)
{
    if (is_beyond(placed, point, reach))
        return INFINITY;
    bool is_mesh = placed->shape.kind == SHAPE_MESH;
    double least = is_mesh ? INFINITY : solid_distance(placed, point);
    for (size_t i = 0; is_mesh && i < placed->soup->triangle_count; i++)
        least = fmin(least, triangle_distance(corner(placed, i, 0), corner(placed, i, 1),
                                              corner(placed, i, 2), point));
    return least <= reach ? least : INFINITY;
}
