/* Moves the platform, and lets loose things fall and bounce, each as if it were a ball. */
#pragma once

#include "room.h"

/* Also tells the scene where everything now is. */
void physics_step(struct room *room, interact_client *input, float dt);

/* Lets one body fall and bounce as a sphere, without telling the scene. */
void physics_fall(struct body *body, float radius, interact_client *input, float dt);
