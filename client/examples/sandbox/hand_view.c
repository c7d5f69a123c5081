#include "hand_view.h"

#include "paths.h"
#include "room.h"
#include "shapes.h"

enum {
    JOINTS = 4,
    MENU_ROWS = 7,
    MAX_OPTIONS = 300,
    MENU_MILLISECONDS = 2500,
};

/* Metres. */
static const float FINGER_RADIUS = 0.008F;
static const float PALM_RADIUS = 0.011F;
static const float LONGEST_ARROW = 0.07F;
static const float LARGEST_BOX = 0.012F;
static const float ROW_HEIGHT = 0.022F;
static const float MENU_WIDTH = 0.13F;

static const uint32_t SKIN = 0xe8b896;
static const uint32_t ARROW = 0xff40c0;
static const uint32_t BOX = 0x40ff60;
static const uint32_t MENU_DARK = 0x20263a;
static const uint32_t MENU_LIGHT = 0xf0f4fc;
static const uint32_t MENU_BLUE = 0x2860e0;

static const char *const sides[] = {"left", "right"};

void draw_bone(struct canvas *canvas, vec3s from, vec3s to, float radius)
{
    vec3s bone = glms_vec3_sub(to, from);
    struct pose middle = {glms_vec3_center(from, to),
                          glms_quat_from_vecs(VECTOR(0, 1, 0), glms_vec3_normalize(bone))};
    canvas_set_depth(canvas, canvas_distance(canvas, middle.position));
    shape_capsule(canvas, middle, radius, glms_vec3_norm(bone) / 2, color_from(SKIN));
}

/* The arrow or box stands off the back of the fingertip, and is drawn over whatever hides that. */
static void draw_force(struct canvas *canvas, const vec3s joints[JOINTS], vec3s centre, float force,
                       bool as_box)
{
    vec3s tip = joints[JOINTS - 1];
    vec3s outward = glms_vec3_normalize(glms_vec3_sub(tip, centre));
    vec3s head = glms_vec3_muladds(outward, FINGER_RADIUS, tip);
    canvas_set_depth(canvas, canvas_distance(canvas, tip) / 2);
    if (as_box) {
        float size = LARGEST_BOX * (0.25F + 0.75F * force);
        struct pose pose = {glms_vec3_muladds(outward, size, head),
                            glms_quat_from_vecs(VECTOR(0, 1, 0), outward)};
        shape_box(canvas, pose, VECTOR(size, size, size), color_from(BOX));
        return;
    }
    float length = LONGEST_ARROW * force;
    vec3s neck = glms_vec3_muladds(outward, length / 3, head);
    vec3s across = glms_vec3_crossn(outward, canvas_to_eye(canvas, head));
    const vec3s tails[] = {glms_vec3_muladds(outward, length, head),
                           glms_vec3_muladds(across, length / 6, neck),
                           glms_vec3_muladds(across, -length / 6, neck)};
    for (size_t i = 0; i < SDL_arraysize(tails); i++)
        canvas_line(canvas, tails[i], head, FINGER_RADIUS / 3, color_from(ARROW));
}

static void draw_hand(const struct hand_view *view, interact_client *input, interact_hand hand,
                      struct pose grip, struct canvas *canvas)
{
    interact_hand_joints local;
    if (!interact_grasp_joints(input, PLAYER, hand, &local))
        return;
    vec3s wrist = point_within(grip, vector_from(local.wrist));
    for (interact_finger finger = 0; finger <= INTERACT_FINGER_LITTLE; finger++) {
        vec3s joints[JOINTS];
        for (int i = 0; i < JOINTS; i++) {
            joints[i] = point_within(grip, vector_from(local.fingers[finger][i]));
            if (i == 0)
                draw_bone(canvas, wrist, joints[i], PALM_RADIUS);
            else
                draw_bone(canvas, joints[i - 1], joints[i], FINGER_RADIUS);
        }
        float force = interact_grasp_force(input, PLAYER, hand, finger);
        if (force > 0)
            draw_force(canvas, joints, grip.position, force, view->boxes);
    }
}

