/*
 * A wheel that is also a raw joystick reports each control twice. The user's line for the joystick
 * therefore replaces the game's line for the wheel, as it would in the same section.
 *
 * A running player follows that with bindings_follow_twins(). This header is for a table that is
 * only to be shown and edited.
 */
#pragma once

#include "binding_table.h"

/* One of the ways in which a path can name a twin: by a GUID, or by the name of its rule. */
struct twin_name {
    char unit[MAX_NAME + 1];
    const struct device_class *whole_class;
};

/* Takes the game's lines out of the table where a line of the user's names one of these twins. */
void binding_table_follow_twins(struct binding_table *table, const struct twin_name *twins,
                                size_t twin_count);
