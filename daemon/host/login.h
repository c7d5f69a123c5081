/* Tells the service when the user is away from the screen, as logind knows it. */
#pragma once

#include "loop.h"

struct login;

/* Without a bus or a logind, the user is taken to be there. The other functions accept NULL. */
struct login *login_create(struct host *host);
void login_destroy(struct login *login);

/* Connects to the bus, if it was missing. */
void login_retry(struct login *login);
