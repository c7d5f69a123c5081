#include "replacing.h"

#include "saved_call.h"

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
    /* Stock scripts stay beside the game's own, until others are named. */
    if (has(older->parameters, "stock") && !has(newer->parameters, "stock"))
        return false;
    if (reloads_script(newer) && reloads_bindings(newer))
        return true;
    if (saved_call_next_in_phase(older->next, PHASE_RELOAD))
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

bool restore_replaces(const struct saved_call *newer, struct saved_call *older)
{
    static bool (*const tests[])(const struct saved_call *newer, struct saved_call *older) = {
        [REPLACES_ANY_ONCE_ACCEPTED] = is_accepted,
        [REPLACES_SAME_PARAMETERS] = same_parameters,
        [REPLACES_SAME_PLAYER] = same_player,
        [REPLACES_SAME_DEVICE] = same_device,
        [REPLACES_SAME_HAND] = same_hand,
        [REPLACES_SAME_TARGET] = same_target,
        [REPLACES_COVERED_SETS] = covers_sets,
        [REPLACES_COVERED_RELOAD] = covers_reload,
        [REPLACES_COVERED_OUTPUTS] = covers_outputs,
    };
    return tests[newer->declared->restore.replaces](newer, older);
}
