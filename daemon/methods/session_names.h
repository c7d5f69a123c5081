/*
 * What the protocol calls a session's mode of assignment and its clock. Both lists end with NULL.
 */
#pragma once

extern const char *const assign_names[]; /* indexed by enum assign_mode */
extern const char *const clock_names[];  /* indexed by whether the clock is manual */
