/* Publishes a hand's grasp, bones, joints and finger forces under /grasp/HAND. */
#pragma once

#include "grasp_hand.h"

/* Adds all the paths but those of bones. */
void hand_outputs_add(struct grasp_hand *hand);

/* Adds the path of a bone. Returns PATH_NONE unless some grasp on offer has that bone. */
path_id hand_outputs_add_bone(struct grasp_hand *hand, const char *path);

void hand_outputs_write(struct grasp_hand *hand);
