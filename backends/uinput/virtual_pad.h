/*
 * One virtual pad, with the effects that games play on it. It is the first Xbox One pad: every list
 * of mappings has that, and yet few own one, so a game can be told to ignore all other models.
 */
#pragma once

#include "virtual_devices.h"

struct virtual_pad;

/* The listener must outlast it. Returns NULL on failure. */
struct virtual_pad *virtual_pad_create(struct backend_host *host, int number,
                                       const struct virtual_listener *listener,
                                       struct failure *failure);
void virtual_pad_destroy(struct virtual_pad *pad);

const char *virtual_pad_node(const struct virtual_pad *pad);
void virtual_pad_write(struct virtual_pad *pad, const struct virtual_pad_state *state);
