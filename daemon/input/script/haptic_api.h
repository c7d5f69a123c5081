/*
 * `interact.haptic` and `interact.stop_haptic`, with which a script plays effects for its player.
 */
#pragma once

#include <lua.h>

int api_haptic(lua_State *lua);
int api_stop_haptic(lua_State *lua);
