/*
 * While no controller is tracked, this copies a bare hand's aim and grip to /dev/spatial. So games
 * that know only controllers can be played by hand.
 */
#pragma once

#include "path_tree.h"

/* All zeros has not been installed, and does nothing. */
struct bare_hands {
    bool installed;
    struct copy {
        path_id from;
        path_id to;
        union value copied; /* what was copied last */
    } copies[4];
};

void bare_hands_install(struct bare_hands *hands, struct path_tree *tree);

/* Runs before the remaps. */
void bare_hands_step(struct bare_hands *hands, struct path_tree *tree);
