#include "api.h"

#include "budget.h"
#include "haptic_api.h"
#include "setting_api.h"

enum {
    PRINT_COST = 1000, /* instructions, besides one for each byte */
    OUTPUT_COST = 20,
    LISTING_COST = 10,        /* for each input */
    MISSING_PATH_COST = 5000, /* the search for what was meant */
};

static const char *check_text(lua_State *lua, int index)
{
    size_t length;
    const char *text = luaL_checklstring(lua, index, &length);
    luaL_argcheck(lua, strlen(text) == length, index, "the text holds a NUL");
    return text;
}

static void read_declaration_options(lua_State *lua, struct action_declaration *declaration)
{
    luaL_checktype(lua, 3, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 3); lua_pop(lua, 1)) {
        const char *key = string_or_empty(lua, -2);
        if (strcmp(key, "virtual") == 0) {
            declaration->is_virtual = lua_toboolean(lua, -1);
            continue;
        }
        bool label = strcmp(key, "label") == 0;
        if (!label && strcmp(key, "set") != 0)
            luaL_error(lua,
                       "\"%s\" is no option of an action; there are \"label\", \"set\" and "
                       "\"virtual\"",
                       key);
        if (lua_type(lua, -1) != LUA_TSTRING)
            luaL_error(lua, "an action's %s must be a string", key);
        if (label)
            declaration->label = lua_tostring(lua, -1);
        else
            declaration->set = lua_tostring(lua, -1);
    }
}

enum value_type api_check_action_type(lua_State *lua, int index)
{
    enum value_type type = VALUE_BUTTON;
    if (!value_type_parse(luaL_checkstring(lua, index), &type) || type == VALUE_POINTS)
        luaL_error(lua,
                   "\"%s\" is not a type; choose from: button, axis, vec2, vec3, delta, delta2, "
                   "pose, integer, text",
                   lua_tostring(lua, index));
    return type;
}

static int api_action(lua_State *lua)
{
    struct script *script = script_of(lua);
    if (!script->starting)
        return luaL_error(lua, "actions are declared in startup, not in poll");
    struct action_declaration declaration = {
        .name = check_text(lua, 1),
        .set = script->context.default_set,
        .file = script->context.file,
    };
    declaration.type = api_check_action_type(lua, 2);
    if (!lua_isnoneornil(lua, 3))
        read_declaration_options(lua, &declaration);

    struct failure failure;
    if (!action_list_add(script->context.actions, script->context.tree, &declaration, &failure))
        return luaL_error(lua, "%s", failure.message);
    lua_pushfstring(lua, ACTION_PREFIX "%s", declaration.name);
    return 1;
}

/* An axis of a pair is no input by itself here, nor is one that only some devices have. */
static bool is_listed_input(const struct device_class *device_class, size_t index)
{
    const struct input *input = &device_class->inputs[index];
    if (input_in_pair(input) && input->family != index)
        return false;
    return input->code || !(input->flags & (INPUT_SPARE | INPUT_NAMED));
}

static int api_inputs(lua_State *lua)
{
    struct failure failure;
    const struct device_class *device_class = device_class_find(check_text(lua, 1), &failure);
    if (!device_class)
        return luaL_error(lua, "%s", failure.message);
    budget_charge(lua, (double)device_class->input_count * LISTING_COST);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (size_t i = 0; i < device_class->input_count; i++) {
        if (!is_listed_input(device_class, i))
            continue;
        count++;
        lua_pushstring(lua, device_class->inputs[i].name);
        lua_rawseti(lua, -3, count);
        lua_pushstring(lua, value_type_names[device_class->inputs[i].type]);
        lua_rawseti(lua, -2, count);
    }
    return 2;
}

path_id api_check_path(lua_State *lua, struct path_tree *tree)
{
    size_t length;
    const char *name = luaL_checklstring(lua, 1, &length);
    path_id id = path_tree_find(tree, name, length);
    if (id != PATH_NONE)
        return id;
    struct failure failure;
    id = path_tree_resolve(tree, check_text(lua, 1), &failure);
    if (id == PATH_NONE) {
        budget_charge(lua, MISSING_PATH_COST);
        luaL_error(lua, "%s", failure.message);
    }
    return id;
}

static int push_points(lua_State *lua, const union value *value)
{
    int count = 3 * (int)value->points.count;
    budget_charge(lua, count);
    luaL_checkstack(lua, count, NULL);
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, value->points.coordinates[i]);
    return count;
}

/* Returns how many values it has pushed. */
static int push_value(lua_State *lua, const struct path *path)
{
    if (path->type == VALUE_BUTTON) {
        lua_pushboolean(lua, path->value.numbers[0] != 0);
    } else if (path->type == VALUE_INTEGER) {
        lua_pushinteger(lua, path->value.integer);
    } else if (path->type == VALUE_TEXT) {
        lua_pushstring(lua, value_text(&path->value));
    } else if (path->type == VALUE_POINTS) {
        return push_points(lua, &path->value);
    } else if (path->type == VALUE_POSE && !value_pose_is_tracked(&path->value)) {
        lua_pushnil(lua);
    } else {
        for (size_t i = 0; i < value_width(path->type); i++)
            lua_pushnumber(lua, path->value.numbers[i]);
        return (int)value_width(path->type);
    }
    return 1;
}

