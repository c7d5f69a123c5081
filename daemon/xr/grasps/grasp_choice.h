/* The grasps that one hand is offered, and which of them it has. */
#pragma once

#include "grasp_library.h"
#include "service_settings.h"

/* Here and below, `settings` are the values of the service's settings. The name may be empty. */
const char *grasp_name_for_control(const struct setting_value *settings, const char *type);

/* Adds the lines that name a grasp or a skeleton which the library lacks. */
void grasp_settings_check(const struct setting_value *settings, const struct grasp_library *library,
                          struct problems *problems);

/* All zeros has nothing on offer. The entries are those of a library that outlives it. */
struct grasp_choice {
    const struct grasp_entry **offered; /* one of each name */
    size_t count;
    const struct grasp_entry *current; /* NULL only if none is offered */
    const struct grasp_entry *chosen;  /* it becomes current once the hand has let go */
};

/* A name that was current or chosen stays so, if it is still on offer. */
void grasp_choice_offer(struct grasp_choice *choice, const struct grasp_library *library, int side,
                        const struct setting_value *settings);

/* In any letter case, though the exact one comes first. Returns NULL if it is not on offer. */
const struct grasp_entry *grasp_choice_find(const struct grasp_choice *choice, const char *name);

/* Chooses the one that is this many further on, round and round. */
void grasp_choice_turn(struct grasp_choice *choice, int steps);

/* Says why a name is not on offer. */
bool grasp_choice_refuse(const struct grasp_choice *choice, const struct grasp_library *library,
                         const char *name, struct failure *failure);

void grasp_choice_finish(struct grasp_choice *choice);
