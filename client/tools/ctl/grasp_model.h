/* The part of `interactctl grasp new` that needs libinteract-model. */
#pragma once

#include <jansson.h>

#include "arguments.h"

/* Returns the parameters of grasp.new for the file of --from, or complains and returns NULL. */
json_t *grasp_from_model(const struct arguments *arguments);
