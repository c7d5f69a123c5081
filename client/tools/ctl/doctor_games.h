/* The part of `interactctl doctor` that says what keeps a listed game from being played. */
#pragma once

#include <interact.h>
#include <jansson.h>

/* Reports each missing udev rule once, with the first game that needs it. */
void examine_games(json_t *findings, interact_client *client);
