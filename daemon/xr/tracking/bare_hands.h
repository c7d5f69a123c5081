/* The stage that lends a bare hand's aim and grip to /dev/spatial, while no controller has them. */
#pragma once

#include "path_tree.h"

/* All zeros is a stage that has not been installed, and does nothing. */
struct bare_hands {
    bool installed;
    struct loan {
        path_id from;
        path_id to;
        union value lent;
    } loans[4];
};

void bare_hands_install(struct bare_hands *hands, struct path_tree *tree);

/* Runs before the remaps. */
void bare_hands_step(struct bare_hands *hands, struct path_tree *tree);
