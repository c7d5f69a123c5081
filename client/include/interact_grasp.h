/*
 * Grasps: how each hand closes, and what its fingers feel. These read the paths under /grasp/HAND,
 * so the first call for each waits, as interact_find() does, and its value is there from the next
 * poll. What they return lasts until the next poll.
 */
#ifndef INTERACT_GRASP_H
#define INTERACT_GRASP_H

#include <interact.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef enum interact_hand {
    INTERACT_HAND_LEFT,
    INTERACT_HAND_RIGHT
} interact_hand;

typedef enum interact_finger {
    INTERACT_FINGER_THUMB,
    INTERACT_FINGER_INDEX,
    INTERACT_FINGER_MIDDLE,
    INTERACT_FINGER_RING,
    INTERACT_FINGER_LITTLE
} interact_finger;

/*
 * Chooses a hand's grasp. It takes effect once the hand has let go, with a "grasp.changed" event.
 * Does not wait, and fails as interact_notify() does.
 */
bool interact_grasp_select(interact_client *client, int player, interact_hand hand,
                           const char *name);

/* The grasp that the hand has, and the one that it will have once it has let go. Never NULL. */
const char *interact_grasp_name(interact_client *client, int player, interact_hand hand);
const char *interact_grasp_chosen(interact_client *client, int player, interact_hand hand);

typedef struct interact_grasp_option {
    char name[129];
} interact_grasp_option;

/* For a menu. Fills in up to `capacity` of the hand's grasps, and returns how many there are. */
size_t interact_grasp_options(interact_client *client, int player, interact_hand hand,
                              interact_grasp_option *out_options, size_t capacity);

/* From 0 for open to 1: the input, whether or not the fingers have got that far. */
float interact_grasp_amount(interact_client *client, int player, interact_hand hand);

/* From 0 to 1: how far the amount is past the point where the finger met what the hand holds. */
float interact_grasp_force(interact_client *client, int player, interact_hand hand,
                           interact_finger finger);

/*
 * For a skinned mesh: the bone's rotation in its parent. It is not `tracked` unless the hand's
 * grasp has that bone. For a bone that no grasp has, every call waits.
 */
interact_pose interact_grasp_bone(interact_client *client, int player, interact_hand hand,
                                  const char *bone);

/* In metres, from the grip's pose. Each finger runs from its knuckle to its tip. */
typedef struct interact_hand_joints {
    interact_vec3 wrist;
    interact_vec3 fingers[5][4];
} interact_hand_joints;

/* For drawing a hand without a mesh. Returns false while the hand has no grasp. */
bool interact_grasp_joints(interact_client *client, int player, interact_hand hand,
                           interact_hand_joints *out_joints);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
