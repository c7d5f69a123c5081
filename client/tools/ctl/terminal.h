/*
 * Mutes a terminal while a command listens to the keyboard. Otherwise the keys that the user
 * presses would show there, and then reach the shell.
 */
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
