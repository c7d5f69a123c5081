/*
 * Rays use the watertight test of Woop, Benthin and Wald: corners are sheared until the ray is the
 * Z axis. A corner lands on the same spot for every triangle that shares it, and the side of an
 * edge is then found exactly, so there is no gap for a ray to pass through.
 */
#include "mesh.h"

struct mesh_ray {
    struct visitor visitor;
    int x, y, z; /* the ray runs mostly along z */
    lanes from_x, from_y, from_z;
    lanes shear_x, shear_y;
    double steps_per_z;
    const struct pack *pack; /* of the nearest hit so far */
    int lane;
};

struct sheared {
    lanes x[3], y[3], z[3];
};

static struct vector corner_of(const struct pack *pack, int corner, int lane)
{
    const lanes *axes = pack->corners[corner];
    return (struct vector){axes[0][lane], axes[1][lane], axes[2][lane]};
}

struct triangle pack_triangle(const struct pack *pack, int lane, const struct affine *affine)
{
    return (struct triangle){affine_apply(affine, corner_of(pack, 0, lane)),
                             affine_apply(affine, corner_of(pack, 1, lane)),
                             affine_apply(affine, corner_of(pack, 2, lane))};
}

/* Rounding can hide a difference between two products but not reverse it, so no hit is lost. */
static unsigned candidates_in(const struct sheared *s)
{
    lanes u = s->x[1] * s->y[2] - s->y[1] * s->x[2];
    lanes v = s->x[2] * s->y[0] - s->y[2] * s->x[0];
    lanes w = s->x[0] * s->y[1] - s->y[0] * s->x[1];
    return lanes_bits((lanes_min(lanes_min(u, v), w) >= 0) | (lanes_max(lanes_max(u, v), w) <= 0));
}

/* The product of two floats is exact in a double. */
static double side_of_edge(const struct sheared *s, int from, int to, int lane)
{
    return (double)s->x[from][lane] * s->y[to][lane] - (double)s->y[from][lane] * s->x[to][lane];
}

/* Returns NaN for a miss. */
static double depth_of_hit(const struct sheared *s, int lane)
{
    double u = side_of_edge(s, 1, 2, lane);
    double v = side_of_edge(s, 2, 0, lane);
    double w = side_of_edge(s, 0, 1, lane);
    if (lesser(lesser(u, v), w) * greater(greater(u, v), w) < 0)
        return NAN;
    return (u * s->z[0][lane] + v * s->z[1][lane] + w * s->z[2][lane]) / (u + v + w);
}

static void raycast_pack(struct visitor *visitor, void *item)
{
    struct mesh_ray *ray = (struct mesh_ray *)visitor;
    const struct pack *pack = item;
    struct sheared s;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        s.z[i] = pack->corners[i][ray->z] - ray->from_z;
        s.x[i] = pack->corners[i][ray->x] - ray->from_x - ray->shear_x * s.z[i];
        s.y[i] = pack->corners[i][ray->y] - ray->from_y - ray->shear_y * s.z[i];
    }
    for (unsigned rest = candidates_in(&s); rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        double steps = depth_of_hit(&s, lane) * ray->steps_per_z;
        if (steps >= 0 && steps <= visitor->reach) {
            visitor->reach = steps;
            ray->pack = pack;
            ray->lane = lane;
        }
    }
}

static void aim(struct mesh_ray *out_ray, const struct ray *ray)
{
    vec3s from = narrowed(ray->from);
    double step[] = {ray->step.x, ray->step.y, ray->step.z};
    int z = 0;
    if (fabs(step[1]) > fabs(step[0]))
        z = 1;
    if (fabs(step[2]) > fabs(step[z]))
        z = 2;
    out_ray->x = (z + 1) % 3;
    out_ray->y = (z + 2) % 3;
    out_ray->z = z;
    out_ray->from_x = lanes_all(from.raw[out_ray->x]);
    out_ray->from_y = lanes_all(from.raw[out_ray->y]);
    out_ray->from_z = lanes_all(from.raw[z]);
    out_ray->steps_per_z = 1 / step[z];
    out_ray->shear_x = lanes_all((float)(step[out_ray->x] * out_ray->steps_per_z));
    out_ray->shear_y = lanes_all((float)(step[out_ray->y] * out_ray->steps_per_z));
}

