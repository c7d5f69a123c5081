#include "costs.h"

#include "alloc.h"
#include "budget.h"
#include "pattern_cost.h"

enum {
    BYTES_PER_INSTRUCTION = 16,
    MATCH_STEPS_PER_INSTRUCTION = 4,
    COROUTINE_COST = 250, /* each starts with a full interval before its first hook */
};

static double string_length(lua_State *lua, int index)
{
    size_t length;
    luaL_checklstring(lua, index, &length);
    return (double)length;
}

/* With __len, the length that is paid for need not be the one that the call then sees. */
static double table_length(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1,
                  "the table library takes no table with __len");
    return (double)lua_rawlen(lua, 1);
}

/* Counts the elements between two positions, which are the argument at `first` and the next one. */
static double table_span(lua_State *lua, int first)
{
    double length = table_length(lua);
    double last = luaL_optnumber(lua, first + 1, length);
    return last - luaL_optnumber(lua, first, 1) + 1;
}

static double cost_of_scan(lua_State *lua)
{
    return string_length(lua, 1) / BYTES_PER_INSTRUCTION;
}

static double cost_of_rep(lua_State *lua)
{
    double count = luaL_checknumber(lua, 2);
    double separator = 0;
    if (!lua_isnoneornil(lua, 3))
        separator = string_length(lua, 3);
    if (count > 0 && count * (string_length(lua, 1) + separator) - separator > MAX_LUA_STRING)
        luaL_error(lua, "a string is longer than the limit of 64 KiB");
    return count;
}

static double cost_of_match(lua_State *lua)
{
    double most_steps = (budget_left(lua) + 1) * MATCH_STEPS_PER_INSTRUCTION;
    size_t length;
    size_t pattern_length;
    const char *subject = luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length);
    double steps = pattern_cost(subject, length, pattern, pattern_length, most_steps);
    return steps / MATCH_STEPS_PER_INSTRUCTION;
}

static double cost_of_find(lua_State *lua)
{
    bool plain = lua_toboolean(lua, 4);
    if (!plain)
        return cost_of_match(lua);
    return cost_of_scan(lua) * (1 + string_length(lua, 2) / BYTES_PER_INSTRUCTION);
}

static double cost_of_gsub(lua_State *lua)
{
    double replacement = 0;
    if (lua_type(lua, 3) == LUA_TSTRING)
        replacement = string_length(lua, 3);
    return cost_of_match(lua) + cost_of_scan(lua) * replacement;
}

static double cost_of_insert(lua_State *lua)
{
    if (lua_gettop(lua) <= 2)
        return 0;
    return table_length(lua) - luaL_checknumber(lua, 2);
}

static double cost_of_remove(lua_State *lua)
{
    if (lua_isnoneornil(lua, 2))
        return 0;
    return table_length(lua) - luaL_checknumber(lua, 2);
}

/* Comparing two strings walks them, and stops at every NUL on the way. */
static double cost_of_sort(lua_State *lua)
{
    double length = table_length(lua);
    budget_charge(lua, length);
    double longest = 0;
    for (lua_Integer i = 1; i <= (lua_Integer)length; i++) {
        if (lua_geti(lua, 1, i) == LUA_TSTRING)
            longest = fmax(longest, (double)lua_rawlen(lua, -1));
        lua_pop(lua, 1);
    }
    return length * log2(length + 1) * (1 + longest / BYTES_PER_INSTRUCTION);
}

static double cost_of_move(lua_State *lua)
{
    /* Near the ends of the integers, a double loses the last ten bits. */
    double first = luaL_checknumber(lua, 2);
    return luaL_checknumber(lua, 3) - first + fabs(first) * 0x1p-52;
}

static double cost_of_concat(lua_State *lua)
{
    return table_span(lua, 3);
}

static double cost_of_unpack(lua_State *lua)
{
    return table_span(lua, 2);
}

static double cost_of_coroutine(lua_State *lua)
{
    return COROUTINE_COST;
}

/*
 * Any charge makes the budget look at the clock if memory has just run out, which takes long. So a
 * script cannot keep catching that error.
 */
static double cost_of_catching(lua_State *lua)
{
    return 1;
}

static const struct cost {
    const char *library;
    const char *function;
    double (*estimate)(lua_State *lua);
} costs[] = {
    {"string", "byte", cost_of_scan},         {"string", "find", cost_of_find},
    {"string", "format", cost_of_scan},       {"string", "gmatch", cost_of_match},
    {"string", "gsub", cost_of_gsub},         {"string", "lower", cost_of_scan},
    {"string", "match", cost_of_match},       {"string", "rep", cost_of_rep},
    {"string", "reverse", cost_of_scan},      {"string", "upper", cost_of_scan},
    {"utf8", "codepoint", cost_of_scan},      {"utf8", "len", cost_of_scan},
    {"utf8", "offset", cost_of_scan},         {"table", "concat", cost_of_concat},
    {"table", "insert", cost_of_insert},      {"table", "move", cost_of_move},
    {"table", "remove", cost_of_remove},      {"table", "sort", cost_of_sort},
    {"table", "unpack", cost_of_unpack},      {"coroutine", "create", cost_of_coroutine},
    {"coroutine", "wrap", cost_of_coroutine}, {"coroutine", "resume", cost_of_catching},
    {"_G", "pcall", cost_of_catching},        {"_G", "xpcall", cost_of_catching},
};

static int pay_and_call(lua_State *lua)
{
    const struct cost *cost = lua_touserdata(lua, lua_upvalueindex(1));
    budget_charge(lua, cost->estimate(lua));
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

void costs_install(lua_State *lua)
{
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        lua_getglobal(lua, costs[i].library);
        lua_pushlightuserdata(lua, (void *)&costs[i]);
        lua_getfield(lua, -2, costs[i].function);
        lua_pushcclosure(lua, pay_and_call, 2);
        lua_setfield(lua, -2, costs[i].function);
        lua_pop(lua, 1);
    }
}
