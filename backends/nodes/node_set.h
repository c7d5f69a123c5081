/*
 * The event nodes that one backend reads. Each node is offered to the backends in the order in
 * which they started, which is their order of dominance, and its parts after it.
 */
#pragma once

#include "node_list.h"

struct node_set;

struct node_set_kind {
    struct reader_kind reader;

    /* Called before and after nodes are offered, whenever any may have changed. May be NULL. */
    void (*before_offers)(struct node_set *set);
    void (*after_offers)(struct node_set *set);

    /* Called once for a wanted node that the user may not read. May be NULL. */
    void (*denied)(struct node_set *set, const struct input_node *node);
};

struct node_set {
    struct node_set *next;
    struct backend_host *host;
    const struct node_set_kind *kind;
    void *backend; /* which its readers are given */
    bool listening;
    bool has_told_of_denial; /* for the backend's own use */
};

/* It reads no node until it has been offered them. Returns NULL, having logged why, on failure. */
struct node_set *node_set_create(struct backend_host *host, const struct node_set_kind *kind,
                                 void *backend);

/* Offers every backend the nodes that it has not looked at yet. */
void node_sets_offer(void);

/* Offers them to one backend, without calling its hooks. */
void node_set_offer(struct node_set *set);

/* Detaches the backend from the node and from its parts. They may be offered again. */
void node_set_release(struct node_set *set, struct input_node *node);

/* Returns the backend's state for the main node of a part, or NULL if it does not read that. */
void *node_reader_main_state(const struct node_reader *reader);

/* These fit a struct backend. */
void node_set_destroy(void *data);
void node_set_listen(void *data, bool listening);
void node_set_redescribe(void *data);

/* Does node_set_create() and node_sets_offer(), for a backend that has no state of its own. */
struct node_set *node_set_start(struct backend_host *host, const struct node_set_kind *kind);
