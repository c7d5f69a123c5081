#include "ladder.h"

#include <stdio.h>

#include <interact_xr.h>

#include "block.h"
#include "stairs.h"

enum {
    LADDER = 2400, /* clear of the room's ids */
    RUNG_COUNT = 6,
    PART_COUNT = RUNG_COUNT + 2,
};

/* Metres. */
static const vec3s FOOT = {{LOFT_WEST + 0.5F, 0, LOFT_SOUTH + 0.06F}};
static const float WIDTH = 0.6F;
static const float BAR = 0.02F;                 /* half the thickness of a rung or a rail */
static const float HEIGHT = LOFT_HEIGHT + 0.6F; /* the rails give a hold over the loft's edge */

/* The rungs have one deep collider, so that a hand finds them between two, or too far in. */
static const float DEPTH = 0.4F;

/* Returns a rung, or after those a rail, relative to the foot. */
static struct block part_at(int index)
{
    if (index < RUNG_COUNT) {
        float y = LOFT_HEIGHT * (float)(index + 1) / RUNG_COUNT - BAR;
        return (struct block){VECTOR(0, y, 0), VECTOR(WIDTH / 2 - BAR, BAR, BAR), 0xffc848};
    }
    float x = WIDTH * ((float)(index - RUNG_COUNT) - 0.5F);
    return (struct block){VECTOR(x, HEIGHT / 2, 0), VECTOR(BAR, HEIGHT / 2, BAR), 0xe0a030};
}

void ladder_init(interact_client *input)
{
    interact_node *node = interact_node_create();
    interact_node_set_pose(node, pose_to(pose_at(FOOT)));
    interact_node_set_role(node, INTERACT_ROLE_CLIMB);
    interact_node_set_whole(node, true);
    interact_scene_add(input, LADDER, node);
    interact_node_destroy(node);

    node = interact_node_create();
    interact_node_set_parent(node, LADDER);
    struct block rungs = {.centre = VECTOR(0, LOFT_HEIGHT / 2, BAR - DEPTH / 2),
                          .size = VECTOR(WIDTH / 2, LOFT_HEIGHT / 2 - BAR, DEPTH / 2)};
    block_add(&rungs, input, LADDER + 1, node);
    for (int i = RUNG_COUNT; i < PART_COUNT; i++) {
        struct block rail = part_at(i);
        block_add(&rail, input, LADDER + i, node);
    }
    interact_node_destroy(node);
}

void ladder_handle_event(const interact_event *event)
{
    if (interact_event_node(event) == LADDER)
        printf("%s %s ladder\n", interact_event_interactor(event), interact_event_name(event));
}

/* It is drawn just before the loft or just after it, by the side that the player is on. */
void ladder_draw(struct canvas *canvas)
{
    float side = copysignf(BAR, canvas_to_eye(canvas, FOOT).z);
    canvas_set_depth(canvas, stairs_loft_depth(canvas) - side);
    for (int i = 0; i < PART_COUNT; i++) {
        struct block part = part_at(i);
        block_draw(&part, canvas, pose_at(FOOT));
    }
}
