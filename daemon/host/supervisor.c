#include "supervisor.h"

#include <stdbool.h>
#include <stddef.h>
#include <systemd/sd-daemon.h>

int supervisor_take_socket(void)
{
    if (sd_listen_fds(true) <= 0)
        return -1;
    if (sd_is_socket_unix(SD_LISTEN_FDS_START, SOCK_STREAM, true, NULL, 0) <= 0)
        return -1;
    return SD_LISTEN_FDS_START;
}

void supervisor_tell(const char *state)
{
    sd_notify(false, state);
}

uint64_t supervisor_watchdog_microseconds(void)
{
    uint64_t microseconds;
    if (sd_watchdog_enabled(false, &microseconds) <= 0)
        return 0;
    return microseconds;
}
