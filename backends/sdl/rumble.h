/*
 * Rumble on an event node, from a thread of its own. The kernel holds an upload until the pad has
 * answered, and a pad that is a program may take 30 seconds not to.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rumble;

/* Returns NULL if the node cannot be written. */
struct rumble *rumble_create(const char *node);

/* None of these waits, and all accept NULL. Of levels that come too fast, the last counts. */
void rumble_set(struct rumble *rumble, uint16_t strong, uint16_t weak);
void rumble_destroy(struct rumble *rumble);

/* Meanwhile, opening the node or asking it anything could wait too. Reading it is safe. */
bool rumble_is_busy(struct rumble *rumble);

/* A pad that has once kept an upload waiting until the kernel's limit is sent no other. */
bool rumble_has_given_up(struct rumble *rumble);
