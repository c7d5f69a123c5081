#include "tree.h"

#include <assert.h>

#include "alloc.h"

enum {
    MIN_CHILDREN = 6, /* of all but the root, so 262,144 items stand at most 7 high */
    OVERFULL = BRANCH_WIDTH + 1,
    TRIED_CHILDREN = 3, /* of each node, for a place to insert */
    EVICTED = 5,        /* of an overfull node, to look for a better place before it splits */
};

/* How far an item may stray, as a share of the size of the node that it joined. */
#define LEEWAY 0.1F

struct tree_node {
    _Alignas(CACHE_LINE) struct branch branch;
    struct tree_link link;
    int count;
    int level; /* 0 holds items */
};

struct entry {
    struct bounds box;
    void *child;
    float rank;
};

/* One change of a tree. Each level evicts only once in it, which bounds the work. */
struct change {
    struct tree *tree;
    unsigned evicted_levels;
};

static void insert(struct change *change, struct entry entry, int level);

static struct tree_node *node_create(int level)
{
    struct tree_node *node = alloc_aligned(CACHE_LINE, sizeof(*node));
    *node = (struct tree_node){.level = level};
    branch_clear(&node->branch);
    return node;
}

static void node_discard(struct tree_node *node, struct free_batch *batch)
{
    for (int slot = 0; node->level > 0 && slot < node->count; slot++)
        node_discard(node->branch.children[slot], batch);
    free_batch_add_aligned(batch, node);
}

static struct bounds node_bounds(const struct tree_node *node)
{
    struct bounds box = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const union branch_row *sides = node->branch.sides[axis];
        lanes low = sides[0].groups[0];
        lanes high = sides[1].groups[0];
#pragma GCC unroll 4
        for (int group = 1; group < BRANCH_GROUPS; group++) {
            low = lanes_min(low, sides[0].groups[group]);
            high = lanes_max(high, sides[1].groups[group]);
        }
        low = lanes_min(low, (lanes){low[2], low[3], low[0], low[1]});
        high = lanes_max(high, (lanes){high[2], high[3], high[0], high[1]});
        box.low[axis] = low[0] < low[1] ? low[0] : low[1];
        box.high[axis] = high[0] > high[1] ? high[0] : high[1];
    }
    return box;
}

static struct entry entry_at(const struct tree_node *node, int slot)
{
    return (struct entry){.box = branch_get(&node->branch, slot),
                          .child = node->branch.children[slot]};
}

static struct entry entry_for(struct tree_node *node)
{
    return (struct entry){.box = node_bounds(node), .child = node};
}

static void put(struct tree_node *node, int slot, struct entry entry)
{
    struct tree_link *link;
    if (node->level == 0)
        link = item_from_child(entry.child);
    else
        link = &((struct tree_node *)entry.child)->link;
    *link = (struct tree_link){node, slot};
    node->branch.children[slot] = entry.child;
    branch_set(&node->branch, slot, entry.box);
}

static void refit(struct tree_node *node)
{
    for (; node->link.parent; node = node->link.parent) {
        struct branch *above = &node->link.parent->branch;
        struct bounds box = node_bounds(node);
        struct bounds old = branch_get(above, node->link.slot);
        if (bounds_contain(old, box) && bounds_contain(box, old))
            return;
        branch_set(above, node->link.slot, box);
    }
}

static void fill(struct tree_node *node, const struct entry *entries, int count)
{
    branch_clear(&node->branch);
    node->count = count;
    for (int slot = 0; slot < count; slot++)
        put(node, slot, entries[slot]);
    refit(node);
}

