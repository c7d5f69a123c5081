/* Three numbers along a pad's axes, which point right, up and at the player while it lies flat. */
#pragma once

#include <math.h>
#include <stdbool.h>

struct triple {
    double x;
    double y;
    double z;
};

static inline struct triple triple_times(struct triple a, double factor)
{
    return (struct triple){a.x * factor, a.y * factor, a.z * factor};
}

static inline struct triple triple_plus(struct triple a, struct triple b)
{
    return (struct triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct triple triple_minus(struct triple a, struct triple b)
{
    return (struct triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double triple_dot(struct triple a, struct triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct triple triple_cross(struct triple a, struct triple b)
{
    return (struct triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double triple_length(struct triple a)
{
    return sqrt(triple_dot(a, a));
}

static inline double triple_distance(struct triple a, struct triple b)
{
    return triple_length(triple_minus(a, b));
}

static inline bool triple_is_zero(struct triple a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* All zeros has no direction, and stays as it is. */
static inline struct triple triple_direction(struct triple a)
{
    double length = triple_length(a);
    if (length == 0)
        return a;
    return triple_times(a, 1 / length);
}
