#include "terminal.h"

struct muted_terminal terminal_mute(int fd)
{
    struct muted_terminal terminal = {.fd = fd};
    if (tcgetattr(fd, &terminal.before) != 0)
        return (struct muted_terminal){.fd = -1};
    struct termios quiet = terminal.before;
    quiet.c_lflag &= ~(tcflag_t)ECHO;
    tcsetattr(fd, TCSANOW, &quiet);
    return terminal;
}

void terminal_unmute(const struct muted_terminal *terminal)
{
    if (terminal->fd >= 0)
        tcsetattr(terminal->fd, TCSAFLUSH, &terminal->before);
}
