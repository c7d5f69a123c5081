/*
 * What follows for a table from actions that are the inputs of virtual devices, as those of the
 * stock script `gamepad` are.
 */
#pragma once

#include "binding_table.h"
#include "remap_links.h"

/*
 * An input that the user has bound to a key, the mouse or a macro is taken out of the game's
 * default lines for virtual actions, unless only its hold or its double is bound.
 */
void virtual_actions_take_inputs(struct binding_table *table);

enum desk_use {
    USES_KEYBOARD = 1 << 0,
    USES_MOUSE = 1 << 1,
};

/* Which devices a player's lines work, and which they read. */
struct virtual_use {
    bool works_pad;
    bool stock_keys_work_pad; /* the default lines of [keyboard] do, which `works_pad` leaves out */
    bool works_desk;          /* the keyboard or the mouse */
    unsigned remapped;        /* those of the desk that the user's own lines read */
    unsigned remapped_for_app; /* the same, for only the lines of the user's file for this game */
};

/* `app_file` may be NULL. */
struct virtual_use virtual_use_find(const struct binding_table *table,
                                    const struct link_list *links, const struct ini_file *app_file);
