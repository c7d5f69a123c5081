/* What a build without libsystemd has for login.h. */
#include "login.h"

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