/* The grasp in use is blue. One that waits for the hand to let go is white. */
static void draw_row(struct canvas *canvas, struct pose pose, const char *name, bool current,
                     bool chosen)
{
    float pixel = fminf(ROW_HEIGHT / 8, MENU_WIDTH / (float)(4 * SDL_strlen(name) + 2));
    uint32_t background = MENU_DARK;
    uint32_t text = MENU_LIGHT;
    if (current) {
        background = MENU_BLUE;
    } else if (chosen) {
        background = MENU_LIGHT;
        text = MENU_DARK;
    }
    shape_rectangle(canvas, pose, MENU_WIDTH, ROW_HEIGHT, color_from(background));
    shape_text(canvas, pose, pixel, color_from(text), name);
}

/* The menu opens over the hand when the choice changes, and stays until that has taken effect. */
static void draw_menu(struct grasp_menu *menu, interact_client *input, interact_hand hand,
                      vec3s place, struct canvas *canvas)
{
    const char *current = interact_grasp_name(input, PLAYER, hand);
    const char *chosen = interact_grasp_chosen(input, PLAYER, hand);
    static interact_grasp_option options[MAX_OPTIONS];
    int count = (int)interact_grasp_options(input, PLAYER, hand, options, MAX_OPTIONS);
    count = SDL_min(count, MAX_OPTIONS);
    if ((*menu->chosen.name && SDL_strcmp(menu->chosen.name, chosen) != 0) ||
        SDL_strcmp(current, chosen) != 0)
        menu->closes = SDL_GetTicks64() + MENU_MILLISECONDS;
    SDL_strlcpy(menu->chosen.name, chosen, sizeof menu->chosen.name);
    if (SDL_GetTicks64() >= menu->closes)
        return;

    int rows = SDL_min(count, MENU_ROWS);
    int first = 0;
    for (int i = 0; i < count; i++) {
        if (SDL_strcmp(options[i].name, chosen) == 0)
            first = SDL_clamp(i - rows / 2, 0, count - rows);
    }
    place.y += 0.12F;
    struct pose foot = {
        place, glms_quat_for(glms_vec3_negate(canvas_to_eye(canvas, place)), VECTOR(0, 1, 0))};
    canvas_set_depth(canvas, canvas_distance(canvas, place) / 2);
    for (int row = 0; row < rows; row++) {
        const char *name = options[first + row].name;
        draw_row(canvas, pose_moved(foot, 0, (float)(rows - row) * ROW_HEIGHT, 0), name,
                 SDL_strcmp(name, current) == 0, SDL_strcmp(name, chosen) == 0);
    }
}

/* A hand that works a control by its ray stays where it is. */
static interact_pose grip_on_control(interact_client *input, const char *side)
{
    size_t line_points;
    interact_get_points(input, PLAYER, find(input, "/interactor/%s/line", side), &line_points);
    interact_pose grip =
        interact_get_pose(input, PLAYER, find(input, "/interactor/%s/hand_grip", side));
    if (line_points > 0)
        grip.tracked = false;
    return grip;
}

bool hand_shows_grasp(interact_client *input, const char *side)
{
    interact_path wrist = find(input, "/dev/hand/input/%s/wrist", side);
    if (!interact_get_pose(input, PLAYER, wrist).tracked)
        return true;
    return grip_on_control(input, side).tracked;
}

void hands_draw(struct hand_view *view, interact_client *input, struct pose origin,
                struct canvas *canvas)
{
    interact_path toggle = interact_find(input, "/dev/xr/input/right/b/click");
    if (interact_pressed(input, PLAYER, toggle) % 2 == 1)
        view->boxes = !view->boxes;
    for (interact_hand hand = INTERACT_HAND_LEFT; hand <= INTERACT_HAND_RIGHT; hand++) {
        const char *side = sides[hand];
        interact_pose tracked =
            interact_get_pose(input, PLAYER, find(input, "/dev/spatial/input/%s/grip", side));
        interact_pose on_control = grip_on_control(input, side);
        struct pose grip;
        if (on_control.tracked)
            grip = pose_from(on_control);
        else if (tracked.tracked)
            grip = pose_within(origin, pose_from(tracked));
        else
            continue;
        if (hand_shows_grasp(input, side))
            draw_hand(view, input, hand, grip, canvas);
        draw_menu(&view->menus[hand], input, hand, grip.position, canvas);
    }
}
