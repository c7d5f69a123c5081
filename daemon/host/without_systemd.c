/* What a build without libsystemd has for supervisor.h and login.h. */
#include "login.h"
#include "supervisor.h"

int supervisor_take_socket(void)
{
    return -1;
}

void supervisor_tell(const char *state)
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
