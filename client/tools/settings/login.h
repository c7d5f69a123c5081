/* Has `interactctl service enable` start the service, now and at each login. */
#pragma once

#include "data.h"

/* The callback gets a map with a "problem", or with a list of "messages" about the desktop. */
void login_enable(struct callback then);

bool login_is_being_enabled(void);
