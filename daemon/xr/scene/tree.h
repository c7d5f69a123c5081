/*
 * A tree of boxes that are added, moved and removed: an R*-tree that minimises area. Every item is
 * equally deep, whatever the order of arrival, and no change touches more than a few paths from the
 * root.
 */
#pragma once

#include "branch.h"
#include "free_batch.h"

struct tree_node;

struct tree_link {
    struct tree_node *parent;
    int slot;
};

/* A search hands its address to the visitor, so it must be the first member of its owner. */
struct tree_item {
    struct tree_link link;
    struct bounds leeway; /* once out of this, it looks for new neighbours */
};

/* Zeroed, it is empty. */
struct tree {
    struct tree_node *root;
};

void tree_finish(struct tree *tree, struct free_batch *batch);

void tree_insert(struct tree *tree, struct tree_item *item, struct bounds box);
void tree_move(struct tree *tree, struct tree_item *item, struct bounds box);
void tree_remove(struct tree *tree, struct tree_item *item);

/* For a search. NULL if the tree is empty. */
struct branch *tree_root(const struct tree *tree);
