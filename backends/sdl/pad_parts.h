/* The other event nodes of a pad, which carry more buttons, a motion sensor or a touchpad. */
#pragma once

#include "node_pad.h"

/* Returns NULL if there is nothing to read. It is destroyed like any other node_pad. */
struct node_pad *pad_part_create(struct node_reader *reader, const struct node_pad *main);
