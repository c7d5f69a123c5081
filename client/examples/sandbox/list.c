#include "list.h"

#include <stdio.h>

#include <interact_xr.h>

#include "paths.h"
#include "shapes.h"

enum {
    LIST = 2100, /* clear of the room's ids */
    NO_ROW = -1,
};

/* Metres. The rows show through a window, which has a strip as high as a row over and under it. */
static const vec3s PLACE = {{-1, 1.45F, -2.8F}};
static const float WIDTH = 0.6F;
static const float WINDOW = 0.6F;
static const float ROW = 0.1F;
static const float PIXEL = 0.012F;

static const float SCROLL_SPEED = 0.8F; /* metres a second */

static const char *const rows[] = {
    "Moon",  "Phobos", "Deimos", "Io",      "Europa",  "Ganymede", "Callisto", "Mimas",  "Tethys",
    "Dione", "Rhea",   "Titan",  "Iapetus", "Miranda", "Ariel",    "Oberon",   "Triton", "Charon",
};

enum {
    ROW_COUNT = SDL_arraysize(rows)
};

void list_init(struct list *list, interact_client *input)
{
    *list = (struct list){.hovered = NO_ROW, .chosen = NO_ROW};
    interact_node *node = interact_node_create();
    interact_node_set_box(node, (interact_vec3){WIDTH / 2, WINDOW / 2 + ROW, 0.002F});
    interact_node_set_pose(node, pose_to(pose_at(PLACE)));
    interact_node_set_role(node, INTERACT_ROLE_PANEL);
    interact_scene_add(input, LIST, node);
    interact_node_destroy(node);
}

static int row_at(const struct list *list, interact_vec3 local_hit)
{
    if (fabsf(local_hit.y) >= WINDOW / 2)
        return NO_ROW;
    int row = (int)((WINDOW / 2 - local_hit.y + list->scrolled) / ROW);
    return SDL_min(row, ROW_COUNT - 1);
}

void list_handle_event(struct list *list, struct room *room, const interact_event *event)
{
    if (interact_event_node(event) != LIST)
        return;
    printf("%s %s list\n", interact_event_interactor(event), interact_event_name(event));
    int row = row_at(list, interact_event_vec3(event, "local_hit"));
    if (!interact_event_flag(event, "clicked") || row == NO_ROW)
        return;
    list->chosen = row;
    SDL_strlcpy(room->sign, rows[row], sizeof room->sign);
    printf("list \"%s\"\n", rows[row]);
}

static void follow_hand(struct list *list, interact_client *input, int hand, float dt)
{
    const char *side = hand == 0 ? "left" : "right";
    interact_path hover = find(input, "/interactor/%s/hover", side);
    interact_path local_hit = find(input, "/interactor/%s/local_hit", side);
    interact_path drag = find(input, "/interactor/%s/drag", side);
    interact_path scroll = find(input, "/interactor/%s/scroll", side);

    float dragged = interact_get_vec3(input, PLAYER, drag).y;
    float before = list->dragged[hand];
    list->dragged[hand] = dragged;
    if (interact_get_integer(input, PLAYER, hover) != LIST)
        return;
    if (dragged != 0)
        list->scrolled += dragged - before;
    list->scrolled -= interact_get_vec2(input, PLAYER, scroll).y * SCROLL_SPEED * dt;
    list->scrolled = glm_clamp(list->scrolled, 0, ROW_COUNT * ROW - WINDOW);
    list->hovered = row_at(list, interact_get_vec3(input, PLAYER, local_hit));
}

void list_update(struct list *list, interact_client *input, float dt)
{
    list->hovered = NO_ROW;
    for (int hand = 0; hand < 2; hand++)
        follow_hand(list, input, hand, dt);
}

static void draw_row(const struct list *list, struct canvas *canvas, int row)
{
    float y = WINDOW / 2 + list->scrolled - ((float)row + 0.5F) * ROW;
    if (fabsf(y) >= (WINDOW + ROW) / 2)
        return;
    struct pose pose = pose_moved(pose_at(PLACE), 0, y, 0);
    uint32_t background = row % 2 ? 0x20263a : 0x1a2030;
    if (row == list->hovered)
        background = 0x3c4868;
    if (row == list->chosen)
        background = 0x207058;
    shape_rectangle(canvas, pose, WIDTH, ROW, color_from(background));
    shape_text(canvas, pose, PIXEL, color_from(0xdce4f0), rows[row]);
}

static void draw_scroll_bar(const struct list *list, struct canvas *canvas)
{
    float share = WINDOW / (ROW_COUNT * ROW);
    float y = WINDOW / 2 - (list->scrolled + WINDOW / 2) * share;
    shape_rectangle(canvas, pose_moved(pose_at(PLACE), WIDTH / 2 - PIXEL, y, 0), 2 * PIXEL,
                    WINDOW * share, color_from(0x60d8f0));
}

void list_draw(const struct list *list, struct canvas *canvas)
{
    struct pose top = pose_moved(pose_at(PLACE), 0, (WINDOW + ROW) / 2, 0);
    struct pose bottom = pose_moved(pose_at(PLACE), 0, -(WINDOW + ROW) / 2, 0);
    float post = (bottom.position.y - ROW / 2) / 2;
    canvas_set_depth(canvas, canvas_distance(canvas, PLACE) + WINDOW / 2);
    shape_box(canvas, pose_at(VECTOR(PLACE.x, post, PLACE.z)), VECTOR(0.025F, post, 0.02F),
              color_from(0x282c3c));
    shape_box(canvas, pose_at(PLACE), VECTOR(WIDTH / 2, WINDOW / 2 + ROW, 0.002F),
              color_from(0x485478));
    for (int row = 0; row < ROW_COUNT; row++)
        draw_row(list, canvas, row);
    draw_scroll_bar(list, canvas);
    shape_rectangle(canvas, top, WIDTH, ROW, color_from(0x485478));
    shape_rectangle(canvas, bottom, WIDTH, ROW, color_from(0x485478));
    shape_text(canvas, top, PIXEL, color_from(0xdce4f0), "Moons");
}
