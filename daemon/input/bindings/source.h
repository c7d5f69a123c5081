/* Reads one input of a binding from the path tree, as the binding's options shape it. */
#pragma once

#include "program.h"

/* Gives the input after its zones and curve. Only a pair has a second number. */
void source_read(const struct path_tree *tree, const struct source *source,
                 const struct options *options, double out_position[2]);

/* Returns how hard the input pushes a button action, after sensitivity and inversion too. */
double source_level(const struct path_tree *tree, const struct source *source,
                    const struct options *options);

/* The input is no delta. */
bool source_is_down(const struct path_tree *tree, const struct source *source,
                    const struct options *options, bool was_down);
