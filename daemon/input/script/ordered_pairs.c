/* A pairs() for replays. Lua seeds its hashes from addresses and the time, so its order varies. */
#include <stdlib.h>

#include "state.h"

struct key {
    int type;
    double number;
    const char *text;
    lua_Integer place; /* in the list of keys as Lua gave them */
};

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

/* Its upvalue is Lua's own pairs(), which serves __pairs. */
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
        int type = lua_rawgeti(lua, KEYS, place);
        order[place - 1] = (struct key){
            .type = type,
            .number = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1),
            .text = type == LUA_TSTRING ? lua_tostring(lua, -1) : NULL,
            .place = place,
        };
        lua_pop(lua, 1);
    }
    qsort(order, (size_t)count, sizeof *order, compare_keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_in_order, POSITION);
    return 1;
}
