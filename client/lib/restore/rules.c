#include "rules.h"

#include "saved_calls.h"
#include "saved_scene.h"

static const interact_data *parameter(const struct saved_call *call, const char *key)
{
    return interact_data_get(call->parameters, key);
}

static bool has(const interact_data *map, const char *key)
{
    return interact_data_get_type(interact_data_get(map, key)) != INTERACT_DATA_NULL;
}

/* For the methods where a call that names no player is for the first. */
static int64_t player_or_first(const struct saved_call *call)
{
    if (!has(call->parameters, "player"))
        return 1;
    return interact_data_integer(parameter(call, "player"));
}

static bool is_accepted(const struct saved_call *newer, struct saved_call *older)
{
    (void)older;
    return newer->accepted;
}

static bool same_parameters(const struct saved_call *newer, struct saved_call *older)
{
    return data_equal(newer->parameters, older->parameters);
}

static bool same_player(const struct saved_call *newer, struct saved_call *older)
{
    return data_equal(parameter(newer, "player"), parameter(older, "player"));
}

/* Also true if the older call is about a part of the device. */
static bool same_device(const struct saved_call *newer, struct saved_call *older)
{
    const interact_data *device = parameter(newer, "device");
    if (data_equal(device, parameter(older, "device")))
        return true;
    return device && data_equal(device, parameter(older, "part_of"));
}

static bool same_hand(const struct saved_call *newer, struct saved_call *older)
{
    /* The daemon may yet refuse the new grasp's name. */
    if (older->accepted && !newer->accepted)
        return false;
    return player_or_first(newer) == player_or_first(older) &&
           data_equal(parameter(newer, "hand"), parameter(older, "hand"));
}

/* True if both calls are for the same player, and for the same interactor or for none. */
static bool same_target(const struct saved_call *newer, struct saved_call *older)
{
    return player_or_first(newer) == player_or_first(older) &&
           strcmp(data_text_of(newer->parameters, "interactor"),
                  data_text_of(older->parameters, "interactor")) == 0;
}

/* True if the newer call switches every set that the older did, and for the same players. */
static bool covers_sets(const struct saved_call *newer, struct saved_call *older)
{
    if (has(newer->parameters, "player") && !same_player(newer, older))
        return false;
    const interact_data *sets = parameter(older, "sets");
    for (size_t i = 0; i < interact_data_count(sets); i++) {
        if (!has(parameter(newer, "sets"), interact_data_key(interact_data_at(sets, i))))
            return false;
    }
    return true;
}

static bool reloads_script(const struct saved_call *call)
{
    if (has(call->parameters, "script"))
        return true;
    if (!has(call->parameters, "stock"))
        return false;
    return !has(call->parameters, "restart") || interact_data_bool(parameter(call, "restart"));
}

static bool reloads_bindings(const struct saved_call *call)
{
    return has(call->parameters, "stock") || has(call->parameters, "bindings");
}

/*
 * Bindings are checked against the script that is loaded at the time. So a reload of only one of
 * the two is still needed if another reload came after it.
 */
static bool covers_reload(const struct saved_call *newer, struct saved_call *older)
{
    if (!newer->accepted)
        return false;
    if (reloads_script(newer) && reloads_bindings(newer))
        return true;
    if (saved_call_next_in_stage(older->next, STAGE_RELOAD))
        return false;
    return reloads_script(newer) == reloads_script(older) &&
           reloads_bindings(newer) == reloads_bindings(older);
}

/* True if every number in the data is from 0 to 1, as the outputs that are saved require. */
static bool is_in_range(const interact_data *data)
{
    for (size_t i = 0; i < interact_data_count(data); i++) {
        if (!is_in_range(interact_data_at(data, i)))
            return false;
    }
    return interact_data_number(data) >= 0 && interact_data_number(data) <= 1;
}

/* True if one output could take both values. Any output takes null. */
static bool fit_same_output(const interact_data *a, const interact_data *b)
{
    interact_data_type first = interact_data_get_type(a);
    interact_data_type second = interact_data_get_type(b);
    if (first == INTERACT_DATA_NULL || second == INTERACT_DATA_NULL)
        return true;
    if ((first == INTERACT_DATA_BOOL) != (second == INTERACT_DATA_BOOL))
        return false;
    return interact_data_count(a) == interact_data_count(b);
}

