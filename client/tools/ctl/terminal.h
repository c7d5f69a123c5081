/* Keys that are pressed for a command to see also reach its terminal, and then the shell. */
#pragma once

#include <termios.h>

struct muted_terminal {
    int fd; /* -1 if it is no terminal */
    struct termios before;
};

/* Stops the echo. */
struct muted_terminal terminal_mute(int fd);

/* Brings it back, and drops what was typed meanwhile. */
void terminal_unmute(const struct muted_terminal *terminal);
