/* Reads the name by which a description refers to an axis or a button of the hardware. */
#pragma once

#include "device_description.h"
#include "failure.h"

/* Takes a raw joystick's name, such as "axis/2", or the kernel's, such as "ABS_Z", in any case. */
bool source_parse(const char *text, struct described_source *out_source, struct failure *failure);
