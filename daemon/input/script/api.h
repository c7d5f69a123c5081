/* The `interact` table, with which a script declares actions and reads and writes paths. */
#pragma once

#include "script_state.h"

/* Sets the globals `interact` and `print`, and leaves the first on the stack. */
void api_open(lua_State *lua);

int api_get(lua_State *lua);
int api_sleep(lua_State *lua);

/* These read the arguments of a call, and raise an error for a bad one. */
enum value_type api_check_action_type(lua_State *lua, int index);
path_id api_check_path(lua_State *lua, struct path_tree *tree); /* the first */

/* From the second on. Those past what the type needs are ignored, so a filter may return more. */
union value api_check_value(lua_State *lua, enum value_type type);
