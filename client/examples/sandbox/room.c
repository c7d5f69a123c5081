#include "room.h"

#include <string.h>

#define OBSTACLE INTERACT_ROLE_OBSTACLE
#define INTERACTABLE INTERACT_ROLE_INTERACTABLE
#define TELEPORT INTERACT_ROLE_TELEPORT

enum {
    RAMP_MESH = 1,
    R = ROOM_REACH,
    H = ROOM_HEIGHT,
};

/* The columns are name, shape, half extents, starting position, colour and role. */
const struct thing things[THING_END] = {
    [FLOOR] = {"floor", SHAPE_BOX, {{R, 1, R}}, {{0, -1, 0}}, 0x66748f, TELEPORT},
    {"north wall", SHAPE_BOX, {{R, H, 1}}, {{0, 0, -R - 1}}, 0x7890c0, OBSTACLE},
    {"south wall", SHAPE_BOX, {{R, H, 1}}, {{0, 0, R + 1}}, 0x7890c0, OBSTACLE},
    {"east wall", SHAPE_BOX, {{1, H, R}}, {{R + 1, 0, 0}}, 0x7890c0, OBSTACLE},
    {"west wall", SHAPE_BOX, {{1, H, R}}, {{-R - 1, 0, 0}}, 0x7890c0, OBSTACLE},
    {"ceiling", SHAPE_BOX, {{R, 1, R}}, {{0, H + 1, 0}}, 0xb0c0f0, OBSTACLE},
    {"screen", SHAPE_BOX, {{0.1F, 1, 1}}, {{-3.4F, 1, -2.6F}}, 0xe08a70, OBSTACLE},
    {"table", SHAPE_BOX, {{1, 0.03F, 0.4F}}, {{-0.2F, 0.87F, -1.7F}}, 0xc89c6c, OBSTACLE},
    {"left leg", SHAPE_BOX, {{0.03F, 0.42F, 0.3F}}, {{-1.05F, 0.42F, -1.7F}}, 0x8c6a48, OBSTACLE},
    {"right leg", SHAPE_BOX, {{0.03F, 0.42F, 0.3F}}, {{0.65F, 0.42F, -1.7F}}, 0x8c6a48, OBSTACLE},
    {"ramp", SHAPE_RAMP, {{1, 0.6F, 0.7F}}, {{-3.4F, 0.6F, -4.9F}}, 0xb07cc8, TELEPORT},
    {"ledge", SHAPE_BOX, {{1, 0.6F, 0.7F}}, {{-3.4F, 0.6F, -6.3F}}, 0x8898c0, TELEPORT},
    {"platform", SHAPE_BOX, {{0.9F, 0.08F, 1.3F}}, {{3.6F, 0.3F, -3.6F}}, 0x48c8b0, TELEPORT},
    {"sign", SHAPE_BOX, {{2.1F, 0.45F, 0.04F}}, {{0, 2.5F, 0.04F - R}}, 0x161a28, OBSTACLE},
    {"lamp post", SHAPE_BOX, {{0.025F, 0.7F, 0.025F}}, {{1.3F, 0.7F, -2.6F}}, 0x282c3c, OBSTACLE},
    {"lamp", SHAPE_SPHERE, {{0.18F, 0.18F, 0.18F}}, {{1.3F, 1.55F, -2.6F}}, 0xa89c78, INTERACTABLE},

    [FIRST_LOOSE] = {"cube",
                     SHAPE_BOX,
                     {{0.11F, 0.11F, 0.11F}},
                     {{0.2F, 1.01F, -1.6F}},
                     0xf06058,
                     INTERACTABLE},
    {"ball",
     SHAPE_SPHERE,
     {{0.12F, 0.12F, 0.12F}},
     {{-0.2F, 1.02F, -1.7F}},
     0xffc848,
     INTERACTABLE},
    {"pill",
     SHAPE_CAPSULE,
     {{0.07F, 0.17F, 0.07F}},
     {{-0.55F, 1.07F, -1.6F}},
     0x70d878,
     INTERACTABLE},
    {"wedge", SHAPE_RAMP, {{0.1F, 0.1F, 0.1F}}, {{-0.9F, 1, -1.7F}}, 0x58b8ff, INTERACTABLE},
    {"marble",
     SHAPE_SPHERE,
     {{0.06F, 0.06F, 0.06F}},
     {{0.58F, 0.96F, -1.5F}},
     0xf890d0,
     INTERACTABLE},
    {"crate", SHAPE_BOX, {{0.25F, 0.25F, 0.25F}}, {{-3.4F, 1.45F, -6.2F}}, 0xf09848, INTERACTABLE},
    {"skittle",
     SHAPE_CAPSULE,
     {{0.13F, 0.35F, 0.13F}},
     {{-2.3F, 0.35F, -2.6F}},
     0xe8ecf4,
     INTERACTABLE},
};

const float ramp_vertices[RAMP_VERTICES][3] = {
    {-1, -1, 1}, {1, -1, 1}, {1, -1, -1}, {-1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
};

const uint32_t ramp_triangles[RAMP_TRIANGLES][3] = {
    {0, 1, 4}, {4, 5, 0}, {1, 2, 4}, {5, 3, 0}, {2, 3, 5}, {5, 4, 2}, {1, 0, 3}, {3, 2, 1},
};

static void describe_shape(interact_node *node, const struct thing *thing)
{
    switch (thing->shape) {
    case SHAPE_BOX:
        interact_node_set_box(node, vector_to(thing->size));
        break;
    case SHAPE_SPHERE:
        interact_node_set_sphere(node, thing->size.x);
        break;
    case SHAPE_CAPSULE:
        interact_node_set_capsule(node, thing->size.x, thing->size.y - thing->size.x);
        break;
    case SHAPE_RAMP:
        interact_node_set_mesh(node, RAMP_MESH);
        interact_node_set_scale(node, vector_to(thing->size));
        break;
    }
}

static void add_thing(interact_client *input, int id)
{
    const struct thing *thing = &things[id];
    bool loose = id >= FIRST_LOOSE;
    interact_node *node = interact_node_create();
    describe_shape(node, thing);
    interact_node_set_name(node, thing->name);
    interact_node_set_pose(node, pose_to(pose_at(thing->start)));
    interact_node_set_role(node, thing->role);
    interact_node_set_kinematic(node, loose || id == PLATFORM);
    if (loose) {
        interact_node_set_layers(node, LAYER_LOOSE);
        interact_node_set_max_select(node, 1);
    } else {
        interact_node_set_layers(node, LAYER_SOLID);
        interact_node_set_max_select(node, 0);
    }
    interact_scene_add(input, id, node);
    interact_node_destroy(node);
}

bool room_init(struct room *room, interact_client *input, interact_error **out_error)
{
    *room = (struct room){0};
    if (!interact_scene_mesh(input, RAMP_MESH, (const float *)ramp_vertices, RAMP_VERTICES,
                             (const uint32_t *)ramp_triangles, RAMP_TRIANGLES, out_error))
        return false;
    for (int id = FLOOR; id < THING_END; id++) {
        room->bodies[id].pose = pose_at(things[id].start);
        add_thing(input, id);
    }
    return true;
}

void room_write_on_sign(struct room *room, const char *text)
{
    size_t length = strlen(room->sign);
    if (*text == '\n') {
        length = 0;
    } else if (*text == '\b') {
        if (length > 0)
            length--;
    } else if (length + 1 < sizeof room->sign) {
        /* The font has only ASCII, so the first byte will do to stand for any other character. */
        room->sign[length++] = *text;
    }
    room->sign[length] = '\0';
}
