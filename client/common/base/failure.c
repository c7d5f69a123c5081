#include "failure.h"

#include <stdarg.h>
#include <string.h>

#include "c_numbers.h"

bool fail(struct failure *failure, enum failure_code code, const char *format, ...)
{
    failure->code = code;
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    return false;
}

void failure_append(struct failure *failure, const char *format, ...)
{
    size_t used = strlen(failure->message);
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(failure->message + used, sizeof failure->message - used, format, arguments);
    va_end(arguments);
}

void failure_append_choice(struct failure *failure, size_t index, const char *name)
{
    if (index == 0)
        failure_append(failure, "; choose from: %s", name);
    else
        failure_append(failure, ", %s", name);
}

const char *failure_code_name(enum failure_code code)
{
    static const char *const names[] = {
        [FAILURE_NONE] = "none",
        [FAILURE_PROTOCOL] = "protocol",
        [FAILURE_UNKNOWN_METHOD] = "unknown_method",
        [FAILURE_INVALID] = "invalid",
        [FAILURE_NO_SESSION] = "no_session",
        [FAILURE_NOT_FOUND] = "not_found",
        [FAILURE_EXISTS] = "exists",
        [FAILURE_LIMIT] = "limit",
        [FAILURE_SCRIPT] = "script",
        [FAILURE_BINDINGS] = "bindings",
        [FAILURE_FILE] = "file",
        [FAILURE_FORBIDDEN] = "forbidden",
    };
    return names[code];
}
