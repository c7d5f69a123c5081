#include "text_console.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* `login` tells logind of a session before it lets the user open the console. That shows text. */
static bool shows_graphics(unsigned number)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%u", number);
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    int mode = KD_TEXT;
    ioctl(fd, KDGETMODE, &mode);
    close(fd);
    return mode == KD_GRAPHICS;
}

dev_t text_console_find(unsigned number)
{
    if (number == 0 || shows_graphics(number))
        return 0;
    return makedev(TTY_MAJOR, number);
}
