/* Making the errors that the public functions hand out. */
#pragma once

#include "interact.h"

/* Both accept a NULL `out_error`, and return false. */
bool error_set(interact_error **out_error, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_no_memory(interact_error **out_error);
