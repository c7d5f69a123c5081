#include "antimicrox.h"

#include <stdlib.h>
#include <string.h>

#include "antimicrox_controls.h"
#include "antimicrox_joystick.h"

enum {
    LAST_VERSION_WITH_KEYCODES = 5,
    MAX_CONTROLS = 512, /* of a set */
};

const struct setting_words antimicrox_setting_words[] = {
    {"mousesmoothing", "Smoothing of the pointer", "false"},
    {"extraacceleration", "Extra speed of the pointer after a quick push", "false"},
    {"accelerationmultiplier", "Extra speed of the pointer after a quick push", NULL},
    {"startaccelmultiplier", "Extra speed of the pointer after a quick push", NULL},
    {"minaccelthreshold", "Extra speed of the pointer after a quick push", NULL},
    {"maxaccelthreshold", "Extra speed of the pointer after a quick push", NULL},
    {"accelextraduration", "Extra speed of the pointer after a quick push", NULL},
    {"extraaccelerationcurve", "Extra speed of the pointer after a quick push", NULL},
    {"easingduration", "The pointer gaining speed while the stick stays pushed", NULL},
    {"mousespringwidth", "The size of spring mode", "0"},
    {"mousespringheight", "The size of spring mode", "0"},
    {"turbomode", "A turbo whose rate follows how far you push", "normal"},
    {"stickdelay", "Waiting before a stick changes its direction", "0"},
    {"dpaddelay", "Waiting before a D-pad changes its direction", "0"},
    {"squarestick", "Stretching a stick's circle to a square", "0"},
    {"calibration", "The calibration of your own pad. Use `interactctl calibrate`", NULL},
    {"min_value", "The calibration of an axis. Use `interactctl calibrate`", "-32767"},
    {"center_value", "The calibration of an axis. Use `interactctl calibrate`", "0"},
    {"max_value", "The calibration of an axis. Use `interactctl calibrate`", "32767"},
    {"haptictrigger", "The resistance of a trigger", "None"},
    {0},
};

static bool is_stick(const struct node *control)
{
    const char *index = node_peek(control, "index");
    bool is_main_axis = strcmp(index, "1") == 0 || strcmp(index, "2") == 0;
    return node_is(control, "stick") || (node_is(control, "axis") && is_main_axis);
}

/* Sticks come first, so that theirs is the pointer's speed where controls disagree. */
static void translate_set(struct profile *profile, int set)
{
    for (int sticks = 1; sticks >= 0; sticks--) {
        size_t count = 0;
        struct node *node = node_first(profile->sets[set]);
        for (; node && count++ < MAX_CONTROLS; node = node->next) {
            if (is_stick(node) == sticks)
                antimicrox_translate_control(
                    (struct button){.profile = profile, .node = node, .set = set});
        }
    }
    node_take(profile->sets[set], "name");
}

static void translate_sets(struct profile *profile)
{
    /* The sets get their modes in the order in which they are reached. */
    for (int mode = 0; mode < profile->layout->mode_count; mode++) {
        for (int set = 0; set < SET_COUNT; set++) {
            if (profile->modes[set] == mode)
                translate_set(profile, set);
        }
    }
    for (int set = 0; set < SET_COUNT; set++) {
        struct button whole = {.profile = profile, .node = profile->sets[set]};
        if (profile->modes[set] != NO_MODE || !whole.node)
            continue;
        notes_move(profile->notes, whole.node->line, "Set %d", set + 1);
        button_list_as(&whole, IMPORT_LEFT_OUT, "All of it, since no button switches to it.");
    }
}

/*
 * A profile names each key by a character. AntiMicroX looks that up in the user's layout, except in
 * a Wayland session, where it presses the key that has it on a US keyboard.
 */
static bool has_us_keys(void)
{
    const char *session = getenv("XDG_SESSION_TYPE");
    return session && strcmp(session, "wayland") == 0;
}

bool antimicrox_translate(struct layout *layout, struct node *node, struct import_desk desk,
                          struct failure *failure)
{
    static const char *const about_the_file[] = {
        "appversion",
        "sdlname",
        "guid",
        "uniqueID",
        "profilename",
        "names",
        "stickAxisAssociation",
        "vdpadButtonAssociations",
        NULL,
    };
    double version = node_take_number(node, "configversion", 0, 1000, 0);
    struct profile profile = {
        .layout = layout,
        .notes = layout->notes,
        .node = node,
        .keys = desk.keys,
        .has_us_keys = has_us_keys(),
        .has_x11_keycodes = version > 0 && version <= LAST_VERSION_WITH_KEYCODES,
        .press_time = node_take_number(node, "keyPressTime", 10, 10000, 100) / 1000,
    };
    if (node_is(node, "joystick") && !antimicrox_choose_joystick(&profile, desk.devices, failure))
        return false;
    for (struct node *set = node_first(node_find(node, "sets")); set; set = set->next) {
        int index = node_is(set, "set") ? element_take_index(set, SET_COUNT) : 0;
        if (index > 0 && !profile.sets[index - 1])
            profile.sets[index - 1] = set;
    }
    for (int set = 1; set < SET_COUNT; set++)
        profile.modes[set] = NO_MODE;
    translate_sets(&profile);
    node_pass_over(node, about_the_file);
    return true;
}
