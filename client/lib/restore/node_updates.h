/*
 * The updates of one node that no daemon has checked. They stay calls of their own, so that a
 * daemon which refuses one of them still takes the node.
 */
#pragma once

#include "reader.h"
#include "writer.h"

/* A list, oldest first. NULL is an empty one. */
struct node_update;

/*
 * Appends the parameters of a scene.update, but for the keys in `except`. It replaces an earlier
 * update that has the same keys, so the list stays short. Returns false without memory.
 */
bool node_updates_add(struct node_update **list, const msgpack_object *parameters,
                      const char *const *except);

void node_updates_write(const struct node_update *list, int64_t id, struct writer *writer);

void node_updates_destroy(struct node_update *list);
