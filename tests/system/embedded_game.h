/* What the tests of libinteract-embedded share: a game with a window's keyboard. */
#pragma once

#include "game.h"

/* A test starts it if it wants one. */
extern struct service service;

int set_up(void **state);
int tear_down(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* On the real clock, with the user's files, and with the service if that runs. */
interact_options *make_game_options(void);

/* Takes over the options. */
interact_client *start_with(interact_options *options);

void forward_key(interact_client *game, const char *key, bool down);
unsigned count_jumps_after_tap(interact_client *game, const char *key);

/* Takes events until it finds one of that name. */
bool has_event(interact_client *game, const char *name);
