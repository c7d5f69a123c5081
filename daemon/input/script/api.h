/* The `interact` table, with which a script declares actions and reads and writes paths. */
#pragma once

#include <lua.h>

/* Sets the globals `interact` and `print`. */
void api_open(lua_State *lua);
