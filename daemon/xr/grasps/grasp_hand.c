#include "grasp_hand.h"

#include "alloc.h"
#include "hand_outputs.h"
#include "pose_value.h"
#include "skeleton.h"

/* A hand that is closed further than this has not let go. */
static const float HALF_CLOSED = 0.5F;

/* On what it holds, a hand has closed at this amount. The rest of the squeeze is all force. */
static const float FIRM_HOLD = 0.5F;

/* On a control, fingers close this far even inside its collider, so that their shape shows. */
static const float LEAST_ON_CONTROL = 0.5F;

/* Metres that a held collider may shift in the hand before the fingers are fitted to it again. */
static const float LEAST_SHIFT = 0.0003F;

/* Metres from the wrist, which no fingertip passes. */
static const float HAND_REACH = 0.21F;

static path_id find_action(const struct grasp_hand *hand, const struct action_list *actions,
                           const char *verb)
{
    char key[MAX_NAME];
    snprintf(key, sizeof key, "%s_%s", verb, side_names[hand->side]);
    const struct action *action = action_list_find(actions, key, NULL);
    if (!action || (action->type != VALUE_BUTTON && action->type != VALUE_AXIS))
        return PATH_NONE;
    return action->path;
}

static path_id add_input(const struct grasp_hand *hand, const char *class_name, const char *input,
                         enum value_type type)
{
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/dev/%s/input/%s/%s", class_name, side_names[hand->side], input);
    return path_tree_add(hand->tree, name, type, PATH_INPUT);
}

void grasp_hand_connect(struct grasp_hand *hand, const struct action_list *actions)
{
    hand->close_inputs[0] = hand->close_inputs[1] = find_action(hand, actions, "grasp");
    if (hand->close_inputs[0] == PATH_NONE) {
        hand->close_inputs[0] = add_input(hand, "xr", "squeeze/value", VALUE_AXIS);
        hand->close_inputs[1] = add_input(hand, "hand", "grab/value", VALUE_AXIS);
    }
    hand->switch_inputs[0] = find_action(hand, actions, "previous_grasp");
    hand->switch_inputs[1] = find_action(hand, actions, "next_grasp");
    hand->grip = add_input(hand, "spatial", "grip", VALUE_POSE);
    hand->origin = path_tree_find(hand->tree, "/origin", strlen("/origin"));
    hand->holder_count = 0;
}

static path_id find_output(const struct grasp_hand *hand, const char *interactor,
                           const char *output)
{
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/interactor/%s/%s", interactor, output);
    return path_tree_find(hand->tree, name, strlen(name));
}

void grasp_hand_add_interactor(struct grasp_hand *hand, const char *name)
{
    if (hand->holder_count == MAX_HOLDERS)
        return;
    hand->holders[hand->holder_count++] = (struct holder){
        .select = find_output(hand, name, "select"),
        .part = find_output(hand, name, "part"),
        .held = find_output(hand, name, "held"),
        .hand_pose = find_output(hand, name, "hand_pose"),
        .hand_grip = find_output(hand, name, "hand_grip"),
    };
}

void grasp_hand_offer(struct grasp_hand *hand, const struct grasp_library *library)
{
    grasp_choice_offer(&hand->choice, library, hand->side, hand->settings);
    hand->playing = NULL;
    hand->stale = true;
}

static const union value *value_of(const struct grasp_hand *hand, path_id id)
{
    if (id == PATH_NONE)
        return &value_rest;
    return path_tree_value(hand->tree, id);
}

static const struct holder *find_holder(const struct grasp_hand *hand)
{
    for (size_t i = 0; i < hand->holder_count; i++) {
        if (value_of(hand, hand->holders[i].select)->integer != 0)
            return &hand->holders[i];
    }
    return NULL;
}

static void follow_choice(struct grasp_hand *hand, bool holds)
{
    static const int directions[] = {-1, 1};
    for (int i = 0; i < 2; i++) {
        bool down = value_of(hand, hand->switch_inputs[i])->numbers[0] >= 0.5;
        if (down && !hand->switch_inputs_down[i])
            grasp_choice_cycle(&hand->choice, directions[i]);
        hand->switch_inputs_down[i] = down;
    }
    if (!holds && hand->amount <= HALF_CLOSED)
        hand->choice.current = hand->choice.chosen;
}

static void choose_grasp(struct grasp_hand *hand, const struct holder *holder)
{
    const char *control = "";
    if (holder)
        control = value_text(value_of(hand, holder->hand_pose));
    const char *name = grasp_name_for_control(hand->settings, control);
    const struct grasp_entry *entry = grasp_choice_find(&hand->choice, name);
    if (!entry)
        entry = hand->choice.current;
    hand->is_on_control = *name != '\0';
    hand->closing = hand->is_on_control ? 1 : (float)hand->amount;
    if (entry == hand->playing)
        return;
    hand->playing = entry;
    hand->held = 0;
    hand->stale = true;
    if (entry)
        squeeze_init(&hand->squeeze, entry->grasp);
}

