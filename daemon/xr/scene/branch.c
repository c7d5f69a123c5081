#include "branch.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* Stands in for 1 / 0, which would make a NaN of a distance of 0. No coordinate overflows by it. */
#define STEEPEST 1e22

struct pending {
    void *child;
    float distance;
};

/* Gives the distance to each slot, and returns a bit for each that is within reach. */
typedef unsigned measure_function(const void *probe, const struct branch *branch, float reach,
                                  union branch_row *out_distances);

/* How one kind of search goes. The compiler makes a version of search() for each. */
struct manner {
    measure_function *measure;
    const void *probe;
    bool is_squared;  /* the measure gives the squares of distances */
    bool looks_ahead; /* the measure is so cheap that it may be wasted on a branch out of reach */
};

static ALWAYS_INLINE void prefetch(const char *child)
{
#pragma GCC unroll 8
    for (size_t offset = 0; offset < sizeof(struct branch); offset += CACHE_LINE)
        __builtin_prefetch(child + offset);
}

/* Returns the nearest of the slots, and stacks the others with the furthest at the bottom. */
static ALWAYS_INLINE struct pending take_nearest(const struct branch *branch, unsigned slots,
                                                 const union branch_row *distances,
                                                 struct pending **top)
{
    int slot = __builtin_ctz(slots);
    struct pending nearest = {branch->children[slot], distances->slots[slot]};
    struct pending *bottom = *top;
    prefetch(nearest.child);
    for (slots &= slots - 1; slots; slots &= slots - 1) {
        slot = __builtin_ctz(slots);
        struct pending other = {branch->children[slot], distances->slots[slot]};
        prefetch(other.child);
        struct pending *place = (*top)++;
        if (other.distance < nearest.distance) {
            *place = nearest;
            nearest = other;
            continue;
        }
        for (; place > bottom && place[-1].distance < other.distance; place--)
            *place = place[-1];
        *place = other;
    }
    return nearest;
}

static float reach_of(const struct visitor *visitor, bool squared)
{
    double reach = visitor->reach * (1 + ROUNDING_MARGIN);
    if (squared)
        reach *= reach;
    return (float)lesser(reach, FLT_MAX);
}

/*
 * If a branch is next on the stack, this puts its children in its place. The processor can do that
 * while it waits for the memory of the present child. Items keep their order.
 */
static ALWAYS_INLINE void look_ahead(struct manner manner, float reach, const struct pending *stack,
                                     struct pending **top)
{
    if (!manner.looks_ahead || *top == stack || child_is_item((*top)[-1].child))
        return;
    const struct branch *branch = (--*top)->child;
    union branch_row distances;
    unsigned slots = manner.measure(manner.probe, branch, reach, &distances);
    if (slots) {
        struct pending nearest = take_nearest(branch, slots, &distances, top);
        *(*top)++ = nearest;
    }
}

static ALWAYS_INLINE void search(struct forest forest, struct manner manner,
                                 struct visitor *visitor)
{
    /* At each depth, it has the children of the present branch and of one that was ahead. */
    struct pending stack[MAX_TREE_HEIGHT * 2 * BRANCH_WIDTH];
    struct pending *top = stack;
    float reach = reach_of(visitor, manner.is_squared);
    void *child = forest.roots[0];
    if (!child)
        child = forest.roots[1];
    else if (forest.roots[1])
        *top++ = (struct pending){forest.roots[1], 0};
    if (!child)
        return;
    for (;;) {
        if (child_is_item(child)) {
            look_ahead(manner, reach, stack, &top);
            visitor->visit(visitor, item_from_child(child));
            reach = reach_of(visitor, manner.is_squared);
        } else {
            union branch_row distances;
            unsigned slots = manner.measure(manner.probe, child, reach, &distances);
            look_ahead(manner, reach, stack, &top);
            if (slots) {
                child = take_nearest(child, slots, &distances, &top).child;
                continue;
            }
        }
        do {
            if (top == stack)
                return;
        } while ((--top)->distance > reach);
        child = top->child;
    }
}

/* One axis of a cast. */
struct slab {
    float front, back; /* of the box that is cast, where it starts */
    float steps_per_metre;
    int near_side;
};

static ALWAYS_INLINE struct slab slab_for(double from, double step, double extent)
{
    double ahead = copysign(lesser(extent, HORIZON), step);
    return (struct slab){(float)(from + ahead), (float)(from - ahead),
                         (float)clamped(1 / step, STEEPEST), signbit(step) != 0};
}

static ALWAYS_INLINE unsigned measure_cast(const void *probe, const struct branch *branch,
                                           float reach, union branch_row *out_distances)
{
    unsigned slots = 0;
#pragma GCC unroll 4
    for (int group = 0; group < BRANCH_GROUPS; group++) {
        lanes enters = lanes_all(0);
        lanes leaves = lanes_all(reach);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const struct slab *slab = (const struct slab *)probe + axis;
            lanes near = branch->sides[axis][slab->near_side].groups[group];
            lanes far = branch->sides[axis][!slab->near_side].groups[group];
            enters = lanes_max(enters, (near - slab->front) * slab->steps_per_metre);
            leaves = lanes_min(leaves, (far - slab->back) * slab->steps_per_metre);
        }
        out_distances->groups[group] = enters;
        slots |= lanes_bits(enters <= leaves) << group * LANES;
    }
    return slots;
}

