/* The tables of declarations, one in each file. Each ends with an empty row. */
#pragma once

#include <stdint.h>

#include "declaration.h"

extern const struct method_declaration device_calls[];
extern const struct method_declaration session_calls[];
extern const struct method_declaration focus_calls[];
extern const struct method_declaration haptic_calls[];
extern const struct method_declaration settings_calls[];
extern const struct method_declaration game_calls[];
extern const struct method_declaration interaction_calls[];
extern const struct method_declaration scene_calls[];
extern const struct method_declaration grasp_calls[];
