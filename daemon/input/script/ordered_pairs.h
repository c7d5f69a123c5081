/*
 * A pairs() that goes through the keys in order, for replays. Lua seeds its hashes from addresses
 * and the time, so its own order varies from run to run.
 */
#pragma once

#include <lua.h>

/* Its upvalue is Lua's own pairs(), which serves __pairs. */
int ordered_pairs(lua_State *lua);
