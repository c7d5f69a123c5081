/* A light gun. To the kernel it is a mouse or a joystick, so it takes a description. */
#include <string.h>

#include "pointer.h"

static bool attach(struct pointer *gun)
{
    static const char *const derived[] = {"lightgun/active", "lightgun/offscreen"};
    if (!input_map_init(&gun->map, gun->reader, POINTER_CLASS))
        return false;
    struct device_info info = {.class_name = POINTER_CLASS, .inputs = derived};
    info.input_count = input_map_find(&gun->map, "lightgun/x") ? 2 : 0;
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

static void set_grabbed(struct pointer *gun, bool grabbed)
{
    if (gun->is_grabbed != grabbed)
        input_node_grab(gun->node, grabbed);
    gun->is_grabbed = grabbed;
}

/*
 * The desktop takes a gun for its mouse: every shot would be player 1's click too, and one beside
 * the window would take the focus. It must not be left with a button down.
 */
static void keep_from_desktop(struct pointer *gun)
{
    bool down = false;
    for (unsigned code = BTN_MOUSE; code < BTN_JOYSTICK; code++)
        down |= pointer_key(gun, code);
    if (down)
        return;
    if (!may_grab(gun))
        gun_release(gun);
    else
        set_grabbed(gun, true);
}

void gun_release(struct pointer *pointer)
{
    set_grabbed(pointer, false);
}

static double read_named(struct input_map *map, const char *name, double otherwise)
{
    const struct described_input *input = input_map_find(map, name);
    return input ? input_map_read(map, input) : otherwise;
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

    static const char *const handled[] = {"lightgun/x", "lightgun/y", "lightgun/active",
                                          "lightgun/offscreen"};
    for (const struct described_input *input = map->inputs; input < map->inputs + map->count;
         input++) {
        bool is_handled = false;
        for (size_t i = 0; i < sizeof handled / sizeof handled[0]; i++)
            is_handled |= strcmp(input->name, handled[i]) == 0;
        if (!is_handled)
            pointer_set(gun, input->name, input_map_read(map, input));
    }
    keep_from_desktop(gun);
}

const struct pointer_kind gun_kind = {attach, read_state};
