/* Passes on the headset's focus, which has nothing to do with that of the game's window. */
#include "forwarder.h"

static const char FOCUSED[] = "focused";
static const char UNFOCUSED[] = "unfocused";

static bool is_controller_active(const interact_openxr *forwarder, int side)
{
    XrActionStateGetInfo info = {
        .type = XR_TYPE_ACTION_STATE_GET_INFO,
        .action = forwarder->inputs[ROW_AIM].action,
        .subactionPath = forwarder->hands[side],
    };
    XrActionStatePose state = {.type = XR_TYPE_ACTION_STATE_POSE};
    return XR_SUCCEEDED(xrGetActionStatePose(forwarder->session, &info, &state)) && state.isActive;
}

/*
 * Only the game may read the session's events, so the focus is found another way. No action is
 * active without it. If none is active, stopping a motor disturbs nothing, and its result says
 * whether the session is focused.
 */
static bool has_focus(const interact_openxr *forwarder)
{
    if (is_controller_active(forwarder, 0) || is_controller_active(forwarder, 1))
        return true;
    XrHapticActionInfo info = {
        .type = XR_TYPE_HAPTIC_ACTION_INFO,
        .action = forwarder->inputs[ROW_HAPTIC].action,
        .subactionPath = forwarder->hands[0],
    };
    return xrStopHapticFeedback(forwarder->session, &info) != XR_SESSION_NOT_FOCUSED;
}

static bool tell(const interact_openxr *forwarder, const char *state)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "state", state);
    bool sent = parameters && interact_notify(forwarder->client, "session.headset", parameters);
    interact_data_destroy(parameters);
    return sent;
}

void focus_forward(interact_openxr *forwarder)
{
    /* Shared devices are for other games, each of which has a focus of its own. */
    if (forwarder->flags & INTERACT_OPENXR_SHARED)
        return;
    const char *state = has_focus(forwarder) ? FOCUSED : UNFOCUSED;
    if (state != forwarder->told_focus && tell(forwarder, state))
        forwarder->told_focus = state;
}

void focus_withdraw(interact_openxr *forwarder)
{
    if (forwarder->told_focus)
        tell(forwarder, "none");
    forwarder->told_focus = NULL;
}
