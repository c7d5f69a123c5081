/* Works out a calibration from how far each axis has travelled. */
#pragma once

#include <jansson.h>

/* `travels` maps each axis to where it was first, and its lowest and highest positions. */
void travels_note(json_t *travels, const char *input, double position);

/* Returns the settings for device.configure, for those axes that have moved far enough. */
json_t *travels_to_ranges(json_t *travels);
