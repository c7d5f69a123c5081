#include "sources.h"

#include <stdio.h>

#include "ini_file.h"

static const enum value_type key_types[SOURCE_KEY_COUNT][2] = {
    [KEY_POSE] = {VALUE_POSE, VALUE_POSE},       [KEY_GRIP] = {VALUE_POSE, VALUE_POSE},
    [KEY_FINGERTIP] = {VALUE_POSE, VALUE_POSE},  [KEY_CURSOR] = {VALUE_VEC2, VALUE_VEC2},
    [KEY_SELECT] = {VALUE_BUTTON, VALUE_AXIS},   [KEY_ACTIVATE] = {VALUE_BUTTON, VALUE_AXIS},
    [KEY_TELEPORT] = {VALUE_BUTTON, VALUE_AXIS}, [KEY_MOVE] = {VALUE_AXIS, VALUE_VEC2},
    [KEY_ROTATE] = {VALUE_AXIS, VALUE_VEC2},     [KEY_GRAB] = {VALUE_BUTTON, VALUE_AXIS},
};

static path_id find_action(const char *name, const struct action_list *actions,
                           struct failure *failure)
{
    char key[2 * MAX_NAME];
    snprintf(key, sizeof key, "%s", name);
    ini_lower(key);
    const struct action *action = action_list_find(actions, key, failure);
    if (!action)
        return PATH_NONE;
    return action->path;
}

bool source_find(const char *key, const char *name, const enum value_type types[2],
                 struct path_tree *tree, const struct action_list *actions, path_id *out_path,
                 struct failure *failure)
{
    *out_path = PATH_NONE;
    if (!*name)
        return true;
    path_id id;
    if (*name == '/')
        id = path_tree_resolve(tree, name, failure);
    else
        id = find_action(name, actions, failure);
    if (id == PATH_NONE)
        return false;
    const struct path *path = &tree->paths[id];
    if (path->type != types[0] && path->type != types[1])
        return fail(failure, FAILURE_INVALID, "\"%s\" takes the type %s, but %s is of type %s", key,
                    value_type_names[types[0]], path->name, value_type_names[path->type]);
    *out_path = id;
    return true;
}

static enum hand_choice hand_of(const struct keys *keys)
{
    const char *pose = keys->sources[KEY_POSE];
    if (keys_have(keys, KEY_HAND))
        return (enum hand_choice)keys_number(keys, KEY_HAND);
    if (!path_has_prefix(pose, "/dev"))
        return HAND_NONE;
    if (strstr(pose, "/left/"))
        return HAND_LEFT;
    if (strstr(pose, "/right/"))
        return HAND_RIGHT;
    return HAND_NONE;
}

static path_id find_input(struct path_tree *tree, const char *class_name, enum hand_choice hand,
                          const char *input)
{
    char name[MAX_PATH_LENGTH];
    const char *side = hand == HAND_LEFT ? "left" : "right";
    snprintf(name, sizeof name, "/dev/%s/input/%s/%s", class_name, side, input);
    return path_tree_resolve(tree, name, NULL);
}

static struct hand_sources find_hand(struct path_tree *tree, enum hand_choice hand)
{
    return (struct hand_sources){
        .aim = find_input(tree, "spatial", hand, "aim"),
        .grip = find_input(tree, "spatial", hand, "grip"),
        .trigger = find_input(tree, "xr", hand, "trigger/value"),
        .bare_aim = find_input(tree, "hand", hand, "aim"),
        .pinch = find_input(tree, "hand", hand, "pinch/click"),
        .fist = find_input(tree, "hand", hand, "grab/click"),
        .index_curl = find_input(tree, "hand", hand, "curl/index"),
        .outer_curls = {find_input(tree, "hand", hand, "curl/middle"),
                        find_input(tree, "hand", hand, "curl/ring"),
                        find_input(tree, "hand", hand, "curl/little")},
    };
}

