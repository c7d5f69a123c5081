/* Windows has no service, and nothing for a game to wait on. */
#include "transport/system.h"

#include <math.h>
#include <windows.h>

#include "errors.h"

static const double LONGEST_WAIT = 60; /* seconds */

double system_now(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void system_wait(int fd, bool wants_room, double seconds)
{
    Sleep((DWORD)ceil(fmin(seconds, LONGEST_WAIT) * 1000));
}

bool waker_init(struct waker *waker, interact_error **out_error)
{
    *waker = (struct waker){.fd = -1, .flag = -1, .timer = -1};
    return true;
}

void waker_finish(struct waker *waker)
{
}

bool waker_watch(const struct waker *waker, int fd, interact_error **out_error)
{
    return error_set(out_error, "system", "descriptors cannot be watched on Windows");
}

void waker_want_room(const struct waker *waker, int fd, bool wants_room)
{
}

void waker_unwatch(const struct waker *waker, int fd)
{
}

void waker_set_flag(const struct waker *waker, bool is_set)
{
}

void waker_set_time(const struct waker *waker, double time)
{
}

void system_locate_service(struct service_address *out_address, const char *given)
{
    *out_address = (struct service_address){.problem = "there is no service on Windows"};
}

struct channel *system_connect(const struct service_address *address, bool *out_is_absent,
                               interact_error **out_error)
{
    *out_is_absent = true;
    error_set(out_error, "no_service", "%s", address->problem);
    return NULL;
}

struct channel *system_adopt(int fd, interact_error **out_error)
{
    error_set(out_error, "system", "cannot use descriptor %d: there is no service on Windows", fd);
    return NULL;
}
