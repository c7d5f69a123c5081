/*
 * The joints of a tracked hand, as the grasp methods take them. These functions print their own
 * errors.
 */
#pragma once

#include <jansson.h>

#include "arguments.h"

/*
 * Returns a list of a recording's frames up to that time, thinned out if there are many; or NULL.
 * A hand that is NULL becomes the first that the recording has.
 */
json_t *hand_frames_recorded(const char *path, const char **hand, double until);

/* Waits for the hand, and then for Enter or --seconds. Returns one frame, or NULL. */
json_t *hand_frame_live(const struct arguments *arguments, const char *hand);
