/*
 * Lua's hook counts instructions, and a call of its library is one of them however long it runs. So
 * the calls whose work depends on their arguments are charged for it in advance.
 */
#pragma once

#include <lua.h>

/* Wraps those functions of the library, which must be open. */
void costs_install(lua_State *lua);
