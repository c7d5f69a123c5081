/* What to tell a user who cannot make virtual pads. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define UINPUT_NODE "/dev/uinput"

/* Takes the error of opening the node. Returns false. */
bool uinput_complain(int error);

/* Appends the doctor's finding. */
void examine_uinput(json_t *findings);
