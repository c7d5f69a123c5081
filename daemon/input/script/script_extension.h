/*
 * A stage can add functions to `interact`, through the `more_functions` of a script's context. This
 * is what such a function may ask of the script that has called it.
 */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

/* True until the script's `startup` has returned. */
bool script_is_starting(lua_State *lua);

/* Counts work as so many instructions. Past the script's budget, it raises an error. */
void script_charge(lua_State *lua, double instructions);

/* Returns the `data` of the script's context. It is NULL if only the declarations are wanted. */
void *script_data(lua_State *lua);
