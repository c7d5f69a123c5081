#include "state.h"

/* In [settings], what reads as a number or as yes or no is one. Key names such as "1" stay text. */
static void push_value(lua_State *lua, const struct setting *line)
{
    bool typed = strcmp(line->section, "settings") == 0;
    double number;
    bool yes;
    if (typed && setting_to_number(line->value, &number, NULL) &&
        lua_stringtonumber(lua, line->value))
        return;
    if (typed && setting_to_bool(line->value, &yes, NULL))
        lua_pushboolean(lua, yes);
    else
        lua_pushstring(lua, line->value);
}

void user_table_push(lua_State *lua, const struct layers *layers)
{
    lua_newtable(lua);
    int user = lua_gettop(lua);
    luaL_getsubtable(lua, user, "settings");
    lua_pop(lua, 1);
    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct settings *file = layers->files[layer];
        for (size_t i = 0; i < file->count; i++) {
            luaL_getsubtable(lua, user, file->lines[i].section);
            push_value(lua, &file->lines[i]);
            lua_setfield(lua, -2, file->lines[i].key);
            lua_pop(lua, 1);
        }
    }
}
