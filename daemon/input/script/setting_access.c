#include "setting_access.h"

void setting_push_value(lua_State *lua, const struct setting *setting,
                        const struct setting_value *value)
{
    if (!value->is_set)
        lua_pushnil(lua);
    else if (setting->type == SETTING_BOOLEAN)
        lua_pushboolean(lua, value->number != 0);
    else if (setting->type == SETTING_INTEGER)
        lua_pushinteger(lua, (lua_Integer)value->number);
    else if (setting->type == SETTING_NUMBER)
        lua_pushnumber(lua, value->number);
    else
        lua_pushstring(lua, value->text);
}

bool setting_push_declared(lua_State *lua, const char *name)
{
    const struct script_context *context = &script_of(lua)->context;
    const struct declared_settings *declared = &context->settings->declared;
    size_t index = setting_find(declared->rows, declared->count, name);
    if (index == declared->count)
        return false;
    setting_push_value(lua, &declared->rows[index], &context->values->declared[index]);
    return true;
}

const struct setting_value *setting_take_service(lua_State *lua, enum service_setting setting)
{
    const struct script *script = script_of(lua);
    if (script->starting)
        script->context.settings->read_at_start[setting] = true;
    return &script->context.values->service[setting];
}
