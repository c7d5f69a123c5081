#include "script_functions.h"

#include "player_avatar.h"
#include "spelling.h"

enum {
    DECLARATION_COST = 5000, /* instructions */
};

/* Returns NULL if the script is run only for its actions and settings. */
static struct avatar *begin_declaration(lua_State *lua, int table)
{
    if (!script_is_starting(lua))
        luaL_error(lua, "interactors and locomotion are declared in startup, not in poll");
    luaL_checktype(lua, table, LUA_TTABLE);
    script_charge(lua, DECLARATION_COST);
    struct player *player = script_data(lua);
    if (!player)
        return NULL;
    return player_avatar(xr_player_of(player));
}

static const char *key_on_stack(lua_State *lua)
{
    if (lua_type(lua, -2) != LUA_TSTRING)
        return "";
    return lua_tostring(lua, -2);
}

/* The table keeps its strings alive. */
static void read_words(lua_State *lua, struct key_value *value)
{
    value->word_count = lua_rawlen(lua, -1);
    if (value->word_count > MAX_KEY_WORDS) {
        value->kind = GIVEN_OTHER;
        return;
    }
    value->kind = GIVEN_WORDS;
    for (size_t i = 0; value->kind == GIVEN_WORDS && i < value->word_count; i++) {
        if (lua_rawgeti(lua, -1, (lua_Integer)i + 1) == LUA_TSTRING)
            value->words[i] = lua_tostring(lua, -1);
        else
            value->kind = GIVEN_OTHER;
        lua_pop(lua, 1);
    }
}

static struct key_value value_on_stack(lua_State *lua)
{
    struct key_value value = {0};
    int whole;
    if (lua_isboolean(lua, -1)) {
        value = (struct key_value){.kind = GIVEN_BOOL, .number = lua_toboolean(lua, -1)};
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        value = (struct key_value){
            .kind = GIVEN_WORD, .words = {lua_tostring(lua, -1)}, .word_count = 1};
    } else if (lua_istable(lua, -1)) {
        read_words(lua, &value);
    } else if (lua_isnumber(lua, -1) && isfinite(lua_tonumber(lua, -1))) {
        value.number = lua_tonumber(lua, -1);
        value.integer = lua_tointegerx(lua, -1, &whole);
        value.kind = whole ? GIVEN_INTEGER : GIVEN_NUMBER;
    }
    return value;
}

static int api_interactor(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    struct avatar *avatar = begin_declaration(lua, 2);
    struct keys keys = {0};
    struct failure failure;
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        struct key_value value = value_on_stack(lua);
        if (!keys_set(&keys, key_on_stack(lua), &value, &failure))
            return luaL_error(lua, "%s", failure.message);
    }
    if (avatar && !avatar_declare(avatar, name, &keys, &failure))
        return luaL_error(lua, "%s", failure.message);
    lua_pushfstring(lua, "/interactor/%s", name);
    return 1;
}

static int api_locomotion(lua_State *lua)
{
    struct avatar *avatar = begin_declaration(lua, 1);
    if (!avatar)
        return 0;
    struct locomotion *locomotion = &avatar->locomotion;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        struct failure failure;
        int key = spelling_choose(locomotion_key_names, key_on_stack(lua), "a key of locomotion",
                                  &failure);
        if (key < 0)
            return luaL_error(lua, "%s", failure.message);
        if (lua_type(lua, -1) != LUA_TSTRING)
            return luaL_error(lua, "\"%s\" must be the name of an action", key_on_stack(lua));
        snprintf(locomotion->names[key], sizeof locomotion->names[key], "%s",
                 lua_tostring(lua, -1));
    }
    return 0;
}

const luaL_Reg xr_script_functions[] = {
    {"interactor", api_interactor},
    {"locomotion", api_locomotion},
    {NULL, NULL},
};
