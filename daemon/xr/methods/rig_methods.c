/* A player's interactors, origin and keyboard. */
#include "call.h"
#include "grasping.h"
#include "player_rig.h"
#include "space_parameters.h"
#include "stock.h"
#include "xr_session.h"

enum {
    MAX_LAYOUT_SIZE = 16 << 10
};

static bool follow(struct call *call, struct player *player)
{
    session_ask_for_stage_step(call->session, only_player(player->number));
    return true;
}

static struct key_value to_key_value(const msgpack_object *object, msgpack_zone *zone)
{
    struct key_value value = {0};
    bool is_list = object->type == MSGPACK_OBJECT_ARRAY;
    if (object->type == MSGPACK_OBJECT_BOOLEAN)
        return (struct key_value){.kind = GIVEN_BOOL, .number = object->via.boolean};
    if (object_to_number(object, &value.number)) {
        value.kind = object_to_integer(object, &value.integer) ? GIVEN_INTEGER : GIVEN_NUMBER;
        return value;
    }
    const msgpack_object *words = is_list ? object->via.array.ptr : object;
    value.word_count = is_list ? object->via.array.size : 1;
    for (size_t i = 0; i < value.word_count; i++) {
        if (i == MAX_KEY_WORDS || words[i].type != MSGPACK_OBJECT_STR ||
            words[i].via.str.size > MAX_PATH_LENGTH)
            return value;
        value.words[i] = object_to_text(&words[i], zone);
        if (!value.words[i])
            return value;
    }
    value.kind = is_list ? GIVEN_WORDS : GIVEN_WORD;
    return value;
}

static bool interactor_update(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct player *player = call_player(call);
    parameters_require(parameters, "interactor");
    const char *name = parameters_text(parameters, "interactor", MAX_NAME);
    const msgpack_object *objects[KEY_COUNT];
    for (enum interactor_key key = 0; key < KEY_COUNT; key++)
        objects[key] = parameters_object(parameters, key_names[key]);
    if (!parameters_check(parameters))
        return false;

    struct keys keys = {0};
    for (enum interactor_key key = 0; key < KEY_COUNT; key++) {
        if (!objects[key])
            continue;
        struct key_value value = to_key_value(objects[key], parameters->zone);
        if (!keys_set(&keys, key_names[key], &value, call->failure))
            return false;
    }
    struct scene *scene = xr_session_of(call->session)->scene;
    if ((keys.reference && !scene_find(scene, keys.reference, call->failure)) ||
        !rig_update(player_rig(xr_player_of(player)), name, &keys, call->failure))
        return false;
    if (keys_have(&keys, KEY_HAND) || keys_have(&keys, KEY_POSE))
        grasping_follow_rig(xr_player_of(player));
    return follow(call, player);
}

/* Returns NAN for one that is not given. */
static float read_length(struct call *call, const char *key, double lowest)
{
    double length = parameters_number(call->parameters, key, NAN);
    if ((length < lowest || length > 100) && call->failure->code == FAILURE_NONE)
        fail(call->failure, FAILURE_INVALID, "\"%s\" must be from %g to 100 metres", key, lowest);
    return call->failure->code == FAILURE_NONE ? (float)length : NAN;
}

static bool origin_set(struct call *call)
{
    struct player *player = call_player(call);
    struct scene *scene = xr_session_of(call->session)->scene;
    struct pose pose;
    bool has_pose = parameters_pose(call->parameters, "pose", &pose);
    float floor_offset = read_length(call, "floor_offset", -100);
    node_id parent = parameters_node(call->parameters, "parent", -1);
    if (!parameters_check(call->parameters) ||
        (parent > 0 && !scene_find(scene, parent, call->failure)))
        return false;

    struct origin *origin = &player_rig(xr_player_of(player))->origin;
    if (parent >= 0)
        origin_ride(origin, scene, parent);
    if (has_pose)
        origin_place(origin, pose);
    if (!isnan(floor_offset))
        origin->floor_offset = floor_offset;
    return follow(call, player);
}

static bool origin_recenter_method(struct call *call)
{
    struct player *player = call_player(call);
    float height = read_length(call, "height", 0);
    if (!parameters_check(call->parameters))
        return false;
    struct rig *rig = player_rig(xr_player_of(player));
    if (!source_pose(&player->tree, rig->head_path, &rig->head))
        return fail(call->failure, FAILURE_INVALID, "the head of player %d is not tracked",
                    player->number);
    origin_recenter(&rig->origin, rig->head);
    if (!isnan(height))
        rig->origin.floor_offset = height - rig->head.position.y;
    return follow(call, player);
}

static bool read_layout(const char *name, const char *text, struct cap_layout *out_layout,
                        struct failure *failure)
{
    if (!text && !stock_require("config/keyboards", name, "keyboard", failure))
        return false;
    struct ini_file *file =
        text ? ini_parse(name, text) : ini_ref(stock_ini("config/keyboards", name));
    bool valid = cap_layout_read(file, out_layout, failure);
    ini_unref(file);
    return valid;
}

static bool keyboard_show(struct call *call)
{
    struct player *player = call_player(call);
    struct pose pose;
    bool has_pose = parameters_pose(call->parameters, "pose", &pose);
    float width = read_length(call, "width", 0.01);
    const char *name = parameters_text(call->parameters, "layout", MAX_NAME);
    const char *text = parameters_text(call->parameters, "layout_text", MAX_LAYOUT_SIZE);
    if (!parameters_check(call->parameters))
        return false;
    struct rig *rig = player_rig(xr_player_of(player));
    if (!name)
        name = text ? "layout_text" : rig->context.settings[SETTING_XR_KEYBOARD].text;
    struct cap_layout layout;
    if (!read_layout(name, text, &layout, call->failure))
        return false;
    rig_show_keyboard(rig, &layout, has_pose ? &pose : NULL, isnan(width) ? 0 : width);
    return follow(call, player);
}

static bool keyboard_hide(struct call *call)
{
    struct player *player = call_player(call);
    if (!parameters_check(call->parameters))
        return false;
    rig_hide_keyboard(player_rig(xr_player_of(player)));
    return follow(call, player);
}

const struct method rig_methods[] = {
    {"interactor.update", interactor_update, NEEDS_SESSION},
    {"origin.set", origin_set, NEEDS_SESSION},
    {"origin.recenter", origin_recenter_method, NEEDS_SESSION},
    {"keyboard.show", keyboard_show, NEEDS_SESSION},
    {"keyboard.hide", keyboard_hide, NEEDS_SESSION},
    {0},
};
