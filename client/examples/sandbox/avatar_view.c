#include "avatar_view.h"

#include <interact_xr.h>

#include "hand_view.h"
#include "paths.h"
#include "room.h"
#include "shapes.h"

enum {
    MAX_KEYS = 128
};

/* Metres. */
static const float RAY_WIDTH = 0.004F;
static const float FINGER_WIDTH = 0.013F;
static const float KEYBOARD_RIM = 0.008F;

static const float DOT_SIZE = 0.012F; /* of its distance from the eye */
static const float BOX_GROWTH = 1.2F; /* to stand clear of a thing that fills it */

struct hand {
    interact_client *input;
    struct canvas *canvas;
    struct pose origin;
    const char *side;
};

static interact_path output(const struct hand *hand, const char *name)
{
    return find(hand->input, "/interactor/%s/%s", hand->side, name);
}

static vec3s read_color(const struct hand *hand, const char *name)
{
    const char *text = interact_get_text(hand->input, PLAYER, output(hand, name));
    if (!*text)
        return color_from(0);
    return color_from((uint32_t)SDL_strtoul(text + 1, NULL, 16)); /* from "#rrggbb" */
}

/* In the scene. Returns whether it is tracked. */
static bool read_pose(const struct hand *hand, const char *class_name, const char *name,
                      struct pose *out_pose)
{
    interact_path path = find(hand->input, "/dev/%s/input/%s/%s", class_name, hand->side, name);
    interact_pose pose = interact_get_pose(hand->input, PLAYER, path);
    *out_pose = pose_within(hand->origin, pose_from(pose));
    return pose.tracked;
}

static void draw_line(const struct hand *hand)
{
    size_t count;
    const interact_vec3 *points =
        interact_get_points(hand->input, PLAYER, output(hand, "line"), &count);
    vec3s color = read_color(hand, "color");
    for (size_t i = 1; i < count; i++)
        canvas_line(hand->canvas, vector_from(points[i - 1]), vector_from(points[i]), RAY_WIDTH,
                    color);
}

static void draw_box(const struct hand *hand)
{
    size_t count;
    const interact_vec3 *corners =
        interact_get_points(hand->input, PLAYER, output(hand, "box"), &count);
    if (count != 8)
        return;
    vec3s centre = glms_vec3_center(vector_from(corners[0]), vector_from(corners[7]));
    vec3s grown[8];
    for (size_t i = 0; i < count; i++)
        grown[i] = glms_vec3_lerp(centre, vector_from(corners[i]), BOX_GROWTH);
    vec3s color = read_color(hand, "box_color");
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 1; axis < count; axis *= 2) {
            if (!(i & axis))
                canvas_line(hand->canvas, grown[i], grown[i | axis], 2 * RAY_WIDTH, color);
        }
    }
}

static void draw_hit(const struct hand *hand)
{
    vec3s hit = vector_from(interact_get_vec3(hand->input, PLAYER, output(hand, "hit")));
    vec3s normal = vector_from(interact_get_vec3(hand->input, PLAYER, output(hand, "normal")));
    if (glms_vec3_norm2(normal) == 0)
        return;
    const char *mode = interact_get_text(hand->input, PLAYER, output(hand, "mode"));
    float distance = canvas_distance(hand->canvas, hit);
    vec3s color = read_color(hand, "color");
    canvas_set_depth(hand->canvas, 0.8F * distance);
    struct pose flat = {hit, glms_quat_from_vecs(VECTOR(0, 0, 1), normal)};
    shape_rectangle(hand->canvas, flat, DOT_SIZE * distance, DOT_SIZE * distance, color);
    interact_pose landing = interact_get_pose(hand->input, PLAYER, output(hand, "landing"));
    if (landing.tracked)
        shape_landing(hand->canvas, pose_from(landing), 0.35F, color);
    else if (SDL_strcmp(mode, "teleport") == 0)
        shape_ring(hand->canvas, hit, normal, 0.27F, 0.35F, color);
}

static void draw_finger(const struct hand *hand, const char *finger, vec3s wrist)
{
    static const char *const joints[] = {"metacarpal", "proximal", "intermediate", "distal", "tip"};
    vec3s from = wrist;
    for (size_t i = 0; i < SDL_arraysize(joints); i++) {
        if (SDL_strcmp(finger, "thumb") == 0 && SDL_strcmp(joints[i], "intermediate") == 0)
            continue;
        char name[32];
        SDL_snprintf(name, sizeof name, "%s_%s", finger, joints[i]);
        struct pose joint;
        if (!read_pose(hand, "hand", name, &joint))
            return;
        float thickness = i < 2 ? 0.9F : 0.65F;
        draw_bone(hand->canvas, from, joint.position, FINGER_WIDTH * thickness);
        from = joint.position;
    }
}

static void draw_bare_hand(const struct hand *hand)
{
    static const char *const fingers[] = {"thumb", "index", "middle", "ring", "little"};
    struct pose wrist;
    if (hand_shows_grasp(hand->input, hand->side) || !read_pose(hand, "hand", "wrist", &wrist))
        return;
    for (size_t i = 0; i < SDL_arraysize(fingers); i++)
        draw_finger(hand, fingers[i], wrist.position);
}

static void draw_key(struct canvas *canvas, struct pose keyboard, const interact_key *key)
{
    static const uint32_t colors[][2] = {
        [INTERACT_KEY_UP] = {0x3c4458, 0xe8ecf4},
        [INTERACT_KEY_HOVERED] = {0xffffff, 0x161a28},
        [INTERACT_KEY_PRESSED] = {0x0000ff, 0xffffff},
    };
    float width = key->high.x - key->low.x;
    float height = key->high.y - key->low.y;
    struct pose pose = pose_moved(keyboard, key->low.x + width / 2, key->low.y + height / 2, 0);
    float label_width = (float)(4 * SDL_strlen(key->label) + 1);
    shape_rectangle(canvas, pose, width, height, color_from(colors[key->state][0]));
    shape_text(canvas, pose, fminf(height / 9, width / label_width),
               color_from(colors[key->state][1]), key->label);
}

static void draw_keyboard(interact_client *input, struct canvas *canvas)
{
    interact_key keys[MAX_KEYS];
    interact_pose placed;
    size_t count = interact_keyboard_keys(input, PLAYER, &placed, keys, MAX_KEYS);
    if (count == 0)
        return;
    struct pose pose = pose_from(placed);
    interact_vec2 reach = {0};
    for (size_t i = 0; i < count; i++)
        reach = (interact_vec2){fmaxf(reach.x, keys[i].high.x), fmaxf(reach.y, keys[i].high.y)};

    canvas_set_depth(canvas, canvas_distance(canvas, pose.position) + reach.y);
    shape_rectangle(canvas, pose, 2 * (reach.x + KEYBOARD_RIM), 2 * (reach.y + KEYBOARD_RIM),
                    color_from(0x161a28));
    for (size_t i = 0; i < count; i++)
        draw_key(canvas, pose, &keys[i]);
}

void avatar_draw(interact_client *input, struct pose origin, struct canvas *canvas)
{
    static const char *const sides[] = {"left", "right"};
    draw_keyboard(input, canvas);
    for (size_t i = 0; i < SDL_arraysize(sides); i++) {
        const struct hand hand = {
            .input = input, .canvas = canvas, .origin = origin, .side = sides[i]};
        canvas_set_depth(canvas, DEPTH_OWN);
        draw_line(&hand);
        draw_box(&hand);
        draw_hit(&hand);
        draw_bare_hand(&hand);
    }
}
