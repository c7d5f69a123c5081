/* Reads the layers of INI files into a binding table, each over the one before. */
#pragma once

#include "binding_table.h"

/*
 * Bad lines are left out, and added to the problems. Where `device_names` is not NULL, a user's
 * line may name only those joysticks.
 */
void merge_layers(struct binding_table *out_table, const struct action_list *actions,
                  const struct layers *layers, const struct name_map *device_names,
                  struct problems *problems);
