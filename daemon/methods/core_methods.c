#include "core_methods.h"

#include "method_tables.h"

/* Devices come first, since device.set is by far the most frequent call. */
const struct method *const core_methods[] = {
    device_methods,     session_methods, status_methods,          path_methods,
    binding_methods,    capture_methods, profile_methods,         settings_methods,
    assignment_methods, haptic_methods,  output_methods,          input_methods,
    focus_methods,      ping_methods,    device_settings_methods, emulation_methods,
    game_methods,       sharing_methods, mapping_methods,         NULL,
};
