/* Gives a script the current values of settings, for `interact.setting` and `interact.user`. */
#pragma once

#include "script_state.h"

void setting_push_value(lua_State *lua, const struct setting *setting,
                        const struct setting_value *value);

/* Pushes the value of a setting that the script has declared. Returns false if there is none. */
bool setting_push_declared(lua_State *lua, const char *name);

/*
 * Returns one of the service's settings. If the script is still starting, it notes that the script
 * must start afresh when that setting changes.
 */
const struct setting_value *setting_take_service(lua_State *lua, enum service_setting setting);
