/* What a build without libsystemd has for supervisor.h. */
#include "supervisor.h"

int supervisor_take_socket(void)
{
    return -1;
}

void supervisor_tell(const char *state)
{
}

uint64_t supervisor_watchdog_microseconds(void)
{
    return 0;
}
