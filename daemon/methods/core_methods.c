#include "core_methods.h"

#include "method_tables.h"

_Static_assert((int)CALL_MAX_PLAYERS == (int)MAX_PLAYERS,
               "the declared limit must be the real one");
_Static_assert((int)CALL_MAX_ACTIONS == (int)MAX_ACTIONS,
               "the declared limit must be the real one");
_Static_assert((int)CALL_MAX_WATCHES == (int)MAX_WATCHES,
               "the declared limit must be the real one");
_Static_assert((int)CALL_MAX_OUTPUTS == (int)MAX_OUTPUTS,
               "the declared limit must be the real one");
_Static_assert((int)CALL_MAX_PULSES == (int)MAX_PULSES, "the declared limit must be the real one");

/* Devices come first, since device.set is by far the most frequent call. */
const struct method *const core_methods[] = {
    device_methods,     session_methods, status_methods,          path_methods,
    binding_methods,    capture_methods, profile_methods,         settings_methods,
    assignment_methods, haptic_methods,  output_methods,          input_methods,
    focus_methods,      ping_methods,    device_settings_methods, NULL,
};
