/*
 * A branch is a node of a bounding-volume tree, with the boxes of up to 16 children laid out for
 * SIMD. Both the tree of colliders and each mesh's tree of triangles are made of branches, and are
 * searched by the functions here.
 */
#pragma once

#include "bounds.h"

enum {
    BRANCH_WIDTH = 16,
    BRANCH_GROUPS = BRANCH_WIDTH / LANES,
    MAX_TREE_HEIGHT = 16,
    CACHE_LINE = 64,
};

union branch_row {
    _Alignas(CACHE_LINE / 2) float slots[BRANCH_WIDTH];
    lanes groups[BRANCH_GROUPS];
};

struct branch {
    union branch_row sides[3][2]; /* by axis: low and high. An unused slot has empty bounds. */
    void *children[BRANCH_WIDTH]; /* branches, or items that have been through child_from_item() */
};

/* An item is told from a branch by an odd address. */
static inline void *child_from_item(void *item)
{
    return (char *)item + 1;
}

static inline bool child_is_item(const void *child)
{
    return (uintptr_t)child & 1;
}

static inline void *item_from_child(void *child)
{
    return (char *)child - 1;
}

static inline struct bounds branch_get(const struct branch *branch, int slot)
{
    const union branch_row(*sides)[2] = branch->sides;
    return (struct bounds){
        {sides[0][0].slots[slot], sides[1][0].slots[slot], sides[2][0].slots[slot], 0},
        {sides[0][1].slots[slot], sides[1][1].slots[slot], sides[2][1].slots[slot], 0}};
}

static inline void branch_set(struct branch *branch, int slot, struct bounds box)
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        branch->sides[axis][0].slots[slot] = box.low[axis];
        branch->sides[axis][1].slots[slot] = box.high[axis];
    }
}

static inline void branch_clear(struct branch *branch)
{
    for (int slot = 0; slot < BRANCH_WIDTH; slot++)
        branch_set(branch, slot, bounds_empty());
}

/* Trees that are searched as one. A root may be NULL. */
struct forest {
    struct branch *roots[2];
};

/* A search offers items, roughly the nearest first, for as long as they may be within reach. */
struct visitor {
    void (*visit)(struct visitor *visitor, void *item); /* it may lower the reach */
    double reach;
};

/* Searches along a ray. The reach counts steps. */
void branch_cast(struct forest forest, const struct ray *ray, struct visitor *visitor);

/*
 * Searches outward from a point. The reach is a distance, with each axis multiplied by its weight.
 */
void branch_spread(struct forest forest, struct vector centre, struct vector weights,
                   struct visitor *visitor);

/* Searches along a ray with a sphere of this radius, which is weighted as in branch_spread(). */
void branch_sweep(struct forest forest, struct vector from, struct vector step,
                  struct vector weights, double radius, struct visitor *visitor);

/*
 * Searches along a ray with a disc whose radius is the slope times the way that it has gone. The
 * direction has a length of 1. The visitor may lower the slope, as it may the reach.
 */
void branch_widen(struct forest forest, struct vector from, struct vector direction,
                  const float *slope, struct visitor *visitor);
