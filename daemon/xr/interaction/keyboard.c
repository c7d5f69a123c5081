#include "keyboard.h"

#include "pose_value.h"

static const float GAP = 0.05F; /* around a key as it is drawn; it is pressed there too */

void keyboard_add_paths(struct path_tree *tree, struct keyboard_paths *out_paths)
{
    out_paths->pose = path_tree_add(tree, "/keyboard/pose", VALUE_POSE, PATH_STATE);
    out_paths->rectangles = path_tree_add(tree, "/keyboard/rectangles", VALUE_POINTS, PATH_STATE);
    out_paths->labels = path_tree_add(tree, "/keyboard/labels", VALUE_TEXT, PATH_STATE);
    out_paths->states = path_tree_add(tree, "/keyboard/states", VALUE_TEXT, PATH_STATE);
}

vec3s keyboard_locate(const struct keyboard *keyboard, vec3s point)
{
    return point_within(pose_inverse(keyboard->pose), point);
}

int keyboard_cap_at(const struct keyboard *keyboard, vec3s located)
{
    float x = located.x / keyboard->pitch;
    float y = located.y / keyboard->pitch;
    for (size_t i = 0; i < keyboard->layout.count; i++) {
        const struct cap *cap = &keyboard->layout.caps[i];
        if (x >= cap->left && x < cap->left + cap->width && y >= cap->bottom && y < cap->bottom + 1)
            return (int)i;
    }
    return NO_CAP;
}

bool keyboard_cross(const struct keyboard *keyboard, vec3s from, vec3s to, float *out_fraction,
                    int *out_cap)
{
    from = keyboard_locate(keyboard, from);
    to = keyboard_locate(keyboard, to);
    if (from.z <= 0 || to.z > 0)
        return false;
    *out_fraction = from.z / (from.z - to.z);
    vec3s at = glms_vec3_lerp(from, to, *out_fraction);
    *out_cap = keyboard_cap_at(keyboard, at);
    return fabsf(at.x) <= keyboard->layout.width * keyboard->pitch / 2 &&
           fabsf(at.y) <= keyboard->layout.height * keyboard->pitch / 2;
}

const char *keyboard_press(struct keyboard *keyboard, int cap)
{
    const struct cap *pressed = &keyboard->layout.caps[cap];
    bool was_shifted = keyboard->shifted;
    keyboard->shifted = pressed->kind == CAP_SHIFT && !was_shifted;
    if (keyboard->shifted != was_shifted)
        keyboard->labels_stale = true;
    if (pressed->kind == CAP_SHIFT)
        return NULL;
    return pressed->texts[was_shifted];
}

void keyboard_mark(struct keyboard *keyboard, int cap, enum cap_state state)
{
    if (cap != NO_CAP && keyboard->states[cap] != CAP_PRESSED)
        keyboard->states[cap] = (char)state;
}

static void write_caps(const struct keyboard *keyboard, const struct keyboard_paths *paths,
                       struct path_tree *tree)
{
    char labels[MAX_CAPS * CAP_TEXT_SIZE + 1] = "";
    char *end = labels;
    vec3s corners[2 * MAX_CAPS];
    for (size_t i = 0; i < keyboard->layout.count; i++) {
        const struct cap *cap = &keyboard->layout.caps[i];
        end = stpcpy(stpcpy(end, cap->labels[keyboard->shifted]), "\n");
        corners[2 * i] =
            glms_vec3_scale(VECTOR(cap->left + GAP, cap->bottom + GAP, 0), keyboard->pitch);
        corners[2 * i + 1] = glms_vec3_scale(
            VECTOR(cap->left + cap->width - GAP, cap->bottom + 1 - GAP, 0), keyboard->pitch);
    }
    union value rectangles = points_to_value(corners, 2 * keyboard->layout.count);
    path_tree_write(tree, paths->rectangles, &rectangles);
    path_tree_write(tree, paths->labels, &(union value){.text = labels});
}

void keyboard_write(struct keyboard *keyboard, const struct keyboard_paths *paths,
                    struct path_tree *tree)
{
    if (!keyboard) {
        const path_id all[] = {paths->pose, paths->rectangles, paths->labels, paths->states};
        for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
            path_tree_write(tree, all[i], &value_rest);
        return;
    }
    if (keyboard->labels_stale)
        write_caps(keyboard, paths, tree);
    keyboard->labels_stale = false;
    for (size_t i = 0; i < keyboard->layout.count; i++) {
        if (keyboard->shifted && keyboard->layout.caps[i].kind == CAP_SHIFT)
            keyboard->states[i] = CAP_PRESSED;
        else if (!keyboard->states[i])
            keyboard->states[i] = CAP_UP;
    }
    union value pose = pose_to_value(keyboard->pose);
    path_tree_write(tree, paths->pose, &pose);
    path_tree_write(tree, paths->states, &(union value){.text = keyboard->states});
    memset(keyboard->states, 0, sizeof keyboard->states);
}
