#include "reading.h"

#include "alloc.h"

/* A finger stops poking at the first curl, and starts again below the second. */
static const float CURLED = 0.6F;
static const float STRAIGHTENED = 0.5F;

/* Curls. Three fingers hold on above the first, if the index finger is straighter by the second. */
static const float HOLDING = 0.5F;
static const float INDEX_LEAD = 0.15F;

/* A cursor's ray leaves a camera, which is at its pose or else at the origin. */
static bool read_aim(const struct path_tree *tree, const struct interactor *interactor,
                     struct pose *out_aim)
{
    const struct sources *sources = &interactor->sources;
    path_id cursor = sources->paths[KEY_CURSOR];
    if (cursor == PATH_NONE)
        return source_pose(tree, sources->paths[KEY_POSE], out_aim);

    struct pose camera = POSE_IDENTITY;
    path_id camera_path = sources->paths[KEY_POSE];
    if (camera_path != PATH_NONE && !source_pose(tree, camera_path, &camera))
        return false;
    float spread = tanf(glm_rad((float)keys_number(&interactor->keys, KEY_FOV) / 2));
    float right = (2 * source_level(tree, cursor, 0) - 1) * spread *
                  (float)keys_number(&interactor->keys, KEY_ASPECT);
    float up = (1 - 2 * source_level(tree, cursor, 1)) * spread;
    versors turn =
        rotation_from_degrees(glm_deg(atanf(-right)), glm_deg(atan2f(up, hypotf(right, 1))), 0);
    *out_aim = (struct pose){camera.position, glms_quat_mul(camera.rotation, turn)};
    return sources->cursor_active == PATH_NONE || source_is_down(tree, sources->cursor_active);
}

static void read_buttons(const struct path_tree *tree, const path_id *paths, struct reading *now)
{
    now->buttons[BUTTON_SELECT] = source_is_down(tree, paths[KEY_SELECT]);
    now->buttons[BUTTON_GRAB] = source_is_down(tree, paths[KEY_GRAB]);
    now->buttons[BUTTON_ACTIVATE] = source_is_down(tree, paths[KEY_ACTIVATE]);
    now->buttons[BUTTON_TELEPORT] = source_is_down(tree, paths[KEY_TELEPORT]);
    now->move = source_level(tree, paths[KEY_MOVE], 1);
    now->rotate = source_level(tree, paths[KEY_ROTATE], 0);
}

static bool is_selecting(const struct path_tree *tree, const struct hand_sources *hand)
{
    return source_is_down(tree, hand->pinch) || source_level(tree, hand->trigger, 0) > 0;
}

/* A gaze borrows the hand that selects, and keeps it for as long as it holds something. */
static enum hand_choice choose_hand(const struct path_tree *tree,
                                    const struct interactor *interactor)
{
    const struct sources *sources = &interactor->sources;
    if (!sources->borrows_hand)
        return sources->hand;
    if (interactor->hold.button != BUTTON_NONE || interactor->awaited)
        return interactor->before.hand;
    if (!interactor_has_pressed(interactor, BUTTON_SELECT))
        return HAND_NONE;
    if (is_selecting(tree, &sources->hands[HAND_RIGHT]))
        return HAND_RIGHT;
    if (is_selecting(tree, &sources->hands[HAND_LEFT]))
        return HAND_LEFT;
    return HAND_NONE;
}

/* A bare hand's aim is copied to where a controller's would be, so the two are then equal. */
static bool read_controller_tip(const struct path_tree *tree, const struct hand_sources *hand,
                                struct pose *out_tip)
{
    if (value_equal(VALUE_POSE, path_tree_value(tree, hand->aim),
                    path_tree_value(tree, hand->bare_aim)))
        return false;
    return source_pose(tree, hand->aim, out_tip);
}

static void read_tip(const struct path_tree *tree, struct interactor *interactor)
{
    const struct sources *sources = &interactor->sources;
    const struct reading *before = &interactor->before;
    struct reading *now = &interactor->now;
    now->tip = TIP_NONE;
    now->pokes = false;
    if (!now->is_on)
        return;
    if (source_pose(tree, sources->paths[KEY_FINGERTIP], &now->fingertip)) {
        bool was_straight = before->tip == TIP_FINGER && before->pokes;
        now->tip = TIP_FINGER;
        now->pokes = source_level(tree, sources->curl, 0) < (was_straight ? CURLED : STRAIGHTENED);
    }
    if (!now->pokes && sources->has_tip &&
        read_controller_tip(tree, &sources->hands[sources->hand], &now->fingertip)) {
        now->tip = TIP_CONTROLLER;
        now->pokes = true;
    }
}

/*
 * What a fist has taken stays in its other three fingers, so that the index finger can straighten
 * and curl again as on a trigger. Curls are smoothed and so come late. A hand that opens all its
 * fingers together must not wait for them, or its throws would be late too.
 */
static void free_index_finger(const struct path_tree *tree, const struct hand_sources *hand,
                              struct interactor *interactor)
{
    const struct reading *before = &interactor->before;
    struct reading *now = &interactor->now;
    now->is_index_free = false;
    if (interactor->hold.button != BUTTON_GRAB || !before->is_bare_and_closed ||
        now->is_bare_and_closed)
        return;
    float least_curl = 1;
    for (size_t i = 0; i < COUNT_OF(hand->outer_curls); i++)
        least_curl = fminf(least_curl, source_level(tree, hand->outer_curls[i], 0));
    bool index_leads = least_curl - source_level(tree, hand->index_curl, 0) > INDEX_LEAD;
    if (least_curl <= HOLDING || !(index_leads || before->is_index_free))
        return;
    now->is_index_free = true;
    now->is_bare_and_closed = true;
    now->buttons[BUTTON_GRAB] = true;
}

/* A bare hand's buttons come from its joints, so they are not known while it is out of sight. */
static void bridge_gap(struct interactor *interactor)
{
    const struct reading *before = &interactor->before;
    struct reading *now = &interactor->now;
    if (interactor->hold.button == BUTTON_NONE || !before->is_bare_and_closed ||
        hold_is_tracked(interactor))
        return;
    now->is_bare_and_closed = true;
    memcpy(now->buttons, before->buttons, sizeof now->buttons);
}

/* Buttons are read even while it is off, so that one which was down all along is not a press. */
void reading_take(const struct avatar *avatar, struct interactor *interactor)
{
    const struct path_tree *tree = avatar->context.tree;
    const struct sources *sources = &interactor->sources;
    struct reading *now = &interactor->now;
    interactor->before = *now;
    now->is_on = !avatar->resting && keys_number(&interactor->keys, KEY_ENABLED) != 0;
    read_buttons(tree, sources->paths, now);

    now->hand = choose_hand(tree, interactor);
    const struct hand_sources *hand = &sources->hands[now->hand];
    path_id grip = sources->borrows_hand ? hand->grip : sources->paths[KEY_GRIP];
    now->aims = now->is_on && read_aim(tree, interactor, &now->aim);
    now->grips = now->is_on && source_pose(tree, grip, &now->grip);
    now->is_bare_and_closed = source_is_down(tree, hand->pinch) || source_is_down(tree, hand->fist);
    read_tip(tree, interactor);
    free_index_finger(tree, hand, interactor);
    bridge_gap(interactor);
}
