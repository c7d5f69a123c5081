/* `interact.setting`, with which a script declares a setting or reads one. */
#pragma once

#include <lua.h>

int api_setting(lua_State *lua);
