#include "antimicrox.h"

#include <math.h>

#include "alloc.h"
#include "antimicrox_slots.h"
#include "ascii.h"
#include "json.h"

enum {
    GUID_LENGTH = 32,
    LAST_VERSION_WITH_KEYCODES = 5,
    MAX_CONTROLS = 512, /* of a set */
    MAX_DIRECTIONS = 16,
};

enum direction {
    UP = 1,
    RIGHT = 2,
    DOWN = 4,
    LEFT = 8,
};

static const double FULL = 32767;

/* A stick or a D-pad. */
struct cross {
    char words[WORD_SIZE];
    char inputs[LEFT + 1][WORD_SIZE]; /* by direction */
    int hat;                          /* from 1, for the hat of a raw joystick; else 0 */
    bool has_diagonals;               /* they have slots of their own */
    bool has_only_diagonals;
    double threshold;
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

static bool is_raw(const struct profile *profile)
{
    return *profile->layout->joystick;
}

static int take_index(struct node *node, int highest)
{
    return (int)node_take_number(node, "index", 1, highest, 0);
}

static void move_notes(const struct button *button, const char *words, const char *detail)
{
    struct notes *notes = button->profile->notes;
    const char *comma = *detail ? ", " : "";
    if (button->set == 0)
        notes_move(notes, button->node->line, "%s%s%s", words, comma, detail);
    else
        notes_move(notes, button->node->line, "%s%s%s, in set %d", words, comma, detail,
                   button->set + 1);
}

static void add_press(struct button *button, const char *modifier, const char *input,
                      double threshold)
{
    struct press *press = &button->presses[button->press_count++];
    *press = (struct press){.mode = button->profile->modes[button->set], .threshold = threshold};
    word_copy(press->modifier, modifier);
    word_copy(press->input, input);
}

static void list_as(enum import_note_kind kind, const struct button *button, const char *cause)
{
    if (node_has_unread_binding(button->node) || node_find(button->node, "setselect"))
        notes_add(button->profile->notes, kind, button->node, "%s", cause);
    node_take_all(button->node);
}

static void translate_plain_button(struct button button)
{
    /* In the order of SDL's game controller. */
    static const char *const buttons[][2] = {
        {"a", "A"},
        {"b", "B"},
        {"x", "X"},
        {"y", "Y"},
        {"select", "Back"},
        {"guide", "Guide"},
        {"start", "Start"},
        {"thumbstick_left/click", "The left stick's click"},
        {"thumbstick_right/click", "The right stick's click"},
        {"shoulder_left", "The left bumper"},
        {"shoulder_right", "The right bumper"},
        {"dpad/up", "The D-pad, up"},
        {"dpad/down", "The D-pad, down"},
        {"dpad/left", "The D-pad, left"},
        {"dpad/right", "The D-pad, right"},
        {"misc", "The share button"},
        {"paddle/1", "Paddle 1"},
        {"paddle/2", "Paddle 2"},
        {"paddle/3", "Paddle 3"},
        {"paddle/4", "Paddle 4"},
        {"touchpad/click", "The touchpad's click"},
    };
    int index = take_index(button.node, is_raw(button.profile) ? 128 : (int)COUNT_OF(buttons));
    if (index == 0)
        return;
    char input[WORD_SIZE];
    char words[WORD_SIZE];
    snprintf(input, sizeof input, "button/%d", index - 1);
    snprintf(words, sizeof words, "Button %d", index);
    move_notes(&button, is_raw(button.profile) ? words : buttons[index - 1][1], "");
    add_press(&button, "", is_raw(button.profile) ? input : buttons[index - 1][0], 0);
    antimicrox_translate_button(&button);
}

static void read_zones(struct button *button, double usual_dead_zone)
{
    button->dead_zone = node_take_number(button->node, "deadzone", 0, FULL, usual_dead_zone) / FULL;
    button->outer_zone = node_take_number(button->node, "maxzone", 0, FULL, 32000) / FULL;
    button->outer_zone = fmin(fmax(button->outer_zone, button->dead_zone + 0.02), 1);
}

static void translate_trigger(struct button button)
{
    struct node *trigger = button.node;
    int index = take_index(trigger, 6);
    if (index != 1 && index != 2 && index != 5 && index != 6)
        return;
    bool is_left = index % 2 == 1;
    read_zones(&button, 2000);
    node_take(trigger, "throttle");
    add_press(&button, "", is_left ? "trigger_left" : "trigger_right",
              fmax(button.dead_zone, 0.02));
    for (button.node = trigger->children; button.node; button.node = button.node->next) {
        if (!node_is(button.node, "triggerbutton"))
            continue;
        move_notes(&button, is_left ? "The left trigger" : "The right trigger", "");
        if (take_index(button.node, 2) == 2)
            antimicrox_translate_button(&button);
        else
            list_as(IMPORT_UNUSED, &button, "Bindings for pulling it outward.");
    }
}

/* A throttle's whole travel is one of its two buttons. */
static void translate_axis(struct button axis)
{
    int index = take_index(axis.node, 64);
    if (index == 0)
        return;
    read_zones(&axis, 6000);
    bool is_throttle = node_take_if(axis.node, "throttle", "positive") ||
                       node_take_if(axis.node, "throttle", "negative");
    bool is_folded = !is_throttle && strstr(node_take(axis.node, "throttle"), "half");
    char words[WORD_SIZE];
    snprintf(words, sizeof words, "Axis %d", index);
    for (struct node *node = axis.node->children; node; node = node->next) {
        int side = node_is(node, "axisbutton") ? take_index(node, 2) : 0;
        if (side == 0)
            continue;
        struct button button = axis;
        button.node = node;
        move_notes(&button, words, side == 1 ? "negative" : "positive");
        for (int half = 1; half <= 2; half++) {
            char input[WORD_SIZE];
            snprintf(input, sizeof input, "%caxis/%d", half == 1 ? '-' : '+', index - 1);
            if (half == side || is_folded)
                add_press(&button, "", input, fmax(axis.dead_zone, 0.02));
        }
        if (is_throttle && node_has_unread_binding(node))
            notes_add(axis.profile->notes, IMPORT_CHANGED, NULL,
                      "It acts only past the middle of its travel, until you run `interactctl "
                      "calibrate` on it.");
        antimicrox_translate_button(&button);
    }
}

static const char *direction_words(int direction)
{
    static const char *const words[MAX_DIRECTIONS] = {
        [UP] = "up",
        [RIGHT] = "right",
        [DOWN] = "down",
        [LEFT] = "left",
        [UP | RIGHT] = "up and right",
        [DOWN | RIGHT] = "down and right",
        [DOWN | LEFT] = "down and left",
        [UP | LEFT] = "up and left",
    };
    return words[direction];
}

/* Only one direction of a hat is on at a time. */
static void add_hat_presses(struct button *button, const struct cross *cross, int direction)
{
    static const char *const names[MAX_DIRECTIONS] = {
        [UP] = "north",
        [RIGHT] = "east",
        [DOWN] = "south",
        [LEFT] = "west",
        [UP | RIGHT] = "northeast",
        [DOWN | RIGHT] = "southeast",
        [DOWN | LEFT] = "southwest",
        [UP | LEFT] = "northwest",
    };
    for (int other = 0; other < MAX_DIRECTIONS; other++) {
        bool is_included = !cross->has_diagonals && (other & direction) == direction;
        if (!names[other] || (other != direction && !is_included))
            continue;
        char input[WORD_SIZE];
        snprintf(input, sizeof input, "hat/%d/%s", cross->hat - 1, names[other]);
        add_press(button, "", input, 0);
    }
}

static void translate_direction(struct button button, const struct cross *cross, int direction)
{
    move_notes(&button, cross->words, direction_words(direction));
    const char *vertical = cross->inputs[direction & (UP | DOWN)];
    const char *sideways = cross->inputs[direction & (LEFT | RIGHT)];
    bool is_diagonal = (direction & (UP | DOWN)) && (direction & (LEFT | RIGHT));
    if (is_diagonal ? !cross->has_diagonals : cross->has_only_diagonals) {
        list_as(IMPORT_UNUSED, &button, "Bindings for a direction that its mode does not have.");
        return;
    }
    if (cross->hat > 0) {
        add_hat_presses(&button, cross, direction);
    } else if (!is_diagonal && *cross->inputs[direction]) {
        add_press(&button, "", cross->inputs[direction], cross->threshold);
    } else if (*vertical && *sideways) {
        add_press(&button, vertical, sideways, cross->threshold);
        add_press(&button, sideways, vertical, cross->threshold);
        if (node_has_unread_binding(button.node))
            notes_add(button.profile->notes, IMPORT_CHANGED, NULL,
                      "The direction that you reach first stays on beside it.");
    } else {
        list_as(IMPORT_LEFT_OUT, &button, "The file does not say which axis or button this is.");
        return;
    }
    antimicrox_translate_button(&button);
}

/* Returns true if only one direction is on at a time. */
static bool read_cross_mode(struct node *node, struct cross *cross)
{
    cross->has_only_diagonals = node_take_if(node, "mode", "diagonal");
    cross->has_diagonals = node_take_if(node, "mode", "eight-way") || cross->has_only_diagonals;
    node_take_if(node, "mode", "standard");
    return node_take_if(node, "mode", "four-way");
}

static struct node *find_association(const struct profile *profile, const char *name, int index)
{
    for (struct node *node = profile->node->children; node; node = node->next) {
        if (node_is(node, name) && strtol(node_peek(node, "index"), NULL, 10) == index)
            return node;
    }
    return NULL;
}

static void name_stick(const struct profile *profile, int index, struct cross *cross)
{
    char x[WORD_SIZE / 2];
    char y[WORD_SIZE / 2];
    if (is_raw(profile)) {
        struct node *axes = find_association(profile, "stickAxisAssociation", index);
        int x_index = (int)node_take_number(axes, "xAxis", 1, 64, 0);
        int y_index = (int)node_take_number(axes, "yAxis", 1, 64, 0);
        snprintf(cross->words, WORD_SIZE, "Stick %d", index);
        if (x_index == 0 || y_index == 0)
            return;
        snprintf(x, sizeof x, "axis/%d", x_index - 1);
        snprintf(y, sizeof y, "axis/%d", y_index - 1);
    } else {
        const char *side = index == 1 ? "left" : "right";
        snprintf(cross->words, WORD_SIZE, "The %s stick", side);
        snprintf(x, sizeof x, "thumbstick_%s/x", side);
        snprintf(y, sizeof y, "thumbstick_%s/y", side);
    }
    /* A raw axis grows downward. */
    snprintf(cross->inputs[is_raw(profile) ? DOWN : UP], WORD_SIZE, "+%s", y);
    snprintf(cross->inputs[is_raw(profile) ? UP : DOWN], WORD_SIZE, "-%s", y);
    snprintf(cross->inputs[LEFT], WORD_SIZE, "-%s", x);
    snprintf(cross->inputs[RIGHT], WORD_SIZE, "+%s", x);
}

static void translate_stick(struct button button)
{
    static const int clockwise[] = {0,    UP,          UP | RIGHT, RIGHT,    DOWN | RIGHT,
                                    DOWN, DOWN | LEFT, LEFT,       UP | LEFT};
    struct node *stick = button.node;
    int index = take_index(stick, is_raw(button.profile) ? 32 : 2);
    if (index == 0)
        return;
    struct cross cross = {0};
    name_stick(button.profile, index, &cross);
    read_zones(&button, 8000);
    double diagonal = node_take_number(stick, "diagonalRange", 0, 90, 45);
    if (read_cross_mode(stick, &cross))
        diagonal = 0;
    /* Each axis presses by itself, so its threshold also sets how wide the diagonals are. */
    cross.threshold = fmax(fmax(button.dead_zone, 0.02), sin((45 - diagonal / 2) * M_PI / 180));
    double ring = node_take_number(stick, "modifierZone", 0, FULL, 8000) / FULL;
    for (button.node = stick->children; button.node; button.node = button.node->next) {
        int place = node_is(button.node, "stickbutton") ? take_index(button.node, 8) : 0;
        if (place > 0)
            translate_direction(button, &cross, clockwise[place]);
        if (!node_is(button.node, "stickmodifierbutton"))
            continue;
        struct button whole = button;
        move_notes(&whole, cross.words, "pushed any way");
        add_press(&whole, "", index == 1 ? "thumbstick_left" : "thumbstick_right",
                  fmax(ring, 0.02));
        if (is_raw(button.profile) || node_take_if(stick, "modifierZoneInverted", "true"))
            list_as(IMPORT_LEFT_OUT, &whole, "Its modifier, on a raw stick or near the centre.");
        else
            antimicrox_translate_button(&whole);
    }
}

/* A raw joystick's virtual D-pad is made of any of its buttons and axes. */
static void name_virtual_dpad(const struct profile *profile, int index, struct cross *cross)
{
    struct node *parts = find_association(profile, "vdpadButtonAssociations", index);
    for (struct node *part = node_first(parts); part; part = part->next) {
        int direction = (int)node_take_number(part, "direction", UP, LEFT, 0);
        int axis = (int)node_take_number(part, "axis", 0, 64, 0);
        int number = (int)node_take_number(part, "button", 0, 128, 0);
        if (direction > 0 && axis > 0) {
            snprintf(cross->inputs[direction], WORD_SIZE, "%caxis/%d", number ? '+' : '-',
                     axis - 1);
            cross->threshold = 0.5;
        } else if (direction > 0 && number > 0) {
            snprintf(cross->inputs[direction], WORD_SIZE, "button/%d", number - 1);
        }
    }
}

static void translate_dpad(struct button button)
{
    struct node *dpad = button.node;
    int index = take_index(dpad, is_raw(button.profile) ? 4 : 1);
    if (index == 0)
        return;
    struct cross cross = {.words = "The D-pad"};
    if (!is_raw(button.profile)) {
        for (int direction = UP; direction <= LEFT; direction *= 2)
            snprintf(cross.inputs[direction], WORD_SIZE, "dpad/%s", direction_words(direction));
    } else if (node_is(dpad, "vdpad")) {
        name_virtual_dpad(button.profile, index, &cross);
    } else {
        cross.hat = index;
        snprintf(cross.words, sizeof cross.words, "Hat %d", index);
    }
    button.outer_zone = 1;
    move_notes(&button, cross.words, "");
    if (read_cross_mode(dpad, &cross))
        notes_add(button.profile->notes, IMPORT_CHANGED, NULL,
                  "A diagonal gives both of its directions.");
    for (button.node = dpad->children; button.node; button.node = button.node->next) {
        int direction =
            node_is(button.node, "dpadbutton") ? take_index(button.node, MAX_DIRECTIONS - 1) : 0;
        if (direction_words(direction))
            translate_direction(button, &cross, direction);
    }
}

static void translate_control(struct button button)
{
    struct node *node = button.node;
    if (node_is(node, "button"))
        translate_plain_button(button);
    else if (node_is(node, "stick"))
        translate_stick(button);
    else if (node_is(node, "dpad") || node_is(node, "vdpad"))
        translate_dpad(button);
    else if (node_is(node, "trigger") && !is_raw(button.profile))
        translate_trigger(button);
    else if (node_is(node, "axis") && is_raw(button.profile))
        translate_axis(button);

    move_notes(&button, node_is(node, "sensor") ? "The gyro or the accelerometer" : "An axis", "");
    if (node_is(node, "sensor"))
        list_as(IMPORT_LEFT_OUT, &button, "Its directions as buttons. Bind `gyro` to aim with it.");
    else if (node_is(node, "axis") && !is_raw(button.profile))
        list_as(IMPORT_UNUSED, &button, "AntiMicroX reads only the sticks and triggers of a pad.");
}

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
                translate_control((struct button){.profile = profile, .node = node, .set = set});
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
        list_as(IMPORT_LEFT_OUT, &whole, "All of it, since no button switches to it.");
    }
}

