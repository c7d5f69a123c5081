#include "installation.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "text.h"

#define DAEMON "interactd"

char *installation_expected_path(const char *program)
{
    char self[PATH_MAX] = "";
    /* Without /proc, nothing is found. The current folder must not take the place of ours. */
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return format_text("/proc/self/exe/%s", program);
    return format_text("%s/%s", dirname(self), program);
}

char *installation_find_program(const char *program)
{
    char *path = installation_expected_path(program);
    char *real = realpath(path, NULL);
    free(path);
    return real;
}

char *installation_find_daemon(void)
{
    return installation_find_program(DAEMON);
}

bool installation_is_system_wide(const char *daemon)
{
    return strcmp(daemon, "/usr/bin/" DAEMON) == 0 || strcmp(daemon, "/usr/local/bin/" DAEMON) == 0;
}
