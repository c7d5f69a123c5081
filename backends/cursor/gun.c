/* A light gun. To the kernel it is a mouse or a joystick, so it takes a description. */
#include <string.h>

#include "pointer.h"

static bool attach(struct pointer *gun)
{
    static const char *const derived[] = {"lightgun/active", "lightgun/offscreen"};
    if (!input_map_init(&gun->map, gun->reader, POINTER_CLASS))
        return false;
    struct device_info info = {.class_name = POINTER_CLASS, .inputs = derived};
    if (input_map_find(&gun->map, "lightgun/x"))
        info.input_count = sizeof derived / sizeof derived[0];
    gun->device = input_map_add_device(&gun->map, info);
    return true;
}

/* Other programs may need the node, if it is a joystick, a keyboard or a mouse too. */
static bool may_grab(const struct pointer *gun)
{
    const struct input_node *node = gun->node;
    if ((node->verdict.roles & (ROLE_JOYSTICK | ROLE_MOUSE)) || node_is_full_keyboard(&node->facts))
        return false;
    return node->listening && gun->host->is_used(gun->host, gun->device);
}

/*
 * The desktop takes a gun for its mouse: every shot would be player 1's click too, and one beside
 * the window would take the focus. It must not be left with a button down.
 */
static void keep_from_desktop(struct pointer *gun)
{
    for (unsigned code = BTN_MOUSE; code < BTN_JOYSTICK; code++) {
        if (pointer_key(gun, code))
            return;
    }
    pointer_set_grabbed(gun, may_grab(gun));
}

static double read_named(struct input_map *map, const char *name, double otherwise)
{
    const struct described_input *input = input_map_find(map, name);
    if (!input)
        return otherwise;
    return input_map_read(map, input);
}

static bool is_part_of_aim(const char *input)
{
    static const char *const names[] = {"lightgun/x", "lightgun/y", "lightgun/active",
                                        "lightgun/offscreen"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        if (strcmp(input, names[i]) == 0)
            return true;
    }
    return false;
}

/* A gun that cannot see the screen reports an edge, so its place is left where it last was. */
static void read_state(struct pointer *gun)
{
    struct input_map *map = &gun->map;
    double x = read_named(map, "lightgun/x", 0);
    double y = read_named(map, "lightgun/y", 0);
    bool on_screen = x > 0 && x < 1 && y > 0 && y < 1 &&
                     read_named(map, "lightgun/offscreen", 0) == 0 &&
                     read_named(map, "lightgun/active", 1) != 0;
    if (on_screen)
        pointer_set_pair(gun, "lightgun", x, y);
    pointer_set(gun, "lightgun/active", on_screen);
    pointer_set(gun, "lightgun/offscreen", !on_screen);

    for (size_t i = 0; i < map->count; i++) {
        const struct described_input *input = &map->inputs[i];
        if (!is_part_of_aim(input->name))
            pointer_set(gun, input->name, input_map_read(map, input));
    }
    keep_from_desktop(gun);
}

const struct pointer_kind gun_kind = {.attach = attach, .read = read_state};
