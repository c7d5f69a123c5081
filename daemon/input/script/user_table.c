#include "user_table.h"

#include "budget.h"
#include "setting_access.h"

enum {
    LOOKUP_COST = 20, /* instructions */
};

/* In Lua's registry. */
static const char USER_KEY[] = "user";
static const char PAIRS_KEY[] = "pairs";

/* Returns false, with nothing pushed, unless the text reads as a number or as yes or no. */
static bool push_typed(lua_State *lua, const char *text)
{
    double number;
    if (ini_to_number(text, &number, NULL) && lua_stringtonumber(lua, text))
        return true;
    bool yes;
    if (!ini_to_bool(text, &yes, NULL))
        return false;
    lua_pushboolean(lua, yes);
    return true;
}

/* Only [settings] has numbers and booleans. Elsewhere, "1" may be the name of a key. */
static void push_line(lua_State *lua, const struct ini_line *line)
{
    if (strcmp(line->section, "settings") == 0 && push_typed(lua, line->value))
        return;
    lua_pushstring(lua, line->value);
}

/* Pushes the current value of a setting that the service or the script has declared, or nil. */
static void push_known(lua_State *lua, const char *name)
{
    if (setting_push_declared(lua, name))
        return;
    enum service_setting setting = service_setting_find(name);
    if (setting == SERVICE_SETTING_COUNT) {
        lua_pushnil(lua);
        return;
    }
    const struct ini_line *line = setting_take_service(lua, setting)->last_line;
    if (line)
        push_line(lua, line);
    else
        lua_pushnil(lua);
}

static int index_settings(lua_State *lua)
{
    budget_charge(lua, LOOKUP_COST);
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    push_known(lua, lua_tostring(lua, 2));
    return 1;
}

static void copy_known(lua_State *lua, const struct setting *rows, size_t count)
{
    budget_charge(lua, LOOKUP_COST * (double)count);
    for (size_t i = 0; i < count; i++) {
        push_known(lua, rows[i].name);
        lua_setfield(lua, -2, rows[i].name);
    }
}

/* Goes through a copy that has every setting. The upvalue is the sandbox's own pairs(). */
static int iterate_settings(lua_State *lua)
{
    const struct declared_settings *declared = &script_of(lua)->context.settings->declared;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_newtable(lua);
    copy_known(lua, service_settings, SERVICE_SETTING_COUNT);
    copy_known(lua, declared->rows, declared->count);
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        budget_charge(lua, 1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_call(lua, 1, 3);
    return 3;
}

/* Declared settings stay out of the table, and are looked up as they are read. */
static void push_settings_table(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, index_settings);
    lua_setfield(lua, -2, "__index");
    lua_getfield(lua, LUA_REGISTRYINDEX, PAIRS_KEY);
    lua_pushcclosure(lua, iterate_settings, 1);
    lua_setfield(lua, -2, "__pairs");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

static bool is_declared(const struct script_context *context, const struct ini_line *line)
{
    if (strcmp(line->section, "settings") != 0)
        return false;
    return service_setting_find(line->key) != SERVICE_SETTING_COUNT ||
           declared_settings_find(&context->settings->declared, line->key);
}

static void fill(lua_State *lua, int user)
{
    const struct script_context *context = &script_of(lua)->context;
    push_settings_table(lua);
    lua_setfield(lua, user, "settings");
    for (size_t layer = 0; layer < context->layers->count; layer++) {
        const struct ini_file *file = context->layers->files[layer];
        for (size_t i = 0; i < file->count; i++) {
            if (is_declared(context, &file->lines[i]))
                continue;
            luaL_getsubtable(lua, user, file->lines[i].section);
            push_line(lua, &file->lines[i]);
            lua_setfield(lua, -2, file->lines[i].key);
            lua_pop(lua, 1);
        }
    }
}

void user_table_push(lua_State *lua)
{
    if (lua_getfield(lua, LUA_REGISTRYINDEX, USER_KEY) == LUA_TTABLE)
        return;
    script_of(lua)->context.settings->reads_user_file = true;
    lua_pop(lua, 1);
    lua_newtable(lua);
    fill(lua, lua_gettop(lua));
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, USER_KEY);
}

void user_table_forget(lua_State *lua, const char *name)
{
    int top = lua_gettop(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, USER_KEY) == LUA_TTABLE &&
        lua_getfield(lua, -1, "settings") == LUA_TTABLE) {
        lua_pushstring(lua, name);
        lua_pushnil(lua);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
}

static int index_interact(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING || strcmp(lua_tostring(lua, 2), USER_KEY) != 0)
        return 0;
    user_table_push(lua);
    return 1;
}

void user_table_offer(lua_State *lua)
{
    lua_getglobal(lua, "pairs");
    lua_setfield(lua, LUA_REGISTRYINDEX, PAIRS_KEY);
    lua_newtable(lua);
    lua_pushcfunction(lua, index_interact);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}
