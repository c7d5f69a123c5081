#include "log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

#include "c_numbers.h"
#include "utf8.h"

enum {
    BURST = 100, /* lines */
    PERIOD = 30, /* seconds */
};

static void (*preparation)(void);

void log_set_preparation(void (*prepare)(void))
{
    preparation = prepare;
}

/* A client that fails in a loop must not fill the disk. */
static bool has_room(void)
{
    static _Atomic time_t period_start;
    static atomic_uint count;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (now.tv_sec - period_start >= PERIOD) {
        period_start = now.tv_sec;
        count = 0;
    }
    unsigned number = ++count;
    if (number == BURST + 1)
        fprintf(stderr, "%s: past %d lines in %d s; leaving out the rest\n",
                program_invocation_short_name, BURST, PERIOD);
    return number <= BURST;
}

void log_line(const char *format, ...)
{
    if (!has_room())
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    utf8_make_printable(line);
    if (preparation)
        preparation();
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, line);
}
