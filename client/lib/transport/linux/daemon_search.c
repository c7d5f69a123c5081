#include "daemon_search.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char DAEMON[] = "interactd";

/* Looks in a folder that is given relative to a file, which may be NULL. */
static bool find_near(const char *file, const char *folder, int mode, char out_path[PATH_MAX])
{
    if (!file)
        return false;
    const char *slash = strrchr(file, '/');
    if (!slash)
        return false;
    int length =
        snprintf(out_path, PATH_MAX, "%.*s/%s%s", (int)(slash - file), file, folder, DAEMON);
    return length < PATH_MAX && access(out_path, mode) == 0;
}

bool daemon_search(int mode, char out_path[PATH_MAX])
{
    char program[PATH_MAX] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    if (length > 0 && find_near(program, "", mode, out_path))
        return true;

    static const char *const folders[] = {"", (INTERACT_LIB_TO_BIN "/"), "../bin/"};
    Dl_info library = {0};
    dladdr(DAEMON, &library);
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++) {
        if (find_near(library.dli_fname, folders[i], mode, out_path))
            return true;
    }
    return false;
}
