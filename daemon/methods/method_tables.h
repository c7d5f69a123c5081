/* The table of each file of handlers. Each ends with an empty row. */
#pragma once

#include "call.h"

extern const struct method device_methods[];
extern const struct method session_methods[];
extern const struct method status_methods[];
extern const struct method path_methods[];
extern const struct method binding_methods[];
extern const struct method capture_methods[];
extern const struct method profile_methods[];
extern const struct method settings_methods[];
extern const struct method assignment_methods[];
extern const struct method haptic_methods[];
extern const struct method output_methods[];
extern const struct method input_methods[];
extern const struct method focus_methods[];
extern const struct method emulation_methods[];
extern const struct method game_methods[];
extern const struct method ping_methods[];
extern const struct method device_settings_methods[];
extern const struct method sharing_methods[];
extern const struct method mapping_methods[];
