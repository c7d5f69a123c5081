#include "antimicrox_directions.h"

#include <math.h>

#include "alloc.h"
#include "antimicrox_slots.h"

enum {
    MAX_DIRECTIONS = 16
};

enum direction {
    UP = 1,
    RIGHT = 2,
    DOWN = 4,
    LEFT = 8,
};

/* A stick or a D-pad. */
struct cross {
    char words[WORD_SIZE];
    char inputs[LEFT + 1][WORD_SIZE]; /* by direction */
    int hat;                          /* from 1, for the hat of a raw joystick; else 0 */
    bool has_diagonals;               /* they have slots of their own */
    bool has_only_diagonals;
    double threshold;
};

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
        button_add_press(button, "", input, 0);
    }
}

static void translate_direction(struct button button, const struct cross *cross, int direction)
{
    button_move_notes(&button, cross->words, direction_words(direction));
    const char *vertical = cross->inputs[direction & (UP | DOWN)];
    const char *sideways = cross->inputs[direction & (LEFT | RIGHT)];
    bool is_diagonal = (direction & (UP | DOWN)) && (direction & (LEFT | RIGHT));
    if (is_diagonal ? !cross->has_diagonals : cross->has_only_diagonals) {
        button_list_as(&button, IMPORT_UNUSED,
                       "Bindings for a direction that its mode does not have.");
        return;
    }
    if (cross->hat > 0) {
        add_hat_presses(&button, cross, direction);
    } else if (!is_diagonal && *cross->inputs[direction]) {
        button_add_press(&button, "", cross->inputs[direction], cross->threshold);
    } else if (*vertical && *sideways) {
        button_add_press(&button, vertical, sideways, cross->threshold);
        button_add_press(&button, sideways, vertical, cross->threshold);
        if (node_has_unread_binding(button.node))
            notes_add(button.profile->notes, IMPORT_CHANGED, NULL,
                      "The direction that you reach first stays on beside it.");
    } else {
        button_list_as(&button, IMPORT_LEFT_OUT,
                       "The file does not say which axis or button this is.");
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
    if (profile_is_raw(profile)) {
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
    snprintf(cross->inputs[profile_is_raw(profile) ? DOWN : UP], WORD_SIZE, "+%s", y);
    snprintf(cross->inputs[profile_is_raw(profile) ? UP : DOWN], WORD_SIZE, "-%s", y);
    snprintf(cross->inputs[LEFT], WORD_SIZE, "-%s", x);
    snprintf(cross->inputs[RIGHT], WORD_SIZE, "+%s", x);
}

void antimicrox_translate_stick(struct button button)
{
    static const int clockwise[] = {0,    UP,          UP | RIGHT, RIGHT,    DOWN | RIGHT,
                                    DOWN, DOWN | LEFT, LEFT,       UP | LEFT};
    struct node *stick = button.node;
    int index = element_take_index(stick, profile_is_raw(button.profile) ? 32 : 2);
    if (index == 0)
        return;
    struct cross cross = {0};
    name_stick(button.profile, index, &cross);
    button_read_zones(&button, 8000);
    double diagonal = node_take_number(stick, "diagonalRange", 0, 90, 45);
    if (read_cross_mode(stick, &cross))
        diagonal = 0;
    /* Each axis presses by itself, so its threshold also sets how wide the diagonals are. */
    cross.threshold = fmax(fmax(button.dead_zone, 0.02), sin((45 - diagonal / 2) * M_PI / 180));
    double ring = node_take_number(stick, "modifierZone", 0, FULL_PUSH, 8000) / FULL_PUSH;
    for (button.node = stick->children; button.node; button.node = button.node->next) {
        int place = node_is(button.node, "stickbutton") ? element_take_index(button.node, 8) : 0;
        if (place > 0)
            translate_direction(button, &cross, clockwise[place]);
        if (!node_is(button.node, "stickmodifierbutton"))
            continue;
        struct button whole = button;
        button_move_notes(&whole, cross.words, "pushed any way");
        button_add_press(&whole, "", index == 1 ? "thumbstick_left" : "thumbstick_right",
                         fmax(ring, 0.02));
        if (profile_is_raw(button.profile) || node_take_if(stick, "modifierZoneInverted", "true"))
            button_list_as(&whole, IMPORT_LEFT_OUT,
                           "Its modifier, on a raw stick or near the centre.");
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

void antimicrox_translate_dpad(struct button button)
{
    struct node *dpad = button.node;
    int index = element_take_index(dpad, profile_is_raw(button.profile) ? 4 : 1);
    if (index == 0)
        return;
    struct cross cross = {.words = "The D-pad"};
    if (!profile_is_raw(button.profile)) {
        for (int direction = UP; direction <= LEFT; direction *= 2)
            snprintf(cross.inputs[direction], WORD_SIZE, "dpad/%s", direction_words(direction));
    } else if (node_is(dpad, "vdpad")) {
        name_virtual_dpad(button.profile, index, &cross);
    } else {
        cross.hat = index;
        snprintf(cross.words, sizeof cross.words, "Hat %d", index);
    }
    button.outer_zone = 1;
    button_move_notes(&button, cross.words, "");
    if (read_cross_mode(dpad, &cross))
        notes_add(button.profile->notes, IMPORT_CHANGED, NULL,
                  "A diagonal gives both of its directions.");
    for (button.node = dpad->children; button.node; button.node = button.node->next) {
        int direction = node_is(button.node, "dpadbutton")
                            ? element_take_index(button.node, MAX_DIRECTIONS - 1)
                            : 0;
        if (direction_words(direction))
            translate_direction(button, &cross, direction);
    }
}
