/*
 * A tree of boxes that come, move and go: an R*-tree, weighed by surface. Every item is equally
 * deep, whatever the order of arrival, and no change touches more than a few paths from the root.
 */
#pragma once

#include "branch.h"

struct tree_node;

/* An item is one of these, inside whatever it stands for. Zeroed, it is in no tree. */
struct tree_link {
    struct tree_node *parent;
    int slot;
};

/* Zeroed, it is empty. */
struct tree {
    struct tree_node *root;
};

void tree_finish(struct tree *tree);

void tree_insert(struct tree *tree, struct tree_link *item, struct bounds box);
void tree_move(struct tree *tree, struct tree_link *item, struct bounds box);
void tree_remove(struct tree *tree, struct tree_link *item);

/* For a search. NULL if the tree is empty. */
struct branch *tree_root(const struct tree *tree);
