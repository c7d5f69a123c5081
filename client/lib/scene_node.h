/*
 * Writes an interact_node, the description of a node that a game builds, as parameters of a call.
 */
#pragma once

#include "interact_scene.h"
#include "writer.h"

/* False for NULL, and after a setter has run out of memory. */
bool node_is_complete(const interact_node *node);

/* Writes what has been set, as members of a map. */
void node_write(struct writer *writer, const interact_node *node);

void write_vec3(struct writer *writer, const char *key, interact_vec3 vector);
void write_pose(struct writer *writer, const char *key, const interact_pose *pose);
