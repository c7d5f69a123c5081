/* Tells the game about the player's body, and how much of their view to darken. */
#pragma once

#include "body.h"
#include "path_tree.h"

struct comfort {
    float motion; /* from 0 to 1, eased: how much the view moves while the player does not */
    path_id state_path;
    path_id ground_path;
    path_id vignette_path;
    path_id fade_path;
};

void comfort_init(struct comfort *comfort, struct path_tree *tree);

/* The view has turned by this many degrees, smoothly, in the `dt` seconds since the last step. */
void comfort_follow(struct comfort *comfort, const struct body *body, float degrees, float dt);

/* The strength is the player's setting. */
void comfort_write(const struct comfort *comfort, const struct body *body, float strength,
                   struct path_tree *tree);
