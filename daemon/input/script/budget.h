/*
 * Limits the instructions, CPU time and memory that a script may use, so that no game's script can
 * hold up the daemon.
 */
#pragma once

#include "script_state.h"

/* Lua's allocator. Its data is the script's budget. */
void *budget_allocate(void *data, void *block, size_t old_size, size_t size);

/* Call before each call into the script. */
void budget_begin(struct script *script, const struct allowance *allowance);

/* Returns how many instructions the current call may still run. */
double budget_left(lua_State *lua);

/*
 * Counts work that Lua's hook cannot see as so many instructions. Past a limit it raises an error,
 * which the script cannot get past with pcall().
 */
void budget_charge(lua_State *lua, double instructions);
