#include "ordered_pairs.h"

#include <stdlib.h>

#include "budget.h"

struct key {
    int type;
    double number;
    const char *text;
    lua_Integer place; /* in the list of keys as Lua gave them */
};

/* The upvalues of the iterator, and their places on the stack while it is made. */
enum {
    TABLE = 1,
    KEYS,
    ORDER,
    POSITION,
};

static int compare_keys(const void *left, const void *right)
{
    const struct key *a = left;
    const struct key *b = right;
    if (a->type != b->type)
        return a->type - b->type;
    if (a->type == LUA_TSTRING)
        return strcmp(a->text, b->text);
    return (a->number > b->number) - (a->number < b->number);
}

static int next_in_order(lua_State *lua)
{
    const struct key *order = lua_touserdata(lua, lua_upvalueindex(ORDER));
    lua_Integer count = (lua_Integer)lua_rawlen(lua, lua_upvalueindex(KEYS));
    for (lua_Integer i = lua_tointeger(lua, lua_upvalueindex(POSITION)); i < count; i++) {
        lua_pushinteger(lua, i + 1);
        lua_replace(lua, lua_upvalueindex(POSITION));
        lua_rawgeti(lua, lua_upvalueindex(KEYS), order[i].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(TABLE)) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 0;
}

/* Takes the key on top of the stack. */
static struct key read_key(lua_State *lua, lua_Integer place)
{
    struct key key = {.type = lua_type(lua, -1), .place = place};
    if (key.type == LUA_TSTRING)
        key.text = lua_tostring(lua, -1);
    else if (key.type == LUA_TNUMBER)
        key.number = lua_tonumber(lua, -1);
    else
        key.number = lua_toboolean(lua, -1);
    return key;
}

int ordered_pairs(lua_State *lua)
{
    if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
        return lua_tocfunction(lua, lua_upvalueindex(1))(lua);

    lua_settop(lua, TABLE);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, KEYS, ++count);
    }
    budget_charge(lua, (double)count);

    struct key *order = lua_newuserdatauv(lua, (size_t)count * sizeof *order, 0);
    for (lua_Integer place = 1; place <= count; place++) {
        lua_rawgeti(lua, KEYS, place);
        order[place - 1] = read_key(lua, place);
        lua_pop(lua, 1);
    }
    qsort(order, (size_t)count, sizeof *order, compare_keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_in_order, POSITION);
    return 1;
}
