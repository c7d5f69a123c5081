/*
 * Another program's file as a tree, whichever its syntax. Each node remembers whether a translator
 * has dealt with it, so that notes_sweep() can list all that none has.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "failure.h"

enum {
    MAX_CHILDREN = 2048, /* of one node */
};

struct node {
    char *name;
    char *text; /* "" for one that has children */
    int line;
    bool is_binding; /* it is one key, button or command that some input gives */
    bool is_read;
    struct node *children; /* an XML element's attributes come first */
    struct node *next;
};

/* Both return a nameless root, or NULL if the text is damaged. The name is for messages. */
struct node *node_parse_vdf(const char *name, const char *bytes, size_t size,
                            struct failure *failure);
struct node *node_parse_xml(const char *name, const char *bytes, size_t size,
                            struct failure *failure);
void node_destroy(struct node *root);

/*
 * Letter case makes no difference to names. These take NULL for a parent, as one without children.
 */
bool node_is(const struct node *node, const char *name);
struct node *node_first(const struct node *parent);
struct node *node_find(const struct node *parent, const char *name);

/* Returns a child's text, or "", and leaves it unread. */
const char *node_peek(const struct node *parent, const char *name);

/* These mark the child as read. One that is no number within the range stays unread. */
const char *node_take(struct node *parent, const char *name);
double node_take_number(struct node *parent, const char *name, double lowest, double highest,
                        double fallback);

/* Marks a child as read if it has that text, and returns whether it has. */
bool node_take_if(struct node *parent, const char *name, const char *text);

/* Marks a node and all below it as read. Returns how many unread bindings were among them. */
int node_take_all(struct node *node);

/* For children that change nothing about how the game plays. The list ends with NULL. */
void node_pass_over(struct node *parent, const char *const *names);

bool node_has_unread_binding(const struct node *node);

/* Counts a node and all below it. */
size_t node_count(const struct node *node);

/* Returns a node that has more than MAX_CHILDREN, which would make searches slow; or NULL. */
const struct node *node_find_crowded(const struct node *root);
