/* Reads the [remap] sections of a player's files into a list of links, which remap.c then runs. */
#pragma once

#include "binding_table.h"

/* One source of one target. A link between two pairs is followed by those of their axes. */
struct link {
    struct chord_input source; /* these two own their paths */
    struct chord_input target;
    mode_id mode;

    /* NULL for the links of a pair's axes, which have no line of their own. */
    const struct ini_file *file;
    int line;

    /* These are for remap.c. */
    size_t from; /* indexes of outlets */
    size_t to;
    bool down; /* an axis that works a button */
};

struct link_list {
    struct link *list;
    size_t count;
    size_t capacity;
};

/* Bad lines are left out, and added to the problems. */
void link_list_init(struct link_list *links, const struct layers *layers,
                    const struct binding_table *table, struct problems *problems);
void link_list_finish(struct link_list *links);
