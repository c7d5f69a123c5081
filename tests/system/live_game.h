/* A game on the real clock that forwards its window's input to a service, which a test can stop. */
#pragma once

#include "game.h"

/* In seconds: longer than the library waits for a daemon that says nothing. */
static const double PAST_PATIENCE = 1.5;

/* What the polls of the game have shown. */
struct tally {
    unsigned presses;
    unsigned releases;
    unsigned losses;
    unsigned failures;
    double look;
};

extern struct service service;
extern interact_client *game;
extern interact_path jump;
extern interact_path move;
extern struct tally seen;

int set_up(void **state);
int tear_down(void **state);
#define with_service(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

/* Connects `game`, and gives it a window's keyboard and mouse. */
void connect_game(bool may_stand_in);
void add_window_device(const char *class_name);

/* These send a report without waiting. The first takes over the report, and a tap is of Space. */
void forward(interact_data *report);
void forward_key(const char *key, bool down);
void forward_tap(void);
void forward_pair(const char *device, const char *input, double x, double y);

/* Polls once, and adds to `seen`. Returns whether the game is connected. */
bool run_frame(void);

/* Like the manual's first program, these poll only when the descriptor says so. */
void run_until(bool connected);
void run_for(double seconds);

/* Polls once the daemon has handled all that was sent. */
void catch_up(void);

void freeze(pid_t pid);

/* In seconds. */
double now(void);