/*
 * Gives the held node's collider in the wrist's frame. A carried node is taken where it should be,
 * since the game moves it a frame later. A control stays where it is, and the hand goes to it. Of a
 * whole, the fingers meet the part that the hand is on.
 */
static bool find_collider(const struct grasp_hand *hand, const struct holder *holder,
                          struct collider *out_collider)
{
    node_id id = value_of(hand, holder->select)->integer;
    node_id part = value_of(hand, holder->part)->integer;
    if (!scene_find(hand->scene, id, NULL) || !scene_find(hand->scene, part, NULL))
        return false;
    const union value *on_control = value_of(hand, holder->hand_grip);
    const union value *tracked = value_of(hand, hand->grip);
    const union value *held = value_of(hand, holder->held);
    struct pose grip;
    struct pose node;
    if (value_pose_is_tracked(on_control)) {
        grip = pose_from_value(on_control);
        node = scene_pose_of(hand->scene, id);
    } else if (value_pose_is_tracked(held) && value_pose_is_tracked(tracked)) {
        grip = pose_within(pose_from_value(value_of(hand, hand->origin)), pose_from_value(tracked));
        node = pose_from_value(held);
    } else {
        return false;
    }
    node.position = glms_vec3_sub(node.position, grip.position); /* first, to keep its precision */
    node = pose_within((struct pose){.rotation = glms_quat_conjugate(grip.rotation)}, node);
    if (part != id)
        node = pose_within(node, scene_pose_from(hand->scene, id, part));
    if (!scene_collider_of(hand->scene, part, pose_within(skeleton_grip(hand->side), node),
                           out_collider))
        return false;
    return collider_least_distance(out_collider) < HAND_REACH;
}

static void fit_fingers(struct grasp_hand *hand, const struct holder *holder)
{
    struct collider collider;
    if (!holder || !hand->playing || hand->closing == 0 ||
        !find_collider(hand, holder, &collider)) {
        hand->held = 0;
        hand->lagging = false;
        memset(hand->forces, 0, sizeof hand->forces);
        return;
    }
    node_id id = value_of(hand, holder->select)->integer;
    bool shifted = id != hand->held || !colliders_agree(&hand->collider, &collider, LEAST_SHIFT);
    if (id != hand->held || (shifted && squeeze_is_rested(&hand->squeeze))) {
        shifted = false;
        hand->held = id;
        hand->collider = collider;
        squeeze_restart(&hand->squeeze, hand->is_on_control ? LEAST_ON_CONTROL : 0);
    }
    hand->collider.mesh = collider.mesh;
    hand->closing = fminf(hand->closing / FIRM_HOLD, 1);
    bool finished = squeeze_search(&hand->squeeze, hand->playing->grasp, hand->side,
                                   &hand->collider, hand->closing);
    hand->lagging = !finished || shifted;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        float touch = squeeze_touch(&hand->squeeze, finger) * FIRM_HOLD;
        hand->forces[finger] = fmaxf((float)hand->amount - touch, 0);
    }
}

void grasp_hand_step(struct grasp_hand *hand)
{
    double amount = greater(value_of(hand, hand->close_inputs[0])->numbers[0],
                            value_of(hand, hand->close_inputs[1])->numbers[0]);
    hand->amount = lesser(greater(amount, 0), 1);
    const struct holder *holder = find_holder(hand);
    follow_choice(hand, holder != NULL);
    if (!holder && !hand->held && !hand->shown)
        return;
    choose_grasp(hand, holder);
    fit_fingers(hand, holder);
    if (hand->shown)
        hand_outputs_write(hand);
}

void grasp_hand_show(struct grasp_hand *hand)
{
    if (hand->shown)
        return;
    for (size_t i = 0; i < COUNT_OF(hand->close_inputs); i++)
        path_tree_use(hand->tree, hand->close_inputs[i]);
    hand->shown = hand->stale = true;
    hand_outputs_add(hand);
    grasp_hand_step(hand);
}

path_id grasp_hand_provide_bone(struct grasp_hand *hand, const char *path)
{
    return hand_outputs_add_bone(hand, path);
}

double grasp_hand_vibration(const struct grasp_hand *hand)
{
    double sum = 0;
    for (int finger = 0; hand->held && finger < FINGER_COUNT; finger++)
        sum += hand->forces[finger];
    return sum / FINGER_COUNT * hand->settings[SETTING_GRASP_HAPTICS].number;
}
