/*
 * An optional part of the daemon, such as XR, can add functions to the Lua table `interact`,
 * through the `more_functions` of a script's context. Such a function may ask this of its script.
 */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

/* True until the script's `startup` has returned. */
bool script_is_starting(lua_State *lua);

/* Takes that many instructions off the script's budget. It raises a Lua error if that runs out. */
void script_charge(lua_State *lua, double instructions);

/*
 * Returns the `data` of the script's context, which is its player. That is NULL when a check of the
 * user's files runs the script only to learn of its actions and settings.
 */
void *script_data(lua_State *lua);
