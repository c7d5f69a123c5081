/*
 * Finds the action sets, layers and groups of a Steam layout, and gives those in use their modes.
 */
#pragma once

#include "steam_state.h"

/* What a preset says about one group, as in "7" "joystick active modeshift". */
struct assignment {
    char source[WORD_SIZE];
    bool is_active;
    bool is_shift;
};

void steam_read_presets(struct steam *steam);

struct node *preset_first_assignment(const struct preset *preset);
struct assignment assignment_read(const struct node *node);

/* Follows a group that only refers to another. Returns NULL if there is none. */
struct node *steam_find_group(const struct steam *steam, const char *id);

/* Returns the set under a layer, or the preset itself if it is a set. */
struct preset *steam_set_of(struct steam *steam, struct preset *preset);

/*
 * Translates a binding's "mode_shift", or a "controller_action" that switches a set or a layer.
 * `words` are those of the binding. Returns false if it is neither.
 */
bool steam_translate_switch(const struct group *group, const struct press *press,
                            struct node *binding, char words[3][WORD_SIZE]);
