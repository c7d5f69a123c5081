/* A player's interactors and keyboard. */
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
        !parameters_between(call->parameters, "width", 0.01, 100, "metres", &width) ||
        !read_layout(call, player, &layout))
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
    {"keyboard.show", keyboard_show},
    {"keyboard.hide", keyboard_hide},
    {0},
};
