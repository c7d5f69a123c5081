#include "virtual_pads.h"

static const double BOTH_MOTORS_HERTZ = 160;
static const double LONGEST_RUMBLE = 3600; /* seconds */

enum {
    STICKS = VIRTUAL_BUTTON_COUNT,
    TRIGGERS = STICKS + 2,
    TRIGGER_CLICKS = TRIGGERS + 2,
};

static const char *const names[PAD_ACTION_COUNT] = {
    [VIRTUAL_A] = "a",
    [VIRTUAL_B] = "b",
    [VIRTUAL_X] = "x",
    [VIRTUAL_Y] = "y",
    [VIRTUAL_SHOULDER_LEFT] = "shoulder_left",
    [VIRTUAL_SHOULDER_RIGHT] = "shoulder_right",
    [VIRTUAL_SELECT] = "select",
    [VIRTUAL_START] = "start",
    [VIRTUAL_GUIDE] = "guide",
    [VIRTUAL_STICK_LEFT] = "thumbstick_left/click",
    [VIRTUAL_STICK_RIGHT] = "thumbstick_right/click",
    [VIRTUAL_UP] = "dpad/up",
    [VIRTUAL_DOWN] = "dpad/down",
    [VIRTUAL_LEFT] = "dpad/left",
    [VIRTUAL_RIGHT] = "dpad/right",
    [STICKS] = "thumbstick_left",
    [STICKS + 1] = "thumbstick_right",
    [TRIGGERS] = "trigger_left",
    [TRIGGERS + 1] = "trigger_right",
    [TRIGGER_CLICKS] = "trigger_left/click",
    [TRIGGER_CLICKS + 1] = "trigger_right/click",
};

void pad_actions_find(struct pad_actions *actions, const struct action_list *list)
{
    for (size_t i = 0; i < PAD_ACTION_COUNT; i++) {
        const struct action *action = action_list_find(list, names[i], NULL);
        assert(action);
        actions->indexes[i] = (size_t)(action - list->actions);
    }
}

static const double *read_action(const struct pad_actions *actions, const struct player *player,
                                 size_t which)
{
    path_id path = player->actions.actions[actions->indexes[which]].path;
    return path_tree_value(&player->tree, path)->numbers;
}

struct virtual_pad_state pad_actions_read(const struct pad_actions *actions,
                                          const struct player *player)
{
    struct virtual_pad_state state;
    for (size_t i = 0; i < VIRTUAL_BUTTON_COUNT; i++)
        state.buttons[i] = read_action(actions, player, i)[0] != 0;
    for (size_t side = 0; side < 2; side++) {
        memcpy(state.sticks[side], read_action(actions, player, STICKS + side),
               sizeof state.sticks[side]);
        state.triggers[side] = fmax(read_action(actions, player, TRIGGERS + side)[0],
                                    read_action(actions, player, TRIGGER_CLICKS + side)[0]);
    }
    return state;
}

/* An octave down leaves a pulse to the heavy motor, and an octave up to the light one. */
static bool make_effect(const struct rumble *rumble, struct effect *out_effect)
{
    double amplitude = fmax(rumble->heavy, rumble->light);
    if (amplitude <= 0)
        return false;
    double frequency = BOTH_MOTORS_HERTZ * exp2((rumble->light - rumble->heavy) / amplitude);
    struct pulse *pulse = &out_effect->whole;
    struct failure failure;
    return pulse_set(pulse, "target", "gamepad", NAN, &failure) &&
           pulse_set(pulse, "amplitude", NULL, amplitude, &failure) &&
           pulse_set(pulse, "frequency", NULL, frequency, &failure) &&
           pulse_set(pulse, "duration", NULL, LONGEST_RUMBLE, &failure) &&
           effect_complete(out_effect, &failure);
}

void rumble_play(struct rumble *rumble, struct session *session, struct player *player,
                 nanoseconds now)
{
    if (rumble->effect)
        mixer_stop(&player->mixer, rumble->effect);
    rumble->effect = 0;
    struct effect effect = {0};
    if (make_effect(rumble, &effect))
        rumble->effect = session_play(session, player, &effect, now);
    else
        session_publish(session, player, now);
}
