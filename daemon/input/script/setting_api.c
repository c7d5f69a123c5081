#include "setting_api.h"

#include "alloc.h"
#include "ascii.h"
#include "budget.h"
#include "c_numbers.h"
#include "setting_access.h"
#include "spelling.h"
#include "user_table.h"

enum {
    DECLARATION_COST = 5000, /* instructions */
    READ_COST = 10,
    OPTIONS = 3, /* the index of that argument */
};

/* A row as it is read from Lua. Its texts are those of the table, which keeps them alive. */
struct declaration {
    struct setting row;
    const char *choices[MAX_CHOICES + 1];
    char initial[32];
};

enum key {
    KEY_DEFAULT,
    KEY_LABEL,
    KEY_HELP,
    KEY_RESTART,
    KEY_CHOICES,
    KEY_MIN, /* this and those after it are for numbers */
    KEY_MAX,
    KEY_STEP,
    KEY_SLIDER,
    KEY_UNIT,
};

static const char *const key_names[] = {
    "default", "label", "help", "restart", "choices", "min", "max", "step", "slider", "unit", NULL,
};

static int refuse_unknown(lua_State *lua, const char *name)
{
    const struct declared_settings *declared = &script_of(lua)->context.settings->declared;
    budget_charge(lua, DECLARATION_COST);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < declared->count; i++)
        spelling_offer(&spelling, declared->rows[i].name);
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++)
        spelling_offer(&spelling, service_settings[i].name);
    struct failure failure;
    if (script_of(lua)->context.is_own)
        fail(&failure, FAILURE_NOT_FOUND, "the service has no setting \"%.128s\"", name);
    else
        fail(&failure, FAILURE_NOT_FOUND, "no setting \"%.128s\" has been declared", name);
    spelling_suggest(&spelling, &failure);
    return luaL_error(lua, "%s", failure.message);
}

static int read_setting(lua_State *lua)
{
    const char *typed = luaL_checkstring(lua, 1);
    char name[MAX_NAME + 2] = "";
    for (size_t i = 0; typed[i] && i + 1 < sizeof name; i++)
        name[i] = ascii_to_lower(typed[i]);
    budget_charge(lua, READ_COST);
    if (setting_push_declared(lua, name))
        return 1;
    enum service_setting setting = service_setting_find(name);
    if (setting == SERVICE_SETTING_COUNT)
        return refuse_unknown(lua, name);
    setting_push_value(lua, &service_settings[setting], setting_take_service(lua, setting));
    return 1;
}

/* These take the value on top of the stack. */
static void require_type(lua_State *lua, enum key key, int type)
{
    if (lua_type(lua, -1) != type)
        luaL_error(lua, "a setting's \"%s\" must be a %s here, not a %s", key_names[key],
                   lua_typename(lua, type), luaL_typename(lua, -1));
}

static const char *take_text(lua_State *lua, enum key key)
{
    require_type(lua, key, LUA_TSTRING);
    return lua_tostring(lua, -1);
}

static double take_number(lua_State *lua, enum key key)
{
    require_type(lua, key, LUA_TNUMBER);
    return lua_tonumber(lua, -1);
}

static void take_choices(lua_State *lua, struct declaration *declaration)
{
    require_type(lua, KEY_CHOICES, LUA_TTABLE);
    size_t count = lua_rawlen(lua, -1);
    if (count > MAX_CHOICES)
        luaL_error(lua, "past the limit of %d choices", MAX_CHOICES);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, -1, (lua_Integer)i + 1) != LUA_TSTRING)
            luaL_error(lua, "each choice must be a string");
        declaration->choices[i] = lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }
    declaration->row.choices = declaration->choices;
}

static void take_slider(lua_State *lua, struct slider *slider)
{
    require_type(lua, KEY_SLIDER, LUA_TTABLE);
    if (lua_rawgeti(lua, -1, 1) != LUA_TNUMBER || lua_rawgeti(lua, -2, 2) != LUA_TNUMBER)
        luaL_error(lua, "a setting's \"slider\" is two numbers: its lowest and its highest");
    slider->lowest = lua_tonumber(lua, -2);
    slider->highest = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
}

