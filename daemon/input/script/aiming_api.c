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

struct flick_filter {
    struct flick flick;
    bool has_own_time; /* or else it takes the player's */
    double seconds;
};

static int step_flick(lua_State *lua)
{
    budget_charge(lua, FILTER_COST);
    const struct script *script = script_of(lua);
    struct flick_filter *filter = lua_touserdata(lua, lua_upvalueindex(1));
    double stick[2] = {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)};
    double dt = luaL_checknumber(lua, 3);
    if (script->interrupted)
        filter->flick = (struct flick){0};

    const struct setting_value *settings = script->context.values->service;
    double seconds = settings[SETTING_FLICK_TIME].number;
    if (filter->has_own_time)
        seconds = filter->seconds;
    seconds *= settings[SETTING_TIMING].number;
    lua_pushnumber(lua, flick_step(&filter->flick, stick, seconds, dt));
    return 1;
}

/* Returns the filter's state, which is all zeros. */
static void *push_filter(lua_State *lua, lua_CFunction step, size_t size)
{
    budget_charge(lua, FILTER_COST);
    void *state = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    lua_pushcclosure(lua, step, 1);
    return state;
}

static int create_gyro(lua_State *lua)
{
    push_filter(lua, step_gyro, sizeof(struct gyro));
    return 1;
}

static int create_flick(lua_State *lua)
{
    bool has_own_time = lua_toboolean(lua, 1);
    double seconds = lua_tonumber(lua, 1);
    if (has_own_time && (lua_type(lua, 1) != LUA_TNUMBER || seconds < 0))
        return luaL_error(lua, "a filter's time must be a number of seconds");
    struct flick_filter *filter = push_filter(lua, step_flick, sizeof *filter);
    filter->has_own_time = has_own_time;
    filter->seconds = seconds;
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
        {"signs", signs},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
}
