/* Making the errors that the public functions hand out. */
#pragma once

#include "interact.h"

#define DISCONNECTED_MESSAGE "the connection to interactd is lost"

/* All accept a NULL `out_error`, and return false. */
bool error_set(interact_error **out_error, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_no_memory(interact_error **out_error);
bool error_timeout(interact_error **out_error, double seconds);

/* Takes back an error, so that something else can be tried. */
void error_clear(interact_error **out_error);
