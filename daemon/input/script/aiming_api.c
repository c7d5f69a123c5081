#include "aiming_api.h"

#include "budget.h"
#include "flick.h"
#include "gyro.h"

enum {
    FILTER_COST = 100, /* instructions */
};

static struct triple check_triple(lua_State *lua, int first)
{
    return (struct triple){luaL_checknumber(lua, first), luaL_checknumber(lua, first + 1),
                           luaL_checknumber(lua, first + 2)};
}

/* Each filter has its state as its upvalue. */
static int step_gyro(lua_State *lua)
{
    budget_charge(lua, FILTER_COST);
    const struct script *script = script_of(lua);
    struct gyro *gyro = lua_touserdata(lua, lua_upvalueindex(1));
    double dt = luaL_checknumber(lua, 4);
    struct motion_reading reading = {check_triple(lua, 1), check_triple(lua, 5)};
    if (script->interrupted)
        gyro_interrupt(gyro);
    struct turning turning = gyro_step(gyro, script->context.values, reading, dt);
    lua_pushnumber(lua, turning.degrees[0]);
    lua_pushnumber(lua, turning.degrees[1]);
    return 2;
}

static int step_flick(lua_State *lua)
{
    budget_charge(lua, FILTER_COST);
    struct flick *flick = lua_touserdata(lua, lua_upvalueindex(1));
    double stick[2] = {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)};
    double dt = luaL_checknumber(lua, 3);
    if (script_of(lua)->interrupted)
        *flick = (struct flick){0};
    lua_pushnumber(lua, flick_step(flick, stick, luaL_checknumber(lua, 4), dt));
    return 1;
}

static int push_filter(lua_State *lua, lua_CFunction step, size_t size)
{
    budget_charge(lua, FILTER_COST);
    memset(lua_newuserdatauv(lua, size, 0), 0, size);
    lua_pushcclosure(lua, step, 1);
    return 1;
}

static int create_gyro(lua_State *lua)
{
    return push_filter(lua, step_gyro, sizeof(struct gyro));
}

static int create_flick(lua_State *lua)
{
    return push_filter(lua, step_flick, sizeof(struct flick));
}

static int flick_time(lua_State *lua)
{
    lua_pushnumber(lua, script_of(lua)->context.values->service[SETTING_FLICK_TIME].number);
    return 1;
}

/* A script that has declared a setting of that name applies it itself. */
static bool is_inverted_by_setting(const struct script_context *context, size_t axis)
{
    enum service_setting setting = gyro_inversion(axis);
    return context->values->service[setting].number != 0 &&
           !declared_settings_find(&context->settings->declared, service_settings[setting].name);
}

static int signs(lua_State *lua)
{
    budget_charge(lua, FILTER_COST);
    const struct script *script = script_of(lua);
    const struct script_context *context = &script->context;
    const struct action *action = NULL;
    if (!script->starting && context->sign_on_pad)
        action = action_list_find_exact(context->actions, luaL_checkstring(lua, 1));
    for (size_t axis = 0; axis < 2; axis++) {
        double sign = 1;
        if (action)
            sign = context->sign_on_pad(context->data, action, axis);
        if (is_inverted_by_setting(context, axis))
            sign = -sign;
        lua_pushnumber(lua, sign);
    }
    return 2;
}

void aiming_api_push(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"gyro", create_gyro},
        {"flick", create_flick},
        {"flick_time", flick_time},
        {"signs", signs},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
}
