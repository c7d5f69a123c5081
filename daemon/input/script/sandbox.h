/*
 * Opens the part of Lua's library that a script may have. It leaves out whatever reaches the
 * system, and replaces whatever could run outside the script's budget.
 */
#pragma once

#include <lua.h>

void sandbox_open(lua_State *lua);
