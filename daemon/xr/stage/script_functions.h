/* `interact.interactor` and `interact.locomotion`, which XR adds to the API of scripts. */
#pragma once

#include "script_extension.h"

extern const luaL_Reg xr_script_functions[];
