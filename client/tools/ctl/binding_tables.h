/* What `interactctl bindings` prints. */
#pragma once

#include <jansson.h>

/* Takes a list of results of binding.list. */
void print_listings(const json_t *listings);
