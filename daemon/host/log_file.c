#include "log_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "files.h"
#include "log.h"

#define NAME "interact/interactd.log"

enum {
    MAX_SIZE = 1 << 20, /* bytes; then the file takes the place of the one before */
};

static char path[PATH_MAX];
static char old_path[PATH_MAX + sizeof ".old"];

static bool find_path(void)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/')
        return snprintf(path, sizeof path, "%s/" NAME, state) < PATH_MAX;
    if (home && home[0] == '/')
        return snprintf(path, sizeof path, "%s/.local/state/" NAME, home) < PATH_MAX;
    return false;
}

/* Returns false with errno set on failure. */
static bool open_file(void)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size >= MAX_SIZE)
        rename(path, old_path);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    if (fd != STDERR_FILENO) {
        dup2(fd, STDERR_FILENO);
        close(fd);
    }
    return true;
}

/* The file is opened anew for each line, since it may be full, or the user may have removed it. */
static void begin_line(void)
{
    time_t now = time(NULL);
    struct tm local;
    char stamp[32] = "";
    if (localtime_r(&now, &local))
        strftime(stamp, sizeof stamp, "%F %T ", &local);
    open_file();
    fputs(stamp, stderr);
}

void log_file_start(void)
{
    if (!find_path()) {
        log_line("there is no folder for the log: set HOME or XDG_STATE_HOME");
        return;
    }
    snprintf(old_path, sizeof old_path, "%s.old", path);
    files_make_parents(path);
    if (!open_file()) {
        log_line("cannot open %s: %s", path, strerror(errno));
        return;
    }
    log_set_preparation(begin_line);
}
