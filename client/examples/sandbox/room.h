/* What is in the room, and how Interact is told of it. */
#pragma once

#include <interact_scene.h>

#include "space.h"

enum {
    PLAYER = 1,

    /* Metres. The room is centred on where the player starts. */
    ROOM_REACH = 7,
    ROOM_HEIGHT = 4,

    /* Falling things meet the first layer only. */
    LAYER_SOLID = 1,
    LAYER_LOOSE = 2,

    RAMP_VERTICES = 6,
    RAMP_TRIANGLES = 8,
};

/* A thing's index is its id in the scene. */
enum thing_id {
    FLOOR = 1,
    NORTH_WALL,
    SOUTH_WALL,
    EAST_WALL,
    WEST_WALL,
    CEILING,
    SCREEN,
    TABLE,
    LEFT_LEG,
    RIGHT_LEG,
    RAMP,
    LEDGE,
    PLATFORM,
    SIGN,
    LAMP_POST,
    LAMP,
    FIRST_LOOSE,
    THING_END = FIRST_LOOSE + 7,
};

enum shape {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_RAMP,
};

struct thing {
    const char *name;
    enum shape shape;
    vec3s size; /* half extents */
    vec3s start;
    uint32_t color;
    interact_role role;
};

struct body {
    struct pose pose;
    vec3s velocity;
    vec3s spin; /* radians a second, around its direction */
    enum {
        BODY_RESTING,
        BODY_HELD,
        BODY_FALLING,
    } state;
};

struct room {
    struct body bodies[THING_END];
    float time; /* seconds */
    bool lamp_lit;
    char sign[17];
};

extern const struct thing things[THING_END];

/* A wedge in a cube from -1 to 1, rising towards -Z. */
extern const float ramp_vertices[RAMP_VERTICES][3];
extern const uint32_t ramp_triangles[RAMP_TRIANGLES][3];

bool room_init(struct room *room, interact_client *input, interact_error **out_error);

/* Takes the text of a "text" event. */
void room_write_on_sign(struct room *room, const char *text);
