#include "rifle.h"

#include <stdio.h>

#include <interact_xr.h>

#include "paths.h"
#include "physics.h"
#include "shapes.h"

enum {
    RIFLE = 2000, /* clear of the room's ids */
    HANDLE,
    FOREGRIP,
    RACK,
    HOLSTER,
    FIRST_PART,

    LAYER_RIFLE = 1 << 8, /* the two sockets accept nothing else */
};

/* Metres. */
static const float SOCKET_RADIUS = 0.3F;
static const float RANGE = 30;
static const float THICKNESS = 0.1F; /* of the sphere that it falls as */

static const float FLASH_TIME = 0.15F; /* seconds */

/* The rifle's origin is in its handle, and it shoots along -Z. */
static const vec3s MUZZLE = {{0, 0.08F, -0.62F}};
static const vec3s FOREGRIP_PLACE = {{0, 0.03F, -0.3F}};
static const vec3s HIP = {{0.27F, -0.6F, -0.12F}}; /* from the torso */
static const vec3s RACK_PLACE = {{2.1F, 1.45F, -2.9F}};

static const struct part {
    vec3s size; /* half extents */
    vec3s centre;
    uint32_t color;
} parts[] = {
    {{{0.018F, 0.045F, 0.11F}}, {{0, 0.06F, 0.17F}}, 0xa86838},  /* the stock */
    {{{0.015F, 0.05F, 0.02F}}, {{0, 0, 0}}, 0xa86838},           /* the handle */
    {{{0.02F, 0.03F, 0.13F}}, {{0, 0.08F, -0.07F}}, 0x586070},   /* the body */
    {{{0.022F, 0.025F, 0.1F}}, {{0, 0.065F, -0.3F}}, 0xa86838},  /* the foregrip */
    {{{0.009F, 0.009F, 0.11F}}, {{0, 0.08F, -0.51F}}, 0x586070}, /* the barrel */
};

static struct pose rack_pose(void)
{
    return (struct pose){RACK_PLACE, glms_quatv(-GLM_PI_2f, VECTOR(0, 1, 0))};
}

static interact_node *node_at(int64_t parent, struct pose pose)
{
    interact_node *node = interact_node_create();
    interact_node_set_parent(node, parent);
    interact_node_set_pose(node, pose_to(pose));
    interact_node_set_layers(node, LAYER_RIFLE);
    return node;
}

static void add_and_destroy(interact_client *input, int64_t id, interact_node *node)
{
    interact_scene_add(input, id, node);
    interact_node_destroy(node);
}

static void add_attach_point(interact_client *input, int64_t id, vec3s place,
                             interact_attach attach)
{
    interact_node *node = node_at(RIFLE, pose_at(place));
    interact_node_set_attach(node, attach);
    add_and_destroy(input, id, node);
}

static void add_socket(interact_client *input, int64_t id, struct pose pose)
{
    interact_node *node = node_at(0, pose);
    interact_node_set_socket(node, SOCKET_RADIUS, LAYER_RIFLE);
    add_and_destroy(input, id, node);
}

void rifle_init(struct rifle *rifle, interact_client *input)
{
    *rifle = (struct rifle){.body.pose = rack_pose(), .socket = RACK, .holster = pose_at(HIP)};
    interact_node *node = node_at(0, rifle->body.pose);
    interact_node_set_role(node, INTERACT_ROLE_INTERACTABLE);
    interact_node_set_kinematic(node, true);
    interact_node_set_whole(node, true);
    interact_node_set_pull(node, true);
    interact_node_set_max_select(node, 2);
    add_and_destroy(input, RIFLE, node);
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        node = node_at(RIFLE, pose_at(parts[i].centre));
        interact_node_set_box(node, vector_to(parts[i].size));
        add_and_destroy(input, FIRST_PART + (int64_t)i, node);
    }
    add_attach_point(input, HANDLE, GLMS_VEC3_ZERO, INTERACT_ATTACH_EITHER);
    add_attach_point(input, FOREGRIP, FOREGRIP_PLACE, INTERACT_ATTACH_SUPPORT);
    add_socket(input, RACK, rack_pose());
    add_socket(input, HOLSTER, rifle->holster);
}

static void shoot(struct rifle *rifle, interact_client *input)
{
    vec3s muzzle = point_within(rifle->body.pose, MUZZLE);
    vec3s forward = glms_quat_rotatev(rifle->body.pose.rotation, VECTOR(0, 0, -1));
    interact_hit hit;
    interact_scene_raycast(input, vector_to(muzzle), vector_to(forward), RANGE,
                           LAYER_SOLID | LAYER_LOOSE, &hit, NULL);
    rifle->shot[0] = muzzle;
    rifle->shot[1] = glms_vec3_muladds(forward, hit.id ? hit.distance : RANGE, muzzle);
    rifle->flash = FLASH_TIME;
    if (hit.id >= FLOOR && hit.id < THING_END)
        printf("rifle hits %s\n", things[hit.id].name);
}

