#include "haptic_api.h"

#include "budget.h"

enum {
    PULSE_COST = 100, /* instructions */
};

/* Takes the key and the value on top of the stack. */
static void read_field(lua_State *lua, struct pulse *pulse)
{
    struct failure failure;
    const char *field = string_or_empty(lua, -2);
    const char *text = NULL;
    double number = NAN;
    if (lua_type(lua, -1) == LUA_TSTRING)
        text = lua_tostring(lua, -1);
    else if (lua_type(lua, -1) == LUA_TNUMBER)
        number = lua_tonumber(lua, -1);
    if (!pulse_set(pulse, field, text, number, &failure))
        luaL_error(lua, "%s", failure.message);
}

static void read_sequence(lua_State *lua, struct effect *effect)
{
    int sequence = lua_gettop(lua);
    lua_Integer count = 0;
    if (lua_istable(lua, sequence))
        count = (lua_Integer)lua_rawlen(lua, sequence);
    /* The first turn runs even if there is no list, and raises the error. */
    for (lua_Integer i = 1; i == 1 || i <= count; i++) {
        struct failure failure;
        struct pulse *pulse = effect_add_step(effect, &failure);
        if (!pulse)
            luaL_error(lua, "%s", failure.message);
        if (count == 0 || lua_rawgeti(lua, sequence, i) != LUA_TTABLE)
            luaL_error(lua, "\"sequence\" is a list of tables, each the parameters of a pulse");
        for (lua_pushnil(lua); lua_next(lua, sequence + 1); lua_pop(lua, 1))
            read_field(lua, pulse);
        lua_pop(lua, 1);
    }
}

int api_haptic(lua_State *lua)
{
    const struct script_context *context = &script_of(lua)->context;
    luaL_checktype(lua, 1, LUA_TTABLE);
    budget_charge(lua, PULSE_COST);
    struct effect effect = {0};
    const char *pattern = NULL;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = string_or_empty(lua, -2);
        if (strcmp(key, "sequence") == 0)
            read_sequence(lua, &effect);
        else if (strcmp(key, "pattern") == 0 && lua_type(lua, -1) == LUA_TSTRING)
            pattern = lua_tostring(lua, -1);
        else if (strcmp(key, "pattern") == 0)
            luaL_error(lua, "\"pattern\" must be a string");
        else if (strcmp(key, "player") != 0)
            read_field(lua, &effect.whole);
        else if (lua_tointeger(lua, -1) != context->player)
            luaL_error(lua, "a script plays haptics only for its own player");
    }

    struct failure failure;
    if (pattern && !patterns_fill(context->patterns, pattern, &effect, &failure))
        return luaL_error(lua, "%s", failure.message);
    if (!effect_complete(&effect, &failure))
        return luaL_error(lua, "%s", failure.message);
    budget_charge(lua, PULSE_COST * (double)effect.step_count);
    lua_pushinteger(lua, context->play(context->data, &effect));
    return 1;
}

int api_stop_haptic(lua_State *lua)
{
    const struct script_context *context = &script_of(lua)->context;
    budget_charge(lua, PULSE_COST);
    context->stop(context->data, luaL_optinteger(lua, 1, 0));
    return 0;
}
