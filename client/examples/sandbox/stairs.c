#include "stairs.h"

#include <stdio.h>

#include <interact_xr.h>

#include "block.h"
#include "room.h"
#include "shapes.h"

enum {
    LOFT = 2300, /* clear of the room's ids */
    ANCHOR,
    FIRST_STEP,
    STEP_COUNT = 9, /* the loft is the tenth */
};

/* Metres. */
static const float TREAD = 0.3F;
static const float WIDTH = 1.2F;
static const float ANCHOR_RADIUS = 0.35F;

static const float ANCHOR_HEADING = 3 * GLM_PI_4f; /* towards the middle of the room */

static const struct block loft = {
    {{(ROOM_REACH + LOFT_WEST) / 2, LOFT_HEIGHT / 2, (LOFT_SOUTH - ROOM_REACH) / 2}},
    {{(ROOM_REACH - LOFT_WEST) / 2, LOFT_HEIGHT / 2, (LOFT_SOUTH + ROOM_REACH) / 2}},
    0x8898c0,
};

/* They count down from the loft, along the east wall. */
static struct block step_at(int index)
{
    float height = LOFT_HEIGHT * (float)(STEP_COUNT - index) / (STEP_COUNT + 1);
    return (struct block){
        VECTOR(ROOM_REACH - WIDTH / 2, height / 2, LOFT_SOUTH + TREAD * ((float)index + 0.5F)),
        VECTOR(WIDTH / 2, height / 2, TREAD / 2),
        index % 2 ? 0xc89c6c : 0xb88c5c,
    };
}

static struct pose anchor_pose(void)
{
    return (struct pose){VECTOR(loft.centre.x, LOFT_HEIGHT, loft.centre.z),
                         glms_quatv(ANCHOR_HEADING, GLMS_YUP)};
}

void stairs_init(struct stairs *stairs, interact_client *input)
{
    *stairs = (struct stairs){0};
    interact_node *node = interact_node_create();
    interact_node_set_role(node, INTERACT_ROLE_TELEPORT);
    block_add(&loft, input, LOFT, node);
    for (int i = 0; i < STEP_COUNT; i++) {
        struct block step = step_at(i);
        block_add(&step, input, FIRST_STEP + i, node);
    }

    interact_node_set_box(node, (interact_vec3){ANCHOR_RADIUS, 0.005F, ANCHOR_RADIUS});
    interact_node_set_pose(node, pose_to(anchor_pose()));
    interact_node_set_anchor(node, INTERACT_ANCHOR_FACING);
    interact_scene_add(input, ANCHOR, node);
    interact_node_destroy(node);
}

/* Returns NULL for a node that is none of ours. */
static const char *name_of(int64_t id)
{
    static const char *const names[] = {"loft", "anchor", "stairs"};
    if (id < LOFT || id >= FIRST_STEP + STEP_COUNT)
        return NULL;
    return names[SDL_min(id, FIRST_STEP) - LOFT];
}

void stairs_update(struct stairs *stairs, interact_client *input)
{
    int64_t ground = interact_get_integer(input, PLAYER, interact_find(input, "/body/ground"));
    if (name_of(ground) && name_of(ground) != name_of(stairs->ground))
        printf("on the %s\n", name_of(ground));
    stairs->ground = ground;
}

void stairs_handle_event(const interact_event *event)
{
    const char *name = name_of(interact_event_node(event));
    if (name)
        printf("%s %s %s\n", interact_event_interactor(event), interact_event_name(event), name);
}

/* The loft is large, so it is sorted as if it were further off than whatever stands beside it. */
float stairs_loft_depth(const struct canvas *canvas)
{
    return canvas_distance(canvas, loft.centre) + loft.size.x;
}

/* From the loft, the steps are behind it. */
static float step_depth(const struct canvas *canvas, vec3s foot)
{
    float depth = canvas_distance(canvas, foot);
    if (canvas_to_eye(canvas, VECTOR(0, 0, LOFT_SOUTH)).z < 0)
        return depth + stairs_loft_depth(canvas);
    return fminf(depth, stairs_loft_depth(canvas));
}

void stairs_draw(struct canvas *canvas)
{
    struct pose scene = pose_at(GLMS_VEC3_ZERO);
    canvas_set_depth(canvas, stairs_loft_depth(canvas));
    block_draw(&loft, canvas, scene);
    shape_landing(canvas, anchor_pose(), ANCHOR_RADIUS, color_from(0x48e8c8));
    for (int i = 0; i < STEP_COUNT; i++) {
        struct block step = step_at(i);
        canvas_set_depth(canvas, step_depth(canvas, VECTOR(step.centre.x, 0, step.centre.z)));
        block_draw(&step, canvas, scene);
    }
}