static void let_go(struct rifle *rifle, const interact_event *event)
{
    rifle->socket = interact_event_socket(event);
    if (rifle->socket) {
        rifle->body = (struct body){.pose = pose_from(interact_event_pose(event))};
        printf("rifle goes into the %s\n", rifle->socket == RACK ? "rack" : "holster");
        return;
    }
    rifle->body.state = BODY_FALLING;
    rifle->body.velocity = vector_from(interact_event_vec3(event, "velocity"));
    rifle->body.spin = vector_from(interact_event_vec3(event, "angular_velocity"));
}

void rifle_handle_event(struct rifle *rifle, interact_client *input, const interact_event *event)
{
    if (interact_event_node(event) != RIFLE)
        return;
    const char *name = interact_event_name(event);
    printf("%s %s rifle\n", interact_event_interactor(event), name);
    if (SDL_strcmp(name, "select.enter") == 0) {
        rifle->socket = 0;
        rifle->body.state = BODY_HELD;
    } else if (SDL_strcmp(name, "select.exit") == 0 && !interact_event_flag(event, "still_held")) {
        let_go(rifle, event);
    } else if (SDL_strcmp(name, "activate") == 0 && rifle->body.state == BODY_HELD) {
        shoot(rifle, input);
    }
}

static void place(interact_client *input, int64_t id, struct pose pose)
{
    interact_node *node = interact_node_create();
    interact_node_set_pose(node, pose_to(pose));
    interact_scene_update(input, id, node);
    interact_node_destroy(node);
}

/* The holster points down, at the player's right hip. */
static void follow_torso(struct rifle *rifle, interact_client *input)
{
    interact_pose torso = interact_get_pose(input, PLAYER, interact_find(input, "/torso"));
    if (!torso.tracked)
        return;
    struct pose on_hip = {HIP, glms_quatv(-GLM_PI_2f, VECTOR(1, 0, 0))};
    rifle->holster = pose_within(pose_from(torso), on_hip);
    place(input, HOLSTER, rifle->holster);
}

/* While two hands hold it, both give the same pose. */
static void follow_hand(struct rifle *rifle, interact_client *input, const char *side)
{
    int64_t id = interact_get_integer(input, PLAYER, find(input, "/interactor/%s/select", side));
    interact_pose held = interact_get_pose(input, PLAYER, find(input, "/interactor/%s/held", side));
    if (id == RIFLE && held.tracked)
        rifle->body.pose = pose_from(held);
}

void rifle_update(struct rifle *rifle, interact_client *input, float dt)
{
    rifle->flash = fmaxf(rifle->flash - dt, 0);
    follow_torso(rifle, input);
    follow_hand(rifle, input, "left");
    follow_hand(rifle, input, "right");
    if (rifle->socket == HOLSTER)
        rifle->body.pose = rifle->holster;
    if (rifle->body.state == BODY_FALLING)
        physics_fall(&rifle->body, THICKNESS, input, dt);
    place(input, RIFLE, rifle->body.pose);
}

static void draw_box(struct canvas *canvas, struct pose pose, vec3s size, uint32_t color)
{
    canvas_set_depth(canvas, canvas_distance(canvas, pose.position));
    shape_box(canvas, pose, size, color_from(color));
}

static void draw_rack(struct canvas *canvas)
{
    struct pose board = pose_moved(pose_at(RACK_PLACE), 0.17F, 0.05F, -0.05F);
    float post = (board.position.y - 0.15F) / 2;
    canvas_set_depth(canvas, canvas_distance(canvas, board.position) + 0.5F);
    shape_box(canvas, pose_moved(board, 0, -0.15F - post, 0), VECTOR(0.025F, post, 0.02F),
              color_from(0x282c3c));
    shape_box(canvas, board, VECTOR(0.52F, 0.15F, 0.02F), color_from(0xd8c8a0));
}

void rifle_draw(const struct rifle *rifle, struct canvas *canvas)
{
    draw_rack(canvas);
    draw_box(canvas, pose_moved(rifle->holster, 0, 0.07F, -0.14F), VECTOR(0.035F, 0.05F, 0.08F),
             0x70482c);
    for (size_t i = 0; i < SDL_arraysize(parts); i++)
        draw_box(canvas, pose_within(rifle->body.pose, pose_at(parts[i].centre)), parts[i].size,
                 parts[i].color);
    if (rifle->flash > 0) {
        canvas_set_depth(canvas, DEPTH_OWN);
        canvas_line(canvas, rifle->shot[0], rifle->shot[1], 0.012F, color_from(0xffe060));
    }
}