/* The session's paths come and go while the script runs, so one that is not there is at rest. */
static int get_of_session(lua_State *lua, const char *name)
{
    const struct script *script = script_of(lua);
    if (script->starting)
        return luaL_error(lua, "\"%s\" can be read in poll, not in startup", name);
    const struct path_tree *tree = script->context.session_tree;
    path_id id = path_tree_find(tree, name, strlen(name));
    if (id != PATH_NONE)
        return push_value(lua, &tree->paths[id]);
    struct path absent = {.type = script->context.type_of_absent_path(name)};
    return push_value(lua, &absent);
}

int api_get(lua_State *lua)
{
    struct path_tree *tree = script_of(lua)->context.tree;
    const char *name = luaL_checkstring(lua, 1);
    if (path_is_shared(name))
        return get_of_session(lua, name);
    path_id id = api_check_path(lua, tree);
    path_tree_use(tree, id);
    return push_value(lua, &tree->paths[id]);
}

union value api_check_value(lua_State *lua, enum value_type type)
{
    union value value = value_rest;
    if (type == VALUE_BUTTON) {
        luaL_argexpected(lua, lua_isboolean(lua, 2) || lua_isnil(lua, 2), 2, "boolean");
        value.numbers[0] = lua_toboolean(lua, 2);
    } else if (type == VALUE_INTEGER) {
        value.integer = luaL_checkinteger(lua, 2);
    } else if (type == VALUE_TEXT) {
        value.text = check_text(lua, 2);
    } else if (type != VALUE_POSE || !lua_isnil(lua, 2)) {
        for (int i = 0; i < (int)value_width(type); i++) {
            value.numbers[i] = luaL_checknumber(lua, 2 + i);
            luaL_argcheck(lua, isfinite(value.numbers[i]), 2 + i, "the number is not finite");
        }
    }
    return value;
}

static int set_output(lua_State *lua, const struct output *output)
{
    const struct script_context *context = &script_of(lua)->context;
    budget_charge(lua, OUTPUT_COST);
    bool gives_back = lua_isnil(lua, 2);
    union value value = value_rest;
    if (!gives_back)
        value = api_check_value(lua, output->type);
    struct failure failure;
    if (!output_check_value(output, &value, &failure))
        return luaL_error(lua, "%s", failure.message);
    if (gives_back)
        output_list_set(context->outputs, context->tree, output, NULL, true);
    else
        output_list_set(context->outputs, context->tree, output, &value, true);
    return 0;
}

static int api_set(lua_State *lua)
{
    struct path_tree *tree = script_of(lua)->context.tree;
    path_id id = api_check_path(lua, tree);
    const struct path *path = &tree->paths[id];
    if (path->kind == PATH_OUTPUT)
        return set_output(lua, output_find_path(path->name, NULL));
    if (path->kind != PATH_ACTION)
        return luaL_error(lua, "\"%s\" is not an action, so a script cannot set it", path->name);
    union value value = api_check_value(lua, path->type);
    path_tree_write(tree, id, &value);
    return 0;
}

static int api_interrupted(lua_State *lua)
{
    lua_pushboolean(lua, script_of(lua)->interrupted);
    return 1;
}

static int api_idle(lua_State *lua)
{
    script_of(lua)->is_idle = !script_of(lua)->starting;
    return 0;
}

int api_sleep(lua_State *lua)
{
    struct script *script = script_of(lua);
    if (script->starting)
        return 0;
    if (lua_gettop(lua) > MAX_WAKING_PATHS)
        return luaL_error(lua, "past the limit of %d paths to wake on", MAX_WAKING_PATHS);
    for (script->waking_count = 0; lua_gettop(lua) > 0; lua_remove(lua, 1)) {
        if (path_is_shared(luaL_checkstring(lua, 1)))
            return luaL_error(lua, "\"%s\" is no player's path, so it cannot wake a script",
                              lua_tostring(lua, 1));
        path_id id = api_check_path(lua, script->context.tree);
        path_tree_use(script->context.tree, id);
        script->waking_paths[script->waking_count++] = id;
    }
    script->is_asleep = true;
    return api_idle(lua);
}

static int api_print(lua_State *lua)
{
    const struct script_context *context = &script_of(lua)->context;
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    budget_charge(lua, PRINT_COST + (double)lua_rawlen(lua, -1));
    context->print(context->data, lua_tostring(lua, -1));
    return 0;
}

void api_open(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"action", api_action},
        {"setting", api_setting},
        {"get", api_get},
        {"set", api_set},
        {"interrupted", api_interrupted},
        {"idle", api_idle},
        {"haptic", api_haptic},
        {"stop_haptic", api_stop_haptic},
        {"inputs", api_inputs},
        {"sleep", api_sleep},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    if (script_of(lua)->context.more_functions)
        luaL_setfuncs(lua, script_of(lua)->context.more_functions, 0);
    lua_pushinteger(lua, script_of(lua)->context.player);
    lua_setfield(lua, -2, "player");
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "interact");
    lua_register(lua, "print", api_print);
}
