/*
 * The part of `interactctl doctor` that says which of the kernel's input nodes do not reach games,
 * and why.
 */
#pragma once

#include <jansson.h>

/* The lists are the service's, or NULL if it does not answer. */
void examine_devices(json_t *findings, const json_t *backends, const json_t *devices);