/* On Windows, GCC does not align the stack for the wide registers. */
#if defined(__x86_64__) && !defined(_WIN32)
#define WITH_AVX2 __attribute__((target("avx2,bmi,fma")))

/* A slab with its sums half done, in the form in which they stay in registers. */
struct wide_slab {
    __m256 front_steps;
    __m256 back_steps;
    __m256 steps_per_metre;
    size_t near_row; /* bytes into a branch */
};

WITH_AVX2 static ALWAYS_INLINE __m256 row_at(const struct branch *branch, size_t row, int first)
{
    return _mm256_load_ps((const float *)((const char *)branch + row) + first);
}

/* Eight slots at a time. The ray's margin covers the rounding of the halves. */
WITH_AVX2 static ALWAYS_INLINE unsigned measure_cast_avx2(const void *probe,
                                                          const struct branch *branch, float reach,
                                                          union branch_row *out_distances)
{
    unsigned slots = 0;
#pragma GCC unroll 2
    for (int first = 0; first < BRANCH_WIDTH; first += 8) {
        __m256 in[3];
        __m256 out[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const struct wide_slab *slab = (const struct wide_slab *)probe + axis;
            __m256 near = row_at(branch, slab->near_row, first);
            __m256 far = row_at(branch, slab->near_row ^ sizeof(union branch_row), first);
            in[axis] = _mm256_fmsub_ps(near, slab->steps_per_metre, slab->front_steps);
            out[axis] = _mm256_fmsub_ps(far, slab->steps_per_metre, slab->back_steps);
        }
        __m256 enters =
            _mm256_max_ps(_mm256_max_ps(in[0], in[1]), _mm256_max_ps(in[2], _mm256_setzero_ps()));
        __m256 leaves = _mm256_min_ps(_mm256_min_ps(out[0], out[1]),
                                      _mm256_min_ps(out[2], _mm256_set1_ps(reach)));
        _mm256_store_ps(&out_distances->slots[first], enters);
        slots |= (unsigned)_mm256_movemask_ps((__m256)(enters <= leaves)) << first;
    }
    return slots;
}

WITH_AVX2 static void cast_avx2(struct forest forest, const struct slab *slabs,
                                struct visitor *visitor)
{
    struct wide_slab wide[3];
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const struct slab *slab = &slabs[axis];
        wide[axis] = (struct wide_slab){
            _mm256_set1_ps(slab->front * slab->steps_per_metre),
            _mm256_set1_ps(slab->back * slab->steps_per_metre),
            _mm256_set1_ps(slab->steps_per_metre),
            (2 * axis + (size_t)slab->near_side) * sizeof(union branch_row),
        };
    }
    search(forest, (struct manner){measure_cast_avx2, wide, .looks_ahead = true}, visitor);
}
#endif

/* False for a NaN too. */
static bool is_in_range(struct vector v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z) < 4 * HORIZON;
}

static ALWAYS_INLINE void find_slabs(struct vector from, struct vector step, struct vector extents,
                                     struct slab out_slabs[3])
{
    double margin = largest_part(from) * ROUNDING_MARGIN;
    out_slabs[0] = slab_for(from.x, step.x, extents.x + margin);
    out_slabs[1] = slab_for(from.y, step.y, extents.y + margin);
    out_slabs[2] = slab_for(from.z, step.z, extents.z + margin);
}

void branch_cast(struct forest forest, const struct ray *ray, struct visitor *visitor)
{
    if (!is_in_range(ray->from) || !is_in_range(ray->step))
        return;
    struct slab slabs[3];
    find_slabs(ray->from, ray->step, (struct vector){0}, slabs);
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("fma")) {
        cast_avx2(forest, slabs, visitor);
        return;
    }
#endif
    search(forest, (struct manner){measure_cast, slabs, .looks_ahead = true}, visitor);
}

struct spread {
    struct bounds centre;
    lanes weights;
};

static struct spread spread_from(struct vector centre, struct vector weights)
{
    lanes point = lanes_from_vector(centre);
    return (struct spread){bounds_with_margin((struct bounds){point, point}),
                           lanes_from_vector(weights)};
}

/* From the centre to a group of slots, along one axis, weighted. */
static ALWAYS_INLINE lanes gap_to(const struct spread *spread, const struct branch *branch,
                                  int group, int axis)
{
    lanes ahead = branch->sides[axis][0].groups[group] - spread->centre.high[axis];
    lanes behind = branch->sides[axis][1].groups[group] - spread->centre.low[axis];
    return lanes_max(ahead, lanes_min(behind, lanes_all(0))) * spread->weights[axis];
}

