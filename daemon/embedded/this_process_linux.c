#include <time.h>
#include <unistd.h>

#include "this_process.h"

pid_t process_id(void)
{
    return getpid();
}

nanoseconds process_thread_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}
