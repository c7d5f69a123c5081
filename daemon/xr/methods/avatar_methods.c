/* A player's interactors, origin and keyboard. */
#include "grasping.h"
#include "player_avatar.h"
#include "space_parameters.h"
#include "stock.h"
#include "xr_method_tables.h"
#include "xr_session.h"

static bool follow(struct call *call, struct player *player)
{
    session_ask_for_stage_step(call->session, only_player(player->number));
    return true;
}

/* Returns false for what is no word, and for too many. */
static bool read_words(const msgpack_object *words, size_t count, msgpack_zone *zone,
                       struct key_value *value)
{
    value->word_count = count;
    if (count > MAX_KEY_WORDS)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (words[i].type != MSGPACK_OBJECT_STR || words[i].via.str.size > MAX_PATH_LENGTH)
            return false;
        value->words[i] = object_to_text(&words[i], zone);
        if (!value->words[i])
            return false;
    }
    return true;
}

static struct key_value to_key_value(const msgpack_object *object, msgpack_zone *zone)
{
    struct key_value value = {.kind = GIVEN_OTHER};
    if (object->type == MSGPACK_OBJECT_BOOLEAN) {
        value.kind = GIVEN_BOOL;
        value.number = object->via.boolean;
    } else if (object_to_number(object, &value.number)) {
        value.kind = object_to_integer(object, &value.integer) ? GIVEN_INTEGER : GIVEN_NUMBER;
    } else if (object->type == MSGPACK_OBJECT_ARRAY) {
        if (read_words(object->via.array.ptr, object->via.array.size, zone, &value))
            value.kind = GIVEN_WORDS;
    } else if (read_words(object, 1, zone, &value)) {
        value.kind = GIVEN_WORD;
    }
    return value;
}

static bool read_keys(struct call *call, struct keys *keys)
{
    for (enum interactor_key key = 0; key < KEY_COUNT; key++) {
        const msgpack_object *object = parameters_object(call->parameters, key_names[key]);
        if (!object)
            continue;
        struct key_value value = to_key_value(object, call->parameters->zone);
        if (!keys_set(keys, key_names[key], &value, call->failure))
            return false;
    }
    return true;
}

static bool interactor_update(struct call *call)
{
    struct xr_player *xr = xr_player_of(call_player(call));
    struct keys keys = {0};
    if (!read_keys(call, &keys))
        return false;
    if (keys.reference && !scene_find(xr->shared->scene, keys.reference, call->failure))
        return false;
    const char *name = parameters_text(call->parameters, "interactor");
    if (!avatar_update(player_avatar(xr), name, &keys, call->failure))
        return false;
    if (keys_have(&keys, KEY_HAND) || keys_have(&keys, KEY_POSE))
        grasping_follow_avatar(xr);
    return follow(call, xr->player);
}

/* Leaves the result as it is if the length is not given. */
static bool read_length(struct call *call, const char *key, double lowest, float *out_length)
{
    if (!parameters_has(call->parameters, key))
        return true;
    double length = parameters_number(call->parameters, key);
    if (length < lowest || length > 100)
        return fail(call->failure, FAILURE_INVALID, "\"%s\" must be from %g to 100 metres", key,
                    lowest);
    *out_length = (float)length;
    return true;
}

static bool origin_set(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct xr_player *xr = xr_player_of(call_player(call));
    struct pose pose = {0};
    float floor_offset = 0;
    node_id parent = 0;
    if (!parameters_pose(parameters, "pose", &pose) ||
        !read_length(call, "floor_offset", -100, &floor_offset) ||
        !parameters_node(parameters, "parent", &parent))
        return false;
    if (parent > 0 && !scene_find(xr->shared->scene, parent, call->failure))
        return false;

    struct origin *origin = &player_avatar(xr)->origin;
    if (parameters_has(parameters, "parent"))
        origin_ride(origin, xr->shared->scene, parent);
    if (parameters_has(parameters, "pose"))
        origin_place(origin, pose);
    if (parameters_has(parameters, "floor_offset"))
        origin->floor_offset = floor_offset;
    return follow(call, xr->player);
}

static bool origin_recenter_method(struct call *call)
{
    struct player *player = call_player(call);
    float height = 0;
    if (!read_length(call, "height", 0, &height))
        return false;
    struct avatar *avatar = player_avatar(xr_player_of(player));
    if (!source_pose(&player->tree, avatar->head_path, &avatar->head))
        return fail(call->failure, FAILURE_INVALID, "the head of player %d is not tracked",
                    player->number);
    origin_recenter(&avatar->origin, avatar->head);
    if (parameters_has(call->parameters, "height"))
        avatar->origin.floor_offset = height - avatar->head.position.y;
    return follow(call, player);
}

static bool read_layout(struct call *call, const struct player *player,
                        struct cap_layout *out_layout)
{
    const char *name = parameters_text(call->parameters, "layout");
    const char *text = parameters_text(call->parameters, "layout_text");
    if (text) {
        struct ini_file *file = ini_parse(name ? name : "layout_text", text);
        bool is_valid = cap_layout_read(file, out_layout, call->failure);
        ini_unref(file);
        return is_valid;
    }
    if (!name)
        name = player->config.settings.service[SETTING_XR_KEYBOARD].text;
    if (!stock_require("config/keyboards", name, "keyboard", call->failure))
        return false;
    return cap_layout_read(stock_ini("config/keyboards", name), out_layout, call->failure);
}

static bool keyboard_show(struct call *call)
{
    struct player *player = call_player(call);
    struct pose pose;
    float width = 0;
    struct cap_layout layout;
    if (!parameters_pose(call->parameters, "pose", &pose) ||
        !read_length(call, "width", 0.01, &width) || !read_layout(call, player, &layout))
        return false;
    const struct pose *place = parameters_has(call->parameters, "pose") ? &pose : NULL;
    avatar_show_keyboard(player_avatar(xr_player_of(player)), &layout, place, width);
    return follow(call, player);
}

static bool keyboard_hide(struct call *call)
{
    struct player *player = call_player(call);
    avatar_hide_keyboard(player_avatar(xr_player_of(player)));
    return follow(call, player);
}

const struct method avatar_methods[] = {
    {"interactor.update", interactor_update},
    {"origin.set", origin_set},
    {"origin.recenter", origin_recenter_method},
    {"keyboard.show", keyboard_show},
    {"keyboard.hide", keyboard_hide},
    {0},
};
