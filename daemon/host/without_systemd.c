/* What a build without libsystemd has for supervisor.h, watchdog.h and login.h. */
#include "login.h"
#include "supervisor.h"
#include "watchdog.h"

int supervisor_take_socket(void)
{
    return -1;
}

void supervisor_tell(const char *state)
{
}

struct watchdog *watchdog_create(uv_loop_t *loop)
{
    return NULL;
}

void watchdog_destroy(struct watchdog *watchdog)
{
}

struct login *login_create(struct host *host)
{
    return NULL;
}

void login_retry(struct login *login)
{
}

void login_destroy(struct login *login)
{
}
