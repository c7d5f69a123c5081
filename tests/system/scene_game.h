/* What the C tests of the scene share. */
#pragma once

#include <interact_scene.h>

#include "game.h"

#define VEC3(x, y, z) ((interact_vec3){x, y, z})
#define AT(x, y, z) ((interact_pose){{x, y, z}, {0, 0, 0, 1}, false})

/* An interactor "right", whose ray selects with the space key. */
extern const char avatar_script[];
extern const char avatar_bindings[];

/* Puts a pose of the device "spatial" at (x, 0, 0), facing forward. */
bool track(interact_client *client, const char *input, double x);

/* Gives mesh `id` one triangle, which faces +Z at that height and covers its axis. */
bool set_triangle(interact_client *client, int64_t id, float z, interact_error **out_error);

/* These must be sent. The first two take over the description. */
void add_node(interact_client *client, int64_t id, interact_node *node);
void update_node(interact_client *client, int64_t id, interact_node *node);
void move_node(interact_client *client, int64_t id, interact_pose pose);

/* Descriptions: two spheres of radius 1, and a mesh. */
interact_node *ball(interact_pose pose, int64_t parent);
interact_node *interactable(interact_pose pose);
interact_node *meshed(interact_pose pose, int64_t mesh);

/* Of the ray along -Z from (x, 0, 0). An id of 0 is a miss. */
void assert_ahead(interact_client *client, float x, int64_t id, float distance);

void assert_vec3(interact_vec3 actual, interact_vec3 expected);
void add_numbers(interact_data *parent, const char *key, const double *numbers, size_t count);
