#include "text_console.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The kernel is asked, since logind takes a desktop that `startx` has started for a text login. */
dev_t text_console_find(unsigned number)
{
    if (number == 0)
        return 0;
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%u", number);
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return 0;
    int mode;
    bool shows_text = ioctl(fd, KDGETMODE, &mode) == 0 && mode == KD_TEXT;
    dev_t console = 0;
    struct stat status;
    if (shows_text && fstat(fd, &status) == 0)
        console = status.st_rdev;
    close(fd);
    return console;
}