/*
 * Removes from the older call the outputs that the newer sets again, and is true once none is left.
 * If the daemon may refuse the newer value, the older stays, and a new daemon gets both.
 */
static bool covers_outputs(const struct saved_call *newer, struct saved_call *older)
{
    const interact_data *new_values = parameter(newer, "values");
    interact_data *old_values = (interact_data *)parameter(older, "values");
    bool may_be_refused = !is_in_range(new_values) && is_in_range(old_values);
    if (player_or_first(newer) == player_or_first(older) && !may_be_refused) {
        for (size_t i = 0; i < interact_data_count(new_values); i++) {
            const interact_data *value = interact_data_at(new_values, i);
            const char *path = interact_data_key(value);
            if (fit_same_output(value, interact_data_get(old_values, path)))
                data_remove(old_values, path);
        }
    }
    return interact_data_count(old_values) == 0;
}

/*
 * A method without a row is not repeated. That includes control.set and control.restore: a new
 * daemon gets the controls' last values instead, from values_write_controls().
 */
/* clang-format off */
static const struct restore_rule rules[] = {
    {"assignment.restore", HOW_REPEAT, WHEN_SENT, STAGE_ASSIGNMENT, .replaces = same_device},
    {"session.open",       HOW_REPEAT, WHEN_SENT, STAGE_OPEN,       .replaces = is_accepted},
    {"session.reload",     HOW_REPEAT, WHEN_SENT, STAGE_RELOAD,     .replaces = covers_reload},
    {"session.sets",       HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = covers_sets},
    {"session.exclusive",  HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_player},
    {"session.headset",    HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_player},
    {"session.keys",       HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_player},
    {"path.watch",         HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_parameters},
    {"player.profile",     HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_player},
    {"grasp.select",       HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_hand},
    {"device.record",      HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_parameters},
    {"device.add",         HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = same_parameters},
    {"device.remove",      HOW_CANCEL, WHEN_SENT, STAGE_NONE,       .replaces = same_device,
     .cancels = "device.add"},
    /* A game sets the force in each frame. An old one would wrench the wheel for a second. */
    {"output.set",         HOW_REPEAT, WHEN_SENT, STAGE_SESSION,    .replaces = covers_outputs,
     .unsaved_value = "/dev/wheel/output/force"},

    {"session.focus", HOW_SET_FOCUS, WHEN_SENT, .stage = STAGE_NONE},
    {"device.set",    HOW_RESEND,    WHEN_SENT, .stage = STAGE_NONE},

    {"scene.mesh",   HOW_EDIT_SCENE, WHEN_ANSWERED, .edit_scene = saved_scene_set_mesh},
    {"scene.add",    HOW_EDIT_SCENE, WHEN_ANSWERED, .edit_scene = saved_scene_add},
    {"scene.update", HOW_EDIT_SCENE, WHEN_ANSWERED, .edit_scene = saved_scene_update},
    {"scene.move",   HOW_EDIT_SCENE, WHEN_ANSWERED, .edit_scene = saved_scene_move},
    {"scene.remove", HOW_EDIT_SCENE, WHEN_ANSWERED, .edit_scene = saved_scene_remove},

    {"origin.set",        HOW_MERGE,  WHEN_ANSWERED, STAGE_AVATAR, .replaces = same_target},
    {"interactor.update", HOW_MERGE,  WHEN_ANSWERED, STAGE_AVATAR, .replaces = same_target},
    {"keyboard.show",     HOW_REPEAT, WHEN_ANSWERED, STAGE_AVATAR, .replaces = same_target},
    {"keyboard.hide",     HOW_CANCEL, WHEN_ANSWERED, STAGE_NONE,   .replaces = same_target,
     .cancels = "keyboard.show"},
};
/* clang-format on */

const struct restore_rule *restore_rule_find(const char *method)
{
    for (size_t i = 0; i < sizeof rules / sizeof rules[0]; i++) {
        if (strcmp(rules[i].method, method) == 0)
            return &rules[i];
    }
    return NULL;
}
