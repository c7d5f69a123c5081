#include "call.h"

extern const struct method device_methods[];
extern const struct method session_methods[];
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
extern const struct method ping_methods[];
extern const struct method device_settings_methods[];
const struct method *const core_methods[] = {
    device_methods,  session_methods,  path_methods,       binding_methods,         capture_methods,
    profile_methods, settings_methods, assignment_methods, haptic_methods,          output_methods,
    input_methods,   focus_methods,    ping_methods,       device_settings_methods, NULL};
