/*
 * `interact.user`: the lines of the player's files, as Lua tables. It is made when the script first
 * takes it, since only such a script has to start afresh for a key that nobody has declared.
 */
#pragma once

#include <lua.h>

/* Gives the table on top of the stack the field `user`. */
void user_table_offer(lua_State *lua);

void user_table_push(lua_State *lua);

/* Call when a setting has been declared, so that its typed value replaces the line's. */
void user_table_forget(lua_State *lua, const char *name);
