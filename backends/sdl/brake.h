/*
 * A pad on hidraw rumbles until it is told to stop. A brake is a child process, interactd-brake,
 * that stops the motors of one such pad if the daemon hangs or dies.
 */
#pragma once

#include "backend.h"
#include "stop_report.h"

struct brake;

/* Returns NULL for a pad that we cannot stop, having logged why if that is unexpected. */
struct brake *brake_create(struct backend_host *host, const char *node,
                           SDL_GameControllerType type);

/* Motors that still run are then stopped. This and the next accept NULL. */
void brake_destroy(struct brake *brake);

/* While the motors run, call it again well within BRAKE_MILLISECONDS. It does not wait. */
void brake_hold_off(struct brake *brake, bool motors_run);
