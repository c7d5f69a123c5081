#include "sandbox.h"

#include <lualib.h>

#include "aiming_api.h"
#include "alloc.h"
#include "budget.h"
#include "costs.h"
#include "ordered_pairs.h"
#include "stock.h"

static const char MODULES_KEY[] = "interact.modules";

/* Every name that a script gets from Lua's own library. */
static const struct library {
    const char *name;
    lua_CFunction open;
    const char *allowed;
} libraries[] = {
    {LUA_GNAME, luaopen_base,
     " _G _VERSION assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset "
     "select tonumber tostring type "},
    {LUA_COLIBNAME, luaopen_coroutine,
     " close create isyieldable resume running status wrap yield "},
    {LUA_MATHLIBNAME, luaopen_math,
     " abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf "
     "pi rad random randomseed sin sqrt tan tointeger type ult "},
    {LUA_STRLIBNAME, luaopen_string,
     " byte char find format gmatch gsub len lower match rep reverse sub upper "},
    {LUA_TABLIBNAME, luaopen_table, " concat insert move pack remove sort unpack "},
    {LUA_UTF8LIBNAME, luaopen_utf8, " char charpattern codepoint codes len offset "},
};

/* Names are taken out of the library's own table, which strings also reach by their metatable. */
static void open_library(lua_State *lua, const struct library *library)
{
    luaL_requiref(lua, library->name, library->open, true);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        if (!strstr(library->allowed, lua_pushfstring(lua, " %s ", lua_tostring(lua, -2)))) {
            lua_pushvalue(lua, -3);
            lua_pushnil(lua);
            lua_rawset(lua, -6);
        }
    }
    lua_pop(lua, 1);
}

/* The upvalue is the table that the script gave as __index or __newindex. */
static int follow_link(lua_State *lua)
{
    budget_charge(lua, 1);
    if (lua_gettop(lua) == 2) {
        lua_gettable(lua, lua_upvalueindex(1));
        return 1;
    }
    lua_settable(lua, lua_upvalueindex(1));
    return 0;
}

/* Lua follows a chain of tables where no hook runs, so each link becomes a function that pays. */
static void copy_metamethod(lua_State *lua, const char *name)
{
    lua_pushstring(lua, name);
    int type = lua_rawget(lua, 2);
    if (type != LUA_TNIL && type != LUA_TFUNCTION && strcmp(name, "__call") == 0)
        luaL_error(lua, "__call must be a function");
    if (type == LUA_TTABLE && strstr(name, "index"))
        lua_pushcclosure(lua, follow_link, 1);
    if (type == LUA_TNIL)
        lua_pop(lua, 1);
    else
        lua_setfield(lua, 3, name);
}

/*
 * Finalisers and closers run where the hook does not, and this Lua mishandles weak tables when
 * memory runs out. The object gets a private copy of the metamethods, so none can be added later.
 */
static int safe_setmetatable(lua_State *lua)
{
    static const char *const refused[] = {"__gc", "__close", "__mode"};
    static const char *const copied[] = {
        "__index",  "__newindex", "__call", "__tostring", "__name",     "__pairs", "__len",
        "__concat", "__eq",       "__lt",   "__le",       "__add",      "__sub",   "__mul",
        "__div",    "__mod",      "__pow",  "__unm",      "__idiv",     "__band",  "__bor",
        "__bxor",   "__shl",      "__shr",  "__bnot",     "__metatable"};
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (lua_istable(lua, 2)) {
        for (size_t i = 0; i < COUNT_OF(refused); i++) {
            lua_pushstring(lua, refused[i]);
            if (lua_rawget(lua, 2) != LUA_TNIL)
                return luaL_error(lua, "an action script cannot use %s", refused[i]);
            lua_pop(lua, 1);
        }
        budget_charge(lua, (int)COUNT_OF(copied));
        lua_createtable(lua, 0, 2);
        lua_pushvalue(lua, 2);
        lua_setfield(lua, 3, "__metatable"); /* so getmetatable() gives the script's own table */
        for (size_t i = 0; i < COUNT_OF(copied); i++)
            copy_metamethod(lua, copied[i]);
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

/* Lua calls a handler before it unwinds, with the hook off. This one is called afterwards. */
static int safe_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0) == LUA_OK;
    if (succeeded)
        lua_remove(lua, 1);
    else
        lua_call(lua, 1, 1);
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, succeeded);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static int require_stock(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MODULES_KEY);
    int modules = lua_gettop(lua);
    if (lua_getfield(lua, modules, name) != LUA_TNIL)
        return 1;

    struct failure failure;
    const struct stock_file *file = stock_require("scripts/lib", name, "module", &failure);
    if (!file)
        return luaL_error(lua, "%s", failure.message);
    const char *chunk_name = lua_pushfstring(lua, "@%s", file->file);
    if (luaL_loadbufferx(lua, file->text, strlen(file->text), chunk_name, "t") != LUA_OK)
        return lua_error(lua);
    bool is_aiming = strcmp(name, "aiming") == 0;
    if (is_aiming)
        aiming_api_push(lua);
    lua_call(lua, is_aiming, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, name);
    return 1;
}

/* Without an argument, Lua's own would take the time of day. */
static int seed_repeatably(lua_State *lua)
{
    if (lua_gettop(lua) == 0)
        lua_pushinteger(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static void fix_random_seed(lua_State *lua)
{
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_pushcclosure(lua, seed_repeatably, 1);
    lua_pushvalue(lua, -1);
    lua_call(lua, 0, 0);
    lua_setfield(lua, -2, "randomseed");
    lua_pop(lua, 1);
}

/* Otherwise a script could give all strings a __close. */
static void hide_string_metatable(lua_State *lua)
{
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

void sandbox_open(lua_State *lua)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        open_library(lua, &libraries[i]);
    lua_register(lua, "setmetatable", safe_setmetatable);
    lua_register(lua, "xpcall", safe_xpcall);
    lua_register(lua, "require", require_stock);
    if (script_of(lua)->context.repeatable) {
        lua_getglobal(lua, "pairs");
        lua_pushcclosure(lua, ordered_pairs, 1);
        lua_setglobal(lua, "pairs");
    }
    fix_random_seed(lua);
    hide_string_metatable(lua);
    costs_install(lua);
}
