#include "outputs.h"

#include "classes.h"
#include "devices.h"
#include "lines.h"
#include "scope.h"

static const json_t *listed(const char *list)
{
    return json_object_get(model_get("game"), list);
}

bool game_has_outputs(void)
{
    return flag_at(json_array_get(listed("actions"), 0), "virtual");
}

static const char *whole_of(const char *key)
{
    return format("%.*s", (int)strcspn(key, "."), key);
}

/* Returns a set of the bound actions' names. It has "gamepad" too if one of them is a pad's. */
static json_t *bound_actions(void)
{
    json_t *names = pack("{}");
    FOR_EACH (binding, listed("bindings")) {
        const char *key = member_text(binding, "action");
        if (!*member_text(binding, "inputs") || binding_offers_gyro(binding))
            continue;
        json_object_set(names, whole_of(key), json_true());
        if (g_strcmp0(output_class(key), CLASS_GAMEPAD) == 0)
            json_object_set(names, CLASS_GAMEPAD, json_true());
    }
    return names;
}

static bool is_in_use(const json_t *action, const json_t *bound)
{
    const char *name = member_text(action, "name");
    if (!flag_at(action, "virtual"))
        return true;
    if (strcmp(output_class_by_name(name), CLASS_GAMEPAD) == 0)
        return flag_at(bound, CLASS_GAMEPAD);
    return flag_at(bound, name);
}

bool action_is_in_use(const char *name)
{
    return !game_has_outputs() || is_in_use(game_action(whole_of(name)), bound_actions());
}

json_t *actions_in_use(void)
{
    const json_t *bound = game_has_outputs() ? bound_actions() : NULL;
    json_t *actions = pack("[]");
    FOR_EACH (action, listed("actions")) {
        if (is_in_use(action, bound))
            json_array_append(actions, (json_t *)action);
    }
    return actions;
}

static bool is_modifier(const char *key)
{
    return g_regex_match_simple("^keyboard/(left|right)(ctrl|shift|alt|meta)$", key, 0, 0);
}

static const char *describe_output(const char *key)
{
    const char *class_name = text_or(output_class(key), "");
    if (strcmp(class_name, CLASS_KEYBOARD) == 0)
        return describe_input(NULL, key);
    const char *title = line_title(make_line("", key));
    if (strcmp(class_name, CLASS_GAMEPAD) == 0 && strlen(title) == 1)
        return format("Pad %s", title);
    return title;
}

const char *describe_outputs(const json_t *keys)
{
    json_t *texts = pack("[]");
    size_t modifiers = 0;
    FOR_EACH (key, keys) {
        size_t place = is_modifier(json_string_value(key)) ? modifiers++ : key_index;
        json_array_insert(texts, place, pack("s", describe_output(json_string_value(key))));
    }
    return join(texts, " + ");
}
