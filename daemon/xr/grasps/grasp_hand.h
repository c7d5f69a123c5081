/*
 * Closes one of a player's hands: plays its grasp as far as the player squeezes, and stops each
 * finger where it meets what the hand holds.
 */
#pragma once

#include "actions.h"
#include "grasp_choice.h"
#include "squeeze.h"

enum {
    MAX_HOLDERS = 16
};

/* The paths of one of the hand's interactors, which say what it holds. */
struct holder {
    path_id select;
    path_id part;
    path_id held;
    path_id hand_pose;
    path_id hand_grip;
};

struct hand_outputs {
    path_id name;
    path_id chosen;
    path_id names;
    path_id skeleton;
    path_id amount;
    path_id joints;
    path_id forces[FINGER_COUNT];
    path_id bones[MAX_BONES];
    size_t bone_count;
};

/* Set the first four members and leave the rest zero. */
struct grasp_hand {
    int side;
    struct path_tree *tree;
    const struct scene *scene;
    const struct setting_value *settings; /* the service's, which may change between steps */
    struct grasp_choice choice;

    path_id close_inputs[2];  /* the larger gives the amount */
    path_id switch_inputs[2]; /* the previous grasp, and the next */
    bool switch_inputs_down[2];
    path_id grip;
    path_id origin;
    struct holder holders[MAX_HOLDERS];
    size_t holder_count;

    /* Of the last step. */
    const struct grasp_entry *playing; /* the current grasp, or that of the control in hand */
    double amount;
    float closing; /* the amount; but more on what the hand holds, and 1 on a control */
    bool is_on_control;
    float forces[FINGER_COUNT];
    node_id held; /* the node that the fingers can meet, or 0 */
    struct collider collider;
    struct squeeze squeeze;
    bool lagging; /* the search has more to do */

    bool shown; /* somebody has asked for its paths */
    bool stale; /* the paths that describe its grasps must be written again */
    struct hand_outputs outputs;
    float posed[FINGER_COUNT][PHALANGES]; /* the amounts that the paths show */
    vec3s joints[1 + FINGER_COUNT * FINGER_JOINTS];
};

/* Finds its actions, or without them the squeeze and the bare hand. It forgets its interactors. */
void grasp_hand_connect(struct grasp_hand *hand, const struct action_list *actions);
void grasp_hand_add_interactor(struct grasp_hand *hand, const char *name);

/* The old library must last until this returns, and the new one from then on. */
void grasp_hand_offer(struct grasp_hand *hand, const struct grasp_library *library);

void grasp_hand_step(struct grasp_hand *hand);

/* From 0 to 1, before the player's haptic strength. */
double grasp_hand_vibration(const struct grasp_hand *hand);

/* Adds the paths under /grasp/HAND, which each step writes from then on. */
void grasp_hand_show(struct grasp_hand *hand);

/* Adds the path of a bone that some grasp on offer has. It is null until that grasp is worn. */
path_id grasp_hand_provide_bone(struct grasp_hand *hand, const char *path);