/* The tip /dev/hand/input/left/index_tip has its curl at /dev/hand/input/left/curl/index. */
static path_id find_curl(struct path_tree *tree, path_id fingertip)
{
    if (fingertip == PATH_NONE || !path_has_prefix(tree->paths[fingertip].name, "/dev/hand"))
        return PATH_NONE;
    const char *tip = tree->paths[fingertip].name;
    const char *finger = strrchr(tip, '/') + 1;
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "%.*scurl/%.*s", (int)(finger - tip), tip,
             (int)strcspn(finger, "_"), finger);
    return path_tree_resolve(tree, name, NULL);
}

static void find_hands(const struct keys *keys, struct path_tree *tree, struct sources *sources)
{
    static const struct hand_sources none = {
        .aim = PATH_NONE,
        .grip = PATH_NONE,
        .trigger = PATH_NONE,
        .bare_aim = PATH_NONE,
        .pinch = PATH_NONE,
        .fist = PATH_NONE,
        .index_curl = PATH_NONE,
        .outer_curls = {PATH_NONE, PATH_NONE, PATH_NONE},
    };
    sources->is_gaze = strcmp(keys->sources[KEY_POSE], "/dev/spatial/input/gaze") == 0;
    sources->borrows_hand =
        sources->is_gaze && sources->hand == HAND_NONE && !keys_have(keys, KEY_GRIP);
    sources->has_tip = sources->hand != HAND_NONE && !keys_have(keys, KEY_FINGERTIP);
    sources->curl = find_curl(tree, sources->paths[KEY_FINGERTIP]);
    sources->hands[HAND_NONE] = none;
    for (enum hand_choice hand = HAND_LEFT; hand <= HAND_RIGHT; hand++) {
        sources->hands[hand] = none;
        if (hand == sources->hand || sources->borrows_hand)
            sources->hands[hand] = find_hand(tree, hand);
    }
}

bool sources_find(const struct keys *keys, struct path_tree *tree,
                  const struct action_list *actions, struct sources *out_sources,
                  struct failure *failure)
{
    static const char *const of_hands[][SOURCE_KEY_COUNT] = {
        [HAND_LEFT] = {[KEY_GRIP] = "/dev/spatial/input/left/grip",
                       [KEY_FINGERTIP] = "/dev/hand/input/left/index_tip"},
        [HAND_RIGHT] = {[KEY_GRIP] = "/dev/spatial/input/right/grip",
                        [KEY_FINGERTIP] = "/dev/hand/input/right/index_tip"},
    };
    struct sources sources = {.cursor_active = PATH_NONE, .hand = hand_of(keys)};
    bool placed = false;
    for (size_t key = 0; key < SOURCE_KEY_COUNT; key++) {
        const char *name = keys->sources[key];
        if (!keys_have(keys, key) && of_hands[sources.hand][key])
            name = of_hands[sources.hand][key];
        if (!source_find(key_names[key], name, key_types[key], tree, actions, &sources.paths[key],
                         failure))
            return false;
        if (key < KEY_SELECT && sources.paths[key] != PATH_NONE)
            placed = true;
    }
    if (!placed)
        return fail(failure, FAILURE_INVALID,
                    "it needs a \"pose\", a \"cursor\", a \"grip\" or a \"fingertip\"");

    if (path_has_prefix(keys->sources[KEY_CURSOR], "/dev/cursor")) {
        char active[MAX_PATH_LENGTH];
        snprintf(active, sizeof active, "%s/active", keys->sources[KEY_CURSOR]);
        sources.cursor_active = path_tree_resolve(tree, active, NULL);
    }
    for (size_t key = 0; key < SOURCE_KEY_COUNT; key++) {
        if (sources.paths[key] != PATH_NONE)
            path_tree_use(tree, sources.paths[key]);
    }
    find_hands(keys, tree, &sources);
    *out_sources = sources;
    return true;
}

/* A script can give an action any numbers, and those out of all reach count as not tracked. */
bool source_pose(const struct path_tree *tree, path_id id, struct pose *out_pose)
{
    if (id == PATH_NONE)
        return false;
    const union value *value = path_tree_value(tree, id);
    if (!value_pose_is_tracked(value))
        return false;
    for (size_t i = 0; i < value_width(VALUE_POSE); i++) {
        if (!(fabs(value->numbers[i]) <= MAX_COORDINATE))
            return false;
    }
    *out_pose = pose_from_value(value);
    return true;
}
