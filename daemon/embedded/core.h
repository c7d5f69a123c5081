/*
 * The core as a game's own process hosts it: one connection, no backends, and no threads. Jobs and
 * ticks run inside the game's calls. These functions abort when memory runs out.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "nanoseconds.h"

struct core;
struct message;

struct core *core_create(void);
void core_destroy(struct core *core, nanoseconds now);

/* Handles the library's bytes, as far as that can go without the library reading. */
void core_write(struct core *core, const char *bytes, size_t size, nanoseconds now);

/* The same for a message that is unpacked. Returns false if it has to come as bytes instead. */
bool core_take_message(struct core *core, const struct message *message, nanoseconds now);

/* Does what has come due, and gives as many bytes for the library as fit. Returns their count. */
size_t core_read(struct core *core, char *room, size_t size, nanoseconds now);

/* Returns when core_read() next has something to do, or NEVER. */
nanoseconds core_due(const struct core *core);

/* True once it has dropped the connection, and the library has read why. */
bool core_has_hung_up(const struct core *core);
