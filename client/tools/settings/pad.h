/* Turns what any gamepad does into the commands that work the window. */
#pragma once

#include "data.h"

enum command {
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_PRESS,
    COMMAND_BACK,
    COMMAND_CLEAR,
    COMMAND_UNDO,
    COMMAND_PREVIOUS_PAGE,
    COMMAND_NEXT_PAGE,
    COMMAND_LONG_BACK, /* its button has been held for a second */
};

static inline bool command_is_direction(enum command command)
{
    return command <= COMMAND_RIGHT;
}

/* Returns false if the command is ignored; one that is held then does not repeat. */
typedef bool command_function(enum command command, bool by_stick);

void pad_start(command_function *obey);
void pad_hear(const json_t *line);

/* Forgets what is held. */
void pad_release_all(void);

/* Returns the item of input.list for the command's button on the pad in use; NULL without a pad. */
const json_t *pad_button(enum command command);