static ALWAYS_INLINE unsigned measure_spread(const void *probe, const struct branch *branch,
                                             float reach, union branch_row *out_distances)
{
    unsigned slots = 0;
    for (int group = 0; group < BRANCH_GROUPS; group++) {
        lanes x = gap_to(probe, branch, group, 0);
        lanes y = gap_to(probe, branch, group, 1);
        lanes z = gap_to(probe, branch, group, 2);
        out_distances->groups[group] = x * x + y * y + z * z;
        slots |= lanes_bits(out_distances->groups[group] <= reach) << group * LANES;
    }
    return slots;
}

void branch_spread(struct forest forest, struct vector centre, struct vector weights,
                   struct visitor *visitor)
{
    if (!is_in_range(centre) || !is_in_range(weights))
        return;
    struct spread spread = spread_from(centre, weights);
    search(forest, (struct manner){measure_spread, &spread, .is_squared = true}, visitor);
}

struct ball {
    struct slab slabs[3];
    struct spread start;
    lanes step; /* weighted */
    float radius;
    float step_error;
};

/*
 * The box around a large ball meets a great many triangles that the ball does not. So each slot
 * also has to wait until its gap could have closed, at the rate at which it starts to.
 */
static ALWAYS_INLINE unsigned measure_sweep(const void *probe, const struct branch *branch,
                                            float reach, union branch_row *out_distances)
{
    const struct ball *ball = probe;
    unsigned slots = measure_cast(ball->slabs, branch, reach, out_distances);
    for (int group = 0; slots >> group * LANES; group++) {
        lanes x = gap_to(&ball->start, branch, group, 0);
        lanes y = gap_to(&ball->start, branch, group, 1);
        lanes z = gap_to(&ball->start, branch, group, 2);
        lanes gap = lanes_sqrt(x * x + y * y + z * z);
        lanes rate = (x * ball->step[0] + y * ball->step[1] + z * ball->step[2]) / gap;
        lanes wait = (gap - ball->radius) / (lanes_max(rate, lanes_all(0)) + ball->step_error);
        out_distances->groups[group] = lanes_max(wait, out_distances->groups[group]);
        slots &= ~(lanes_bits(wait > reach) << group * LANES);
    }
    return slots;
}

void branch_sweep(struct forest forest, struct vector from, struct vector step,
                  struct vector weights, double radius, struct visitor *visitor)
{
    if (!is_in_range(from) || !is_in_range(step) || !is_in_range(weights))
        return;
    radius = lesser(radius, HORIZON) * (1 + ROUNDING_MARGIN);
    struct ball ball = {.start = spread_from(from, weights), .radius = (float)radius};
    ball.step = lanes_from_vector(step) * ball.start.weights;
    ball.step_error = (float)(length_of(vector_from_lanes(ball.step)) * ROUNDING_MARGIN) + FLT_MIN;
    find_slabs(from, step,
               (struct vector){radius / weights.x, radius / weights.y, radius / weights.z},
               ball.slabs);
    search(forest, (struct manner){.measure = measure_sweep, .probe = &ball}, visitor);
}

struct disc {
    struct bounds start;
    lanes direction;
    lanes extents; /* of a disc with a radius of 1 that faces that way */
    const float *slope;
};

/*
 * Each side of the disc's box goes at a rate of its own, and has to pass the slot's opposite one.
 */
static ALWAYS_INLINE unsigned measure_widening(const void *probe, const struct branch *branch,
                                               float reach, union branch_row *out_distances)
{
    const struct disc *disc = probe;
    lanes growth = disc->extents * *disc->slope;
    lanes steepest = lanes_all((float)STEEPEST);
    lanes high_steps = lanes_max(lanes_min(1 / (disc->direction + growth), steepest), -steepest);
    lanes low_steps = lanes_max(lanes_min(1 / (disc->direction - growth), steepest), -steepest);
    unsigned slots = 0;
    for (int group = 0; group < BRANCH_GROUPS; group++) {
        lanes enters = lanes_all(0);
        lanes leaves = lanes_all(reach);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const union branch_row *sides = branch->sides[axis];
            lanes high = (sides[0].groups[group] - disc->start.high[axis]) * high_steps[axis];
            lanes low = (sides[1].groups[group] - disc->start.low[axis]) * low_steps[axis];
            if (high_steps[axis] > 0)
                enters = lanes_max(enters, high);
            else
                leaves = lanes_min(leaves, high);
            if (low_steps[axis] < 0)
                enters = lanes_max(enters, low);
            else
                leaves = lanes_min(leaves, low);
        }
        out_distances->groups[group] = enters;
        slots |= lanes_bits(enters <= leaves) << group * LANES;
    }
    return slots;
}

void branch_widen(struct forest forest, struct vector from, struct vector direction,
                  const float *slope, struct visitor *visitor)
{
    if (!is_in_range(from) || !is_in_range(direction))
        return;
    lanes point = lanes_from_vector(from);
    struct disc disc = {
        .start = bounds_with_margin((struct bounds){point, point}),
        .direction = lanes_from_vector(direction),
        .slope = slope,
    };
    disc.extents = lanes_sqrt(lanes_max(1 - disc.direction * disc.direction, lanes_all(0)));
    search(forest, (struct manner){.measure = measure_widening, .probe = &disc}, visitor);
}
