#include "loop.h"

#include <stdlib.h>
#include <sys/timerfd.h>

/* A timer descriptor, because libuv's timers count whole milliseconds and drift. */
void host_schedule_tick(struct host *host, nanoseconds now)
{
    nanoseconds deadline = service_next_tick(&host->service);
    if (host->pacing.deadline < deadline)
        deadline = host->pacing.deadline;
    if (deadline == host->tick_deadline)
        return;
    if (host->tick_deadline == TICK_HAS_RUNG && deadline <= now)
        return;
    struct itimerspec timer = {0};
    if (deadline != NEVER) {
        timer.it_value.tv_sec = deadline / SECOND;
        timer.it_value.tv_nsec = deadline % SECOND;
    }
    timerfd_settime(host->tick_fd, TFD_TIMER_ABSTIME, &timer, NULL);
    host->tick_deadline = deadline;
}

void host_free_handle(uv_handle_t *handle)
{
    free(handle->data);
}