/* Bytes 2 and 3 of a GUID are a checksum of the device's name, which older versions of SDL lack. */
static bool is_same_model(const char *a, const char *b)
{
    return strlen(b) == GUID_LENGTH && strncmp(a, b, 4) == 0 && strcmp(a + 8, b + 8) == 0;
}

static const json_t *find_joystick(const json_t *devices, const char *guid)
{
    const json_t *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (!text_is(device, "class", "sdl-joystick"))
            continue;
        if (*guid && is_same_model(guid, member_text(device, "guid")))
            return device;
        only = device;
        count++;
    }
    return count == 1 ? only : NULL;
}

/* Gives "" unless the text starts with a GUID. */
static void copy_guid(const char *text, char out_guid[WORD_SIZE])
{
    *out_guid = '\0';
    if (strspn(text, "0123456789abcdefABCDEF") >= GUID_LENGTH)
        snprintf(out_guid, WORD_SIZE, "%.*s", GUID_LENGTH, text);
    ascii_make_lower(out_guid);
}

static bool choose_joystick(struct profile *profile, const json_t *devices, struct failure *failure)
{
    char *guid = profile->layout->joystick;
    copy_guid(node_peek(profile->node, "uniqueID"), guid);
    if (!*guid)
        copy_guid(node_peek(profile->node, "guid"), guid);
    const json_t *device = find_joystick(devices, guid);
    const char *name = node_peek(profile->node, "sdlname");
    if (!device)
        notes_add(
            profile->notes, IMPORT_CHANGED, NULL,
            "It is for the joystick \"%.80s\", which is not plugged in. If yours does nothing, "
            "import the file again while it is.",
            name);
    else if (!*guid || !is_same_model(guid, member_text(device, "guid")))
        notes_add(profile->notes, IMPORT_CHANGED, NULL,
                  "It was made for the joystick \"%.80s\", and goes to your \"%.80s\".", name,
                  member_text(device, "name"));
    if (device)
        copy_guid(member_text(device, "guid"), guid);
    if (!*guid)
        return fail(
            failure, FAILURE_INVALID,
            "it does not say which joystick it is for; plug in only that one, and try again");
    return true;
}

bool antimicrox_translate(struct layout *layout, struct node *node, const json_t *devices,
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
        .has_x11_keycodes = version > 0 && version <= LAST_VERSION_WITH_KEYCODES,
        .press_time = node_take_number(node, "keyPressTime", 10, 10000, 100) / 1000,
    };
    if (node_is(node, "joystick") && !choose_joystick(&profile, devices, failure))
        return false;
    for (struct node *set = node_first(node_find(node, "sets")); set; set = set->next) {
        int index = node_is(set, "set") ? take_index(set, SET_COUNT) : 0;
        if (index > 0 && !profile.sets[index - 1])
            profile.sets[index - 1] = set;
    }
    for (int set = 1; set < SET_COUNT; set++)
        profile.modes[set] = NO_MODE;
    translate_sets(&profile);
    node_pass_over(node, about_the_file);
    return true;
}
