/*
 * What differs in the `interact` table of a player's own script. Such a script declares nothing,
 * may name actions that the game lacks, and sets nothing but actions.
 */
#pragma once

#include "script_state.h"

/* Changes the table on top of the stack, which has the functions of a game's script. */
void own_api_install(lua_State *lua);

/* Gives each action that the current poll has set the value that it had before. */
void own_api_take_back(struct script *script);