static struct vector normal_against(const struct pack *pack, int lane, struct vector step)
{
    struct vector first = corner_of(pack, 0, lane);
    struct vector normal =
        cross(minus(corner_of(pack, 1, lane), first), minus(corner_of(pack, 2, lane), first));
    double facing = dot(normal, step);
    if (facing == 0)
        return times(step, -1);
    return times(normal, -copysign(1, facing));
}

bool mesh_raycast(const struct mesh *mesh, const struct ray *ray, double reach,
                  struct ray_hit *out_hit)
{
    struct mesh_ray search;
    search.visitor = (struct visitor){raycast_pack, reach};
    search.pack = NULL;
    aim(&search, ray);
    branch_cast(mesh_forest(mesh), ray, &search.visitor);
    if (!search.pack)
        return false;
    *out_hit =
        (struct ray_hit){search.visitor.reach, normal_against(search.pack, search.lane, ray->step)};
    return true;
}

struct mesh_touch {
    struct visitor visitor;
    const struct affine *affine;
    struct vector point;
    lanes local; /* the point, in the mesh's space */
    lanes weights;
    float rounding; /* of that point, weighted */
    double exact;   /* the distance past which a rough answer will do */
    struct contact best;
};

/*
 * No point of a triangle is nearer than its corners are, measured along any one direction. That to
 * its middle gives nearly the true distance of a small one, for a fraction of the cost.
 */
static lanes least_distances(const struct mesh_touch *touch, const struct pack *pack)
{
    lanes offsets[3][3];
    lanes middle[3] = {0};
    lanes extent = {0};
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        int axis = i % 3;
        lanes offset = (pack->corners[i / 3][axis] - touch->local[axis]) * touch->weights[axis];
        offsets[i / 3][axis] = offset;
        middle[axis] += offset;
        extent += lanes_max(offset, -offset);
    }
    lanes least = lanes_all(INFINITY);
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++)
        least = lanes_min(least, lanes_dot(offsets[corner], middle));
    return least / lanes_sqrt(lanes_dot(middle, middle) + FLT_MIN) -
           extent * (float)ROUNDING_MARGIN - touch->rounding;
}

static void touch_pack(struct visitor *visitor, void *item)
{
    struct mesh_touch *touch = (struct mesh_touch *)visitor;
    lanes least = least_distances(touch, item);
    for (int lane = 0; lane < LANES; lane++) {
        if (least[lane] > visitor->reach)
            continue;
        struct triangle triangle = pack_triangle(item, lane, touch->affine);
        struct contact contact = triangle_nearest(&triangle, touch->point);
        if (contact.distance <= visitor->reach)
            touch->best = contact;
        double slack = greater(contact.distance - touch->exact, 0) * MESH_SLACK;
        visitor->reach = lesser(contact.distance - slack, visitor->reach);
    }
}

static struct mesh_touch touch_mesh(const struct mesh *mesh, const struct frame *frame,
                                    struct vector point, double exact, double reach)
{
    struct vector local = frame_point_in(frame, point);
    struct vector weights = frame_weights(frame);
    struct mesh_touch touch = {
        .visitor = {touch_pack, reach},
        .affine = &frame->affine,
        .point = point,
        .local = lanes_from_vector(local),
        .weights = lanes_from_vector(weights),
        .rounding = (float)lesser(dot(absolute(local), weights) * ROUNDING_MARGIN, FLT_MAX),
        .exact = exact,
        .best.distance = INFINITY,
    };
    branch_spread(mesh_forest(mesh), local, weights, &touch.visitor);
    return touch;
}

struct contact mesh_nearest(const struct mesh *mesh, const struct frame *frame, struct vector point,
                            double reach)
{
    return touch_mesh(mesh, frame, point, INFINITY, reach).best;
}

double mesh_clearance(const struct mesh *mesh, const struct frame *frame, struct vector point,
                      double exact, double reach)
{
    return touch_mesh(mesh, frame, point, exact, reach).visitor.reach;
}
