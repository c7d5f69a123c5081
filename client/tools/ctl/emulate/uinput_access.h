/* What to tell a user who cannot make virtual pads. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define UINPUT_NODE "/dev/uinput"

/* Tells the user how to get that access, unless they have it. */
void uinput_suggest_fix(void);

/* Appends the doctor's finding. */
void examine_uinput(json_t *findings);
