/* Axis-aligned bounding boxes. */
#pragma once

#include "affine.h"
#include "lanes.h"

/*
 * Boxes and rays each grow by this share of their coordinates. It is more than a search can lose
 * to rounding, so none passes a box whose contents it would have hit.
 */
#define ROUNDING_MARGIN 0x1p-20

struct bounds {
    lanes low, high; /* the fourth lane means nothing */
};

static inline struct bounds bounds_empty(void)
{
    return (struct bounds){lanes_all(INFINITY), lanes_all(-INFINITY)};
}

static inline lanes lanes_from_vector(struct vector v)
{
    return (lanes){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline struct vector vector_from_lanes(lanes v)
{
    return (struct vector){v[0], v[1], v[2]};
}

static inline struct bounds bounds_grown(struct bounds box, lanes margin)
{
    return (struct bounds){box.low - margin, box.high + margin};
}

static inline struct bounds bounds_with_margin(struct bounds box)
{
    double size = largest_part(vector_from_lanes(lanes_max(-box.low, box.high)));
    return bounds_grown(box, lanes_all((float)(size * ROUNDING_MARGIN) + FLT_MIN));
}

static inline struct bounds bounds_union(struct bounds a, struct bounds b)
{
    return (struct bounds){lanes_min(a.low, b.low), lanes_max(a.high, b.high)};
}

static inline bool bounds_contain(struct bounds outer, struct bounds inner)
{
    return (lanes_bits((outer.low <= inner.low) & (outer.high >= inner.high)) & 7) == 7;
}

static inline lanes bounds_centre(struct bounds box)
{
    return (box.low + box.high) * 0.5F;
}

/*
 * Returns half of the surface area, to which the chance that a ray meets the box is proportional.
 */
static inline float bounds_area(struct bounds box)
{
    lanes size = box.high - box.low;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}
