/* The grasps that one hand can switch between, given the game's skeleton, and which it has now. */
#pragma once

#include "grasp_library.h"
#include "service_settings.h"

/*
 * Returns the name of the grasp for a type of control, or "". Here and below, `settings` are the
 * values of the service's settings.
 */
const char *grasp_name_for_control(const struct setting_value *settings, const char *type);

/* Adds a problem for each setting that names a grasp or a skeleton which the library lacks. */
void grasp_settings_check(const struct setting_value *settings, const struct grasp_library *library,
                          struct problems *problems);

/* All zeros has nothing on offer. The entries are those of a library that outlives it. */
struct grasp_choice {
    const struct grasp_entry **offered; /* one of each name */
    size_t count;
    const struct grasp_entry *current; /* NULL only if none is offered */
    const struct grasp_entry *chosen;  /* it becomes current once the hand has let go */
};

/* Returns "" for NULL. */
const char *grasp_entry_name(const struct grasp_entry *entry);

/* Lists what the library has for this hand. The current and the chosen grasp stay, if they can. */
void grasp_choice_offer(struct grasp_choice *choice, const struct grasp_library *library, int side,
                        const struct setting_value *settings);

/* In any letter case, though the exact one comes first. Returns NULL if it is not on offer. */
const struct grasp_entry *grasp_choice_find(const struct grasp_choice *choice, const char *name);

/* Chooses the grasp that is this many places further on, wrapping round at the ends. */
void grasp_choice_cycle(struct grasp_choice *choice, int steps);

/* Sets the failure to say why a name is not on offer, and returns false. */
bool grasp_choice_refuse(const struct grasp_choice *choice, const struct grasp_library *library,
                         const char *name, struct failure *failure);

void grasp_choice_finish(struct grasp_choice *choice);
