#include "locomotion.h"

const char *const locomotion_key_names[] = {"walk", "turn", "recenter", NULL};

static const float SNAP_PRESS = 0.7F;
static const float SNAP_RELEASE = 0.4F;

bool locomotion_connect(struct locomotion *locomotion, struct path_tree *tree,
                        const struct action_list *actions, struct failure *failure)
{
    static const enum value_type types[LOCOMOTION_KEY_COUNT][2] = {
        {VALUE_VEC2, VALUE_VEC2}, {VALUE_AXIS, VALUE_VEC2}, {VALUE_BUTTON, VALUE_AXIS}};
    for (size_t i = 0; i < LOCOMOTION_KEY_COUNT; i++) {
        if (!source_find(locomotion_key_names[i], locomotion->names[i], types[i], tree, actions,
                         &locomotion->paths[i], failure))
            return false;
    }
    return true;
}

/* The first snap comes at once; only repeats wait. */
static void snap(struct locomotion *locomotion, const struct setting_value *settings,
                 struct locomotion_frame frame, float level, struct origin *origin)
{
    int way = level < 0 ? -1 : 1;
    bool held = way == locomotion->snapping;
    float threshold = held ? SNAP_RELEASE : SNAP_PRESS;
    if (fabsf(level) < threshold) {
        locomotion->snapping = 0;
        return;
    }
    locomotion->snapping = way;
    if (held && frame.now < locomotion->next_snap)
        return;
    locomotion->next_snap = frame.now + from_seconds(settings[SETTING_SNAP_REPEAT].number);
    if (!frame.may_turn)
        return;
    origin_turn(origin, frame.head, (float)way * (float)settings[SETTING_SNAP_ANGLE].number);
    origin->leaps++;
}

struct locomotion_result locomotion_step(struct locomotion *locomotion,
                                         const struct path_tree *tree,
                                         const struct setting_value *settings,
                                         struct locomotion_frame frame, struct origin *origin)
{
    struct locomotion_result result = {0};
    float metres = (float)settings[SETTING_WALK_SPEED].number * frame.dt;
    if (locomotion->walk[0] != 0 || locomotion->walk[1] != 0)
        result.walk = origin_heading(origin, frame.head, locomotion->walk[0] * metres,
                                     locomotion->walk[1] * metres);
    result.smooth_turn = locomotion->turn * (float)settings[SETTING_TURN_SPEED].number * frame.dt;
    if (result.smooth_turn != 0)
        origin_turn(origin, frame.head, result.smooth_turn);

    for (size_t part = 0; part < 2; part++)
        locomotion->walk[part] = source_level(tree, locomotion->paths[LOCOMOTION_WALK], part);
    float level = source_level(tree, locomotion->paths[LOCOMOTION_TURN], 0);
    if (strcmp(settings[SETTING_TURN_STYLE].text, "smooth") != 0)
        snap(locomotion, settings, frame, level, origin);
    else if (frame.may_turn)
        locomotion->turn = level;
    else
        locomotion->turn = 0;

    bool recentering = source_is_down(tree, locomotion->paths[LOCOMOTION_RECENTER]);
    result.has_recentred = recentering && !locomotion->recentering;
    if (result.has_recentred)
        origin_recenter(origin, frame.head);
    locomotion->recentering = recentering;
    return result;
}

bool locomotion_is_moving(const struct locomotion *locomotion)
{
    return locomotion->walk[0] != 0 || locomotion->walk[1] != 0 || locomotion->turn != 0 ||
           locomotion->snapping;
}