static void take_default(lua_State *lua, struct declaration *declaration)
{
    struct setting *row = &declaration->row;
    if (row->type == SETTING_BOOLEAN) {
        require_type(lua, KEY_DEFAULT, LUA_TBOOLEAN);
        row->initial = lua_toboolean(lua, -1) ? "yes" : "no";
    } else if (setting_is_numeric(row)) {
        c_snprintf(declaration->initial, sizeof declaration->initial, "%.15g",
                   take_number(lua, KEY_DEFAULT));
        row->initial = declaration->initial;
    } else {
        row->initial = take_text(lua, KEY_DEFAULT);
    }
}

static void take_option(lua_State *lua, enum key key, struct declaration *declaration)
{
    struct setting *row = &declaration->row;
    switch (key) {
    case KEY_DEFAULT:
        take_default(lua, declaration);
        break;
    case KEY_LABEL:
        row->label = take_text(lua, key);
        break;
    case KEY_HELP:
        row->help = take_text(lua, key);
        break;
    case KEY_RESTART:
        require_type(lua, key, LUA_TBOOLEAN);
        row->flags = 0;
        if (lua_toboolean(lua, -1))
            row->flags = SETTING_RESTARTS;
        break;
    case KEY_CHOICES:
        take_choices(lua, declaration);
        break;
    case KEY_MIN:
        row->lowest = take_number(lua, key);
        break;
    case KEY_MAX:
        row->highest = take_number(lua, key);
        break;
    case KEY_STEP:
        row->slider.step = take_number(lua, key);
        break;
    case KEY_SLIDER:
        take_slider(lua, &row->slider);
        break;
    case KEY_UNIT:
        row->unit = take_text(lua, key);
        break;
    }
}

static bool has_option(const struct setting *row, enum key key)
{
    if (key == KEY_CHOICES)
        return row->type == SETTING_CHOICE;
    if (key >= KEY_MIN)
        return setting_is_numeric(row);
    return true;
}

static void read_options(lua_State *lua, struct declaration *declaration)
{
    const struct setting *row = &declaration->row;
    luaL_checktype(lua, OPTIONS, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_pop(lua, 1)) {
        const char *name = string_or_empty(lua, -2);
        struct failure failure;
        int key = spelling_choose(key_names, name, "an option of a setting", &failure);
        if (key < 0)
            luaL_error(lua, "%s", failure.message);
        if (!has_option(row, key))
            luaL_error(lua, "a setting of the type %s has no \"%s\"", setting_type_names[row->type],
                       name);
        take_option(lua, key, declaration);
    }
}

static enum setting_type check_type(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 2);
    enum setting_type type = 0;
    /* The types after SETTING_TEXT are only for the service's own settings. */
    while (type <= SETTING_TEXT && strcmp(setting_type_names[type], name) != 0)
        type++;
    if (type > SETTING_TEXT)
        luaL_error(lua,
                   "\"%s\" is not a type of setting; choose from: boolean, number, integer, "
                   "choice, color, text",
                   name);
    return type;
}

/* The player's bad lines are reported once the script has started, so they are dropped here. */
static int declare_setting(lua_State *lua)
{
    struct script *script = script_of(lua);
    if (!script->starting)
        return luaL_error(lua, "settings are declared in startup, not in poll");
    budget_charge(lua, DECLARATION_COST);
    struct declaration declaration = {
        .row = {.name = luaL_checkstring(lua, 1),
                .type = check_type(lua),
                .flags = SETTING_RESTARTS},
    };
    if (!lua_isnoneornil(lua, OPTIONS))
        read_options(lua, &declaration);

    const struct script_context *context = &script->context;
    struct declared_settings *declared = &context->settings->declared;
    struct failure failure;
    if (!declared_settings_add(declared, &declaration.row, &failure))
        return luaL_error(lua, "%s", failure.message);
    size_t index = declared->count - 1;
    struct problems problems = {0};
    player_settings_read_declared(context->values, declared, index, context->layers, &problems);
    problems_finish(&problems);

    user_table_forget(lua, declared->rows[index].name);
    setting_push_value(lua, &declared->rows[index], &context->values->declared[index]);
    return 1;
}

int api_setting(lua_State *lua)
{
    if (lua_gettop(lua) == 1)
        return read_setting(lua);
    return declare_setting(lua);
}
