#include "script_extension.h"

#include "budget.h"

bool script_is_starting(lua_State *lua)
{
    return script_of(lua)->starting;
}

void script_charge(lua_State *lua, double instructions)
{
    budget_charge(lua, instructions);
}

void *script_data(lua_State *lua)
{
    return script_of(lua)->context.data;
}
