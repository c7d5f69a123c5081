/* Translates what one input of a Steam group does when it is pressed. */
#pragma once

#include "steam_state.h"

/* The input is a block of activators, or in version 2 a binding. The press has no kind yet. */
void steam_translate_input(const struct group *group, struct node *input, struct press press);

/* Leaves out each binding at or below a node by name, with one cause for them all. */
void steam_leave_out(const struct steam *steam, struct node *node, const char *cause);

/* Gives the buttons of the setting "gyro_ratchet_button_mask", and returns how many there are. */
size_t steam_read_mask(const struct steam *steam, struct node *settings,
                       const char *out_buttons[64]);