static void sort_by_rank(struct entry entries[OVERFULL])
{
    for (int i = 1; i < OVERFULL; i++) {
        struct entry entry = entries[i];
        int place = i;
        for (; place > 0 && entries[place - 1].rank > entry.rank; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void sort_along(struct entry entries[OVERFULL], int axis)
{
    for (int i = 0; i < OVERFULL; i++)
        entries[i].rank = bounds_centre(entries[i].box)[axis];
    sort_by_rank(entries);
}

static struct bounds bounds_of_entries(const struct entry *entries, int count)
{
    struct bounds box = bounds_empty();
    for (int i = 0; i < count; i++)
        box = bounds_union(box, entries[i].box);
    return box;
}

/* Sorts the entries, and returns how many of them go to the first half. */
static int choose_split(struct entry entries[OVERFULL])
{
    float least = INFINITY;
    int best_axis = 0;
    int best_count = MIN_CHILDREN;
    for (int axis = 0; axis < 3; axis++) {
        sort_along(entries, axis);
        for (int count = MIN_CHILDREN; count <= OVERFULL - MIN_CHILDREN; count++) {
            float area = bounds_area(bounds_of_entries(entries, count)) +
                         bounds_area(bounds_of_entries(entries + count, OVERFULL - count));
            if (area < least) {
                least = area;
                best_axis = axis;
                best_count = count;
            }
        }
    }
    sort_along(entries, best_axis);
    return best_count;
}

static void add_child(struct change *change, struct tree_node *node, struct entry entry);

static void split(struct change *change, struct tree_node *node, struct entry entries[OVERFULL])
{
    int count = choose_split(entries);
    struct tree_node *sibling = node_create(node->level);
    fill(node, entries, count);
    fill(sibling, entries + count, OVERFULL - count);
    if (node->link.parent) {
        add_child(change, node->link.parent, entry_for(sibling));
    } else {
        change->tree->root = node_create(node->level + 1);
        fill(change->tree->root, (struct entry[]){entry_for(node), entry_for(sibling)}, 2);
    }
}

static void evict_outermost(struct change *change, struct tree_node *node,
                            struct entry entries[OVERFULL])
{
    lanes centre = bounds_centre(bounds_of_entries(entries, OVERFULL));
    for (int i = 0; i < OVERFULL; i++) {
        struct vector offset = vector_from_lanes(bounds_centre(entries[i].box) - centre);
        entries[i].rank = (float)dot(offset, offset);
    }
    sort_by_rank(entries);
    fill(node, entries, OVERFULL - EVICTED);
    change->evicted_levels |= 1U << node->level;
    for (int i = OVERFULL - EVICTED; i < OVERFULL; i++)
        insert(change, entries[i], node->level);
}

static void add_child(struct change *change, struct tree_node *node, struct entry entry)
{
    if (node->count < BRANCH_WIDTH) {
        put(node, node->count++, entry);
        refit(node);
        return;
    }
    struct entry entries[OVERFULL] = {[BRANCH_WIDTH] = entry};
    for (int slot = 0; slot < BRANCH_WIDTH; slot++)
        entries[slot] = entry_at(node, slot);
    if (node->link.parent && !(change->evicted_levels & 1U << node->level))
        evict_outermost(change, node, entries);
    else
        split(change, node, entries);
}

/* The area that each slot would gain from the box, and a little for being large already. */
static union branch_row costs_of_taking(const struct branch *branch, struct bounds box)
{
    union branch_row costs;
    for (int group = 0; group < BRANCH_GROUPS; group++) {
        lanes old[3];
        lanes new[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            lanes low = branch->sides[axis][0].groups[group];
            lanes high = branch->sides[axis][1].groups[group];
            old[axis] = high - low;
            new[axis] = lanes_max(high, lanes_all(box.high[axis])) -
                        lanes_min(low, lanes_all(box.low[axis]));
        }
        costs.groups[group] = (new[0] * new[1] + new[1] * new[2] + new[2] * new[0]) -
                              (old[0] * old[1] + old[1] * old[2] + old[2] * old[0]) * 0.9999F;
    }
    return costs;
}

struct place {
    struct tree_node *node;
    float cost;
};

static int cheapest_slot(const union branch_row *costs, int count)
{
    int best = 0;
    for (int slot = 1; slot < count; slot++) {
        if (costs->slots[slot] < costs->slots[best])
            best = slot;
    }
    return best;
}

/* The cheapest child often has no cheap place below it, so the next few are tried too. */
static void find_place(struct place from, struct entry entry, int level, struct place *best)
{
    if (from.node->level == level) {
        *best = from;
        return;
    }
    union branch_row costs = costs_of_taking(&from.node->branch, entry.box);
    for (int tried = 0; tried < TRIED_CHILDREN; tried++) {
        int slot = cheapest_slot(&costs, from.node->count);
        struct place below = {from.node->branch.children[slot], from.cost + costs.slots[slot]};
        if (best->node && !(below.cost < best->cost))
            return;
        find_place(below, entry, level, best);
        costs.slots[slot] = INFINITY;
    }
}

static void insert(struct change *change, struct entry entry, int level)
{
    assert(change->tree->root); /* a root over other nodes has two, so losing one leaves a root */
    struct place best = {0};
    find_place((struct place){change->tree->root, 0}, entry, level, &best);
    add_child(change, best.node, entry);
}

static void shrink_root(struct tree *tree)
{
    struct tree_node *root = tree->root;
    if (root->count == 0) {
        tree->root = NULL;
        alloc_free_aligned(root);
    } else if (root->count == 1 && root->level > 0) {
        tree->root = root->branch.children[0];
        tree->root->link.parent = NULL;
        alloc_free_aligned(root);
    }
}

static void remove_child(struct change *change, struct tree_link link)
{
    struct tree_node *node = link.parent;
    node->count--;
    if (link.slot < node->count)
        put(node, link.slot, entry_at(node, node->count));
    branch_set(&node->branch, node->count, bounds_empty());
    if (!node->link.parent) {
        shrink_root(change->tree);
    } else if (node->count >= MIN_CHILDREN) {
        refit(node);
    } else {
        remove_child(change, node->link);
        for (int slot = 0; slot < node->count; slot++)
            insert(change, entry_at(node, slot), node->level);
        alloc_free_aligned(node);
    }
}

void tree_finish(struct tree *tree, struct free_batch *batch)
{
    if (tree->root)
        node_discard(tree->root, batch);
}

void tree_insert(struct tree *tree, struct tree_item *item, struct bounds box)
{
    if (!tree->root)
        tree->root = node_create(0);
    struct entry entry = {.box = box, .child = child_from_item(item)};
    insert(&(struct change){.tree = tree}, entry, 0);
    struct bounds neighbours = node_bounds(item->link.parent);
    item->leeway = bounds_grown(box, (neighbours.high - neighbours.low) * LEEWAY);
}

void tree_move(struct tree *tree, struct tree_item *item, struct bounds box)
{
    struct tree_node *node = item->link.parent;
    if (bounds_contain(item->leeway, box)) {
        branch_set(&node->branch, item->link.slot, box);
        refit(node);
    } else {
        tree_remove(tree, item);
        tree_insert(tree, item, box);
    }
}

void tree_remove(struct tree *tree, struct tree_item *item)
{
    remove_child(&(struct change){.tree = tree}, item->link);
}

struct branch *tree_root(const struct tree *tree)
{
    if (!tree->root)
        return NULL;
    return &tree->root->branch;
}
