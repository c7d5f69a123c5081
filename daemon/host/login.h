/*
 * Asks logind whether the user is at the screen, and tells the service when the screen is locked,
 * another user has the seat, or the machine goes to sleep.
 */
#pragma once

#include "loop.h"

struct login;

/* Without a bus or a logind, the user is taken to be there. The other functions accept NULL. */
struct login *login_create(struct host *host);
void login_destroy(struct login *login);

/* Connects to the bus, if it was missing. */
void login_retry(struct login *login);
