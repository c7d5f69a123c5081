#include <windows.h>

#include "this_process.h"

enum {
    FILETIME_UNIT = 100 /* nanoseconds */
};

pid_t process_id(void)
{
    return (pid_t)GetCurrentProcessId();
}

static nanoseconds to_nanoseconds(FILETIME time)
{
    return ((nanoseconds)time.dwHighDateTime << 32 | time.dwLowDateTime) * FILETIME_UNIT;
}

nanoseconds process_thread_time(void)
{
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    return to_nanoseconds(kernel) + to_nanoseconds(user);
}
