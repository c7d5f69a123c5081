/* The gyro and the flick stick of the bindings, as filters for the stock module "aiming". */
#pragma once

#include "script_state.h"

/* Pushes a table of functions. scripts/lib/aiming.lua says what each takes and gives. */
void aiming_api_push(lua_State *lua);
