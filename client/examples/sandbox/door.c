#include "door.h"

#include <stdio.h>

#include "block.h"
#include "paths.h"
#include "room.h"

enum {
    HINGE = 2200, /* clear of the room's ids */
    LEAF,
    HANDLE,
    FIRST_OF_FRAME,
};

static const vec3s HINGE_PLACE = {{0.5F, 0, -5.6F}};

/* These two are relative to the hinge. The handle goes through the leaf, to serve both sides. */
static const struct block leaf = {{{0.45F, 0.98F, 0}}, {{0.44F, 0.97F, 0.02F}}, 0xc86848};
static const struct block handle = {{{0.8F, 1.1F, 0}}, {{0.025F, 0.15F, 0.09F}}, 0xffe090};

static const struct block frame[] = {
    {{{0.45F, 0.98F, -5.6F}}, {{0.05F, 0.98F, 0.06F}}, 0x584038},
    {{{1.45F, 0.98F, -5.6F}}, {{0.05F, 0.98F, 0.06F}}, 0x584038},
    {{{0.95F, 2, -5.6F}}, {{0.55F, 0.04F, 0.06F}}, 0x584038},
};

void door_init(struct door *door, interact_client *input)
{
    *door = (struct door){0};

    /* It goes smoothly from 0 to 1, which is 100 degrees. The last field is its friction. */
    interact_node *node = interact_node_create();
    interact_node_set_pose(node, pose_to(pose_at(HINGE_PLACE)));
    interact_node_set_control(node, "lever;door handle", "door;4;;;0;1;0;;0.8", "rY;0;100");
    interact_scene_add(input, HINGE, node);
    interact_node_destroy(node);

    node = interact_node_create();
    interact_node_set_parent(node, HINGE);
    block_add(&leaf, input, LEAF, node);
    interact_node_set_name(node, "door handle");
    block_add(&handle, input, HANDLE, node);
    interact_node_destroy(node);

    node = interact_node_create();
    for (size_t i = 0; i < SDL_arraysize(frame); i++)
        block_add(&frame[i], input, FIRST_OF_FRAME + (int)i, node);
    interact_node_destroy(node);
}

void door_update(struct door *door, interact_client *input)
{
    float open = interact_get_axis(input, PLAYER, interact_find(input, "/control/door"));
    open = roundf(10 * open) / 10;
    if (open != door->printed)
        printf("door %.1f\n", open);
    door->printed = open;
}

/* Each half of the handle is drawn by itself, so that the leaf hides the far one. */
static void draw_leaf(struct canvas *canvas, struct pose hinge)
{
    vec3s normal = glms_quat_rotatev(hinge.rotation, VECTOR(0, 0, 1));
    float near_side = copysignf(1, glms_vec3_dot(normal, canvas_to_eye(canvas, hinge.position)));
    struct block half = handle;
    half.size.z = (handle.size.z - leaf.size.z) / 2;
    canvas_set_depth(canvas, canvas_distance(canvas, point_within(hinge, leaf.centre)));
    half.centre.z = -near_side * (leaf.size.z + half.size.z);
    block_draw(&half, canvas, hinge);
    block_draw(&leaf, canvas, hinge);
    half.centre.z *= -1;
    block_draw(&half, canvas, hinge);
}

void door_draw(interact_client *input, struct canvas *canvas)
{
    interact_pose hinge = interact_get_pose(input, PLAYER, find(input, "/node/%d", HINGE));
    if (hinge.tracked)
        draw_leaf(canvas, pose_from(hinge));
    for (size_t i = 0; i < SDL_arraysize(frame); i++)
        block_draw_alone(&frame[i], canvas);
}
