/* Turns the protocol's data into Godot's dictionaries and arrays, and back. */
#pragma once

#include <interact.h>

#include "godot.h"

variant variant_of_data(const interact_data *data);

/*
 * Returns a map that the caller destroys. A value of a type that the protocol lacks becomes its
 * text. Returns NULL without memory, or if the dictionary is nested too deeply or holds itself.
 */
interact_data *data_of_dictionary(const variant *dictionary);
