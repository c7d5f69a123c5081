/*
 * interactctl games add: finds the game that the user means, lists it, and says what is left to do.
 */
#pragma once

#include <interact.h>
#include <jansson.h>

#include "arguments.h"

int run_games_add(const struct arguments *arguments);

/*
 * Returns a list of sentences about what still keeps a game with that starting point from working.
 */
json_t *games_next_steps(const struct arguments *arguments, interact_client *client,
                         const char *start);
void print_next_steps(const json_t *result);
