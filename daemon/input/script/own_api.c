#include "own_api.h"

#include <assert.h>

#include "api.h"
#include "budget.h"
#include "haptic_api.h"
#include "setting_api.h"

enum {
    LOOKUP_COST = 10, /* instructions */
};

/* The game's script computes with what it is given, and must not overflow on it. */
static const double LARGEST_NUMBER = 1e9;

static int refuse_declaration(lua_State *lua)
{
    return luaL_error(lua, "only the game's script can declare actions, settings and interactors");
}

/* It starts beside a player who may be playing, and must not touch that player until it polls. */
static void require_poll(lua_State *lua, const char *function)
{
    if (script_of(lua)->starting)
        luaL_error(lua, "interact.%s works only inside poll", function);
}

static int has_action(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    if (action_path_name(name))
        name = action_path_name(name);
    budget_charge(lua, LOOKUP_COST);
    const struct action *action = action_list_find_exact(script_of(lua)->context.actions, name);
    if (lua_isnoneornil(lua, 2)) {
        lua_pushboolean(lua, action != NULL);
        return 1;
    }
    enum value_type type = api_check_action_type(lua, 2);
    lua_pushboolean(lua, action && action->type == type);
    return 1;
}

/* True if the first argument is a path under /action that this game does not have. */
static bool names_absent_action(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    if (!action_path_name(name))
        return false;
    if (path_tree_resolve(script_of(lua)->context.tree, name, NULL) != PATH_NONE)
        return false;
    budget_charge(lua, LOOKUP_COST);
    return true;
}

static int get(lua_State *lua)
{
    require_poll(lua, "get");
    if (!names_absent_action(lua))
        return api_get(lua);
    lua_pushnil(lua);
    return 1;
}

/* A text is not copied, so it goes back to rest. */
static void remember_value(struct script *script, path_id id)
{
    for (size_t i = 0; i < script->overwritten_count; i++) {
        if (script->overwritten[i].path == id)
            return;
    }
    assert(script->overwritten_count < script->context.actions->count);
    const struct path *path = &script->context.tree->paths[id];
    struct overwritten_action *entry = &script->overwritten[script->overwritten_count++];
    *entry = (struct overwritten_action){.path = id, .value = value_rest};
    if (!value_has_memory(path->type))
        entry->value = path->value;
}

static void check_size(lua_State *lua, const struct path *path, const union value *value)
{
    if (path->type == VALUE_TEXT || path->type == VALUE_INTEGER)
        return;
    for (size_t i = 0; i < value_width(path->type); i++) {
        if (fabs(value->numbers[i]) > LARGEST_NUMBER)
            luaL_error(lua, "a number for \"%s\" is past the limit of a billion", path->name);
    }
}

static int set(lua_State *lua)
{
    require_poll(lua, "set");
    if (names_absent_action(lua))
        return 0;
    struct script *script = script_of(lua);
    struct path_tree *tree = script->context.tree;
    path_id id = api_check_path(lua, tree);
    if (tree->paths[id].kind != PATH_ACTION)
        return luaL_error(lua, "\"%s\" is not an action, and a player's script sets only actions",
                          tree->paths[id].name);
    union value value = api_check_value(lua, tree->paths[id].type);
    check_size(lua, &tree->paths[id], &value);
    remember_value(script, id);
    path_tree_write(tree, id, &value);
    return 0;
}

/* An action that this game does not have never wakes the script. */
static int sleep_until(lua_State *lua)
{
    if (script_of(lua)->starting)
        return 0;
    for (int left = lua_gettop(lua); left > 0; left--) {
        if (names_absent_action(lua))
            lua_remove(lua, 1);
        else
            lua_rotate(lua, 1, -1);
    }
    return api_sleep(lua);
}

static int setting(lua_State *lua)
{
    if (lua_gettop(lua) > 1)
        return refuse_declaration(lua);
    return api_setting(lua);
}

static int haptic(lua_State *lua)
{
    require_poll(lua, "haptic");
    return api_haptic(lua);
}

static int stop_haptic(lua_State *lua)
{
    require_poll(lua, "stop_haptic");
    return api_stop_haptic(lua);
}

void own_api_install(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"action", refuse_declaration},
        {"interactor", refuse_declaration},
        {"locomotion", refuse_declaration},
        {"has_action", has_action},
        {"get", get},
        {"set", set},
        {"sleep", sleep_until},
        {"setting", setting},
        {"haptic", haptic},
        {"stop_haptic", stop_haptic},
        {NULL, NULL},
    };
    luaL_setfuncs(lua, functions, 0);
}

void own_api_take_back(struct script *script)
{
    for (size_t i = 0; i < script->overwritten_count; i++)
        path_tree_write(script->context.tree, script->overwritten[i].path,
                        &script->overwritten[i].value);
}
