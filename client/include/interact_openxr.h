/*
 * Forwards an OpenXR session's controllers, poses and hands to Interact, and haptics back to it.
 * The game then gets its own poses, which are for its display time, in place of those that the
 * service reads from the runtime. Link libinteract-openxr.
 *
 * The functions make OpenXR calls on the caller's thread, and return the first result that failed.
 */
#ifndef INTERACT_OPENXR_H
#define INTERACT_OPENXR_H

#include <openxr/openxr.h>

#include <interact.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct interact_openxr interact_openxr;

enum interact_openxr_flag {
    INTERACT_OPENXR_GAZE = 1 << 0,       /* the instance has XR_EXT_eye_gaze_interaction */
    INTERACT_OPENXR_HANDS = 1 << 1,      /* it has XR_EXT_hand_tracking */
    INTERACT_OPENXR_SHARED = 1 << 2,     /* every game is to hear it, and it is no fallback */
    INTERACT_OPENXR_HAND_SOURCE = 1 << 3 /* it has XR_EXT_hand_tracking_data_source */
};

/* Makes an action set, which the game attaches and syncs along with its own. */
XrResult interact_openxr_create(interact_client *client, XrInstance instance, unsigned flags,
                                interact_openxr **out_forwarder);
XrActionSet interact_openxr_action_set(const interact_openxr *forwarder);

/* Accepts NULL. Call it before the session, the instance and the client end. */
void interact_openxr_destroy(interact_openxr *forwarder);

/*
 * Forwards an action of the game's own as an input such as "trigger/value", "aim" or "haptic", in
 * place of the set's. It needs the subaction paths of both hands. Call it before suggesting.
 */
XrResult interact_openxr_use_action(interact_openxr *forwarder, const char *input, XrAction action,
                                    XrActionType type);

/*
 * Suggests the set's bindings for a profile together with the game's own, which may be none: a
 * runtime keeps only the last suggestion. With NULL, it does so for every profile that it knows.
 */
XrResult interact_openxr_suggest(interact_openxr *forwarder, const char *profile,
                                 const XrActionSuggestedBinding *own, uint32_t own_count);

/* Adds the devices, once the set is attached. Poses are in `base`. Stopping removes them. */
XrResult interact_openxr_start(interact_openxr *forwarder, XrSession session, XrSpace base);
void interact_openxr_stop(interact_openxr *forwarder);

/*
 * Call each frame after xrSyncActions(), with the predicted display time. It also tells the service
 * whether the game has the headset's focus, which XR input then follows instead of the window's.
 * The next interact_poll() waits up to 4 ms for what follows from the poses. They have that time
 * if the instance has XR_KHR_convert_timespec_time, and else the time of this call.
 */
XrResult interact_openxr_forward(interact_openxr *forwarder, XrTime time);

/* Give it every event of the client; it ignores those that it has no use for. */
void interact_openxr_handle_event(interact_openxr *forwarder, const interact_event *event);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
