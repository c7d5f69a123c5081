#include "kernel_mapping.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

enum {
    VENDOR_MICROSOFT = 0x045e,
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
    WII_REMOTE = 0x0306,
    WII_REMOTE_PLUS = 0x0330,
    JOYCON_LEFT = 0x2006,
    JOYCON_RIGHT = 0x2007,
};

/* The paddles since Linux 6.17, which older headers lack. */
enum {
    GRIP_LEFT = 0x224,
    GRIP_RIGHT,
    GRIP_LEFT_LOWER,
    GRIP_RIGHT_LOWER,
};

/* A list of these ends with a row of zeros. */
struct row {
    enum pad_part part;
    uint16_t type;
    uint16_t code;
    double from, to; /* of an axis */
};

/* clang-format off */
#define KEY(part, code) {part, EV_KEY, code, 0, 1}
#define AXIS(part, code) {part, EV_ABS, code, -1, 1}
#define INVERTED(part, code) {part, EV_ABS, code, 1, -1}
#define HALF(part, code, end) {part, EV_ABS, code, 0, end}

/* A lone Joy-Con is held sideways. */
static const struct row joycon_left[] = {
    KEY(PAD_A, BTN_DPAD_LEFT), KEY(PAD_B, BTN_DPAD_DOWN),
    KEY(PAD_X, BTN_DPAD_UP), KEY(PAD_Y, BTN_DPAD_RIGHT),
    KEY(PAD_START, BTN_SELECT), KEY(PAD_GUIDE, BTN_Z), KEY(PAD_CLICK_LEFT, BTN_THUMBL),
    KEY(PAD_SHOULDER_LEFT, BTN_TR), KEY(PAD_SHOULDER_RIGHT, BTN_TR2),
    KEY(PAD_PADDLE_2, BTN_TL), KEY(PAD_PADDLE_4, BTN_TL2),
    AXIS(PAD_LEFT_X, ABS_Y), INVERTED(PAD_LEFT_Y, ABS_X),
    {0},
};

static const struct row joycon_right[] = {
    KEY(PAD_A, BTN_EAST), KEY(PAD_B, BTN_NORTH), KEY(PAD_X, BTN_SOUTH), KEY(PAD_Y, BTN_WEST),
    KEY(PAD_START, BTN_START), KEY(PAD_GUIDE, BTN_MODE), KEY(PAD_CLICK_LEFT, BTN_THUMBR),
    KEY(PAD_SHOULDER_LEFT, BTN_TL), KEY(PAD_SHOULDER_RIGHT, BTN_TL2),
    KEY(PAD_PADDLE_1, BTN_TR), KEY(PAD_PADDLE_3, BTN_TR2),
    INVERTED(PAD_LEFT_X, ABS_RY), AXIS(PAD_LEFT_Y, ABS_RX),
    {0},
};

/* What a Wii remote and its Classic Controller have in common. */
#define WII_ROWS \
    KEY(PAD_A, BTN_B), KEY(PAD_B, BTN_A), \
    KEY(PAD_START, KEY_NEXT), KEY(PAD_SELECT, KEY_PREVIOUS), KEY(PAD_GUIDE, BTN_MODE), \
    KEY(PAD_UP, KEY_UP), KEY(PAD_DOWN, KEY_DOWN), KEY(PAD_LEFT, KEY_LEFT), KEY(PAD_RIGHT, KEY_RIGHT)

static const struct row wii_remote[] = {WII_ROWS, KEY(PAD_X, BTN_1), KEY(PAD_Y, BTN_2), {0}};

/* Its driver names the face buttons by their letters, and has up as positive. */
static const struct row wii_classic[] = {
    WII_ROWS, KEY(PAD_X, BTN_Y), KEY(PAD_Y, BTN_X),
    KEY(PAD_SHOULDER_LEFT, BTN_TL), KEY(PAD_SHOULDER_RIGHT, BTN_TR),
    KEY(PAD_TRIGGER_LEFT, BTN_TL2), KEY(PAD_TRIGGER_RIGHT, BTN_TR2),
    AXIS(PAD_LEFT_X, ABS_HAT1X), INVERTED(PAD_LEFT_Y, ABS_HAT1Y),
    AXIS(PAD_RIGHT_X, ABS_HAT2X), INVERTED(PAD_RIGHT_Y, ABS_HAT2Y),
    {0},
};

/* Of the rows below, a part takes the first whose control the node has, and no other part took. */
static const struct row faces_by_position[] = {KEY(PAD_X, BTN_WEST), KEY(PAD_Y, BTN_NORTH), {0}};

/* An Xbox pad's ten buttons, as the generic driver counts them off. */
static const struct row counted_xbox_buttons[] = {
    KEY(PAD_X, BTN_GAMEPAD + 2), KEY(PAD_Y, BTN_GAMEPAD + 3),
    KEY(PAD_SHOULDER_LEFT, BTN_GAMEPAD + 4), KEY(PAD_SHOULDER_RIGHT, BTN_GAMEPAD + 5),
    KEY(PAD_SELECT, BTN_GAMEPAD + 6), KEY(PAD_START, BTN_GAMEPAD + 7),
    KEY(PAD_CLICK_LEFT, BTN_GAMEPAD + 8), KEY(PAD_CLICK_RIGHT, BTN_GAMEPAD + 9),
    {0},
};

static const struct row elite_paddles[] = {
    KEY(PAD_PADDLE_1, BTN_TRIGGER_HAPPY5), KEY(PAD_PADDLE_3, BTN_TRIGGER_HAPPY6),
    KEY(PAD_PADDLE_2, BTN_TRIGGER_HAPPY7), KEY(PAD_PADDLE_4, BTN_TRIGGER_HAPPY8),
    {0},
};

static const struct row right_stick_on_z[] = {
    AXIS(PAD_RIGHT_X, ABS_Z), AXIS(PAD_RIGHT_Y, ABS_RZ), {0},
};

static const struct row usual[] = {
    KEY(PAD_A, BTN_SOUTH), KEY(PAD_B, BTN_EAST), KEY(PAD_X, BTN_X), KEY(PAD_Y, BTN_Y),
    KEY(PAD_START, BTN_START), KEY(PAD_SELECT, BTN_SELECT),
    KEY(PAD_GUIDE, BTN_MODE), KEY(PAD_GUIDE, KEY_MENU),
    KEY(PAD_SHOULDER_LEFT, BTN_TL), KEY(PAD_SHOULDER_RIGHT, BTN_TR),
    KEY(PAD_CLICK_LEFT, BTN_THUMBL), KEY(PAD_CLICK_RIGHT, BTN_THUMBR),
    KEY(PAD_PADDLE_1, GRIP_RIGHT), KEY(PAD_PADDLE_2, GRIP_LEFT),
    KEY(PAD_PADDLE_3, GRIP_RIGHT_LOWER), KEY(PAD_PADDLE_4, GRIP_LEFT_LOWER),
    AXIS(PAD_LEFT_X, ABS_X), AXIS(PAD_LEFT_Y, ABS_Y),
    AXIS(PAD_RIGHT_X, ABS_RX), AXIS(PAD_RIGHT_Y, ABS_RY),

    AXIS(PAD_TRIGGER_LEFT, ABS_HAT2Y), AXIS(PAD_TRIGGER_RIGHT, ABS_HAT2X),
    AXIS(PAD_TRIGGER_LEFT, ABS_BRAKE), AXIS(PAD_TRIGGER_RIGHT, ABS_GAS),
    AXIS(PAD_TRIGGER_LEFT, ABS_Z), AXIS(PAD_TRIGGER_RIGHT, ABS_RZ),
    KEY(PAD_TRIGGER_LEFT, BTN_TL2), KEY(PAD_TRIGGER_RIGHT, BTN_TR2),

    KEY(PAD_UP, BTN_DPAD_UP), KEY(PAD_DOWN, BTN_DPAD_DOWN),
    KEY(PAD_LEFT, BTN_DPAD_LEFT), KEY(PAD_RIGHT, BTN_DPAD_RIGHT),
    HALF(PAD_UP, ABS_HAT0Y, -1), HALF(PAD_DOWN, ABS_HAT0Y, 1),
    HALF(PAD_LEFT, ABS_HAT0X, -1), HALF(PAD_RIGHT, ABS_HAT0X, 1),
    /* xpad had these for dance mats and wireless pads, until Linux 6.17. */
    KEY(PAD_LEFT, BTN_TRIGGER_HAPPY1), KEY(PAD_RIGHT, BTN_TRIGGER_HAPPY2),
    KEY(PAD_UP, BTN_TRIGGER_HAPPY3), KEY(PAD_DOWN, BTN_TRIGGER_HAPPY4),
    {0},
};
/* clang-format on */

static const struct model {
    uint16_t product;
    uint16_t telling_key; /* which the model's other nodes, or its generic driver, lack */
    const struct row *rows;
    const char *layout;
} nintendo_models[] = {
    {JOYCON_LEFT, BTN_DPAD_UP, joycon_left, "joycon-left"},
    {JOYCON_RIGHT, BTN_START, joycon_right, "joycon-right"},
    {WII_REMOTE, BTN_1, wii_remote, "wii-remote"},
    {WII_REMOTE_PLUS, BTN_1, wii_remote, "wii-remote"},
    {WII_REMOTE, KEY_NEXT, wii_classic, "switch"},
    {WII_REMOTE_PLUS, KEY_NEXT, wii_classic, "switch"},
};

static bool has_key(const struct libevdev *evdev, unsigned code)
{
    return libevdev_has_event_code(evdev, EV_KEY, code);
}

static bool has_axis(const struct libevdev *evdev, unsigned code)
{
    return libevdev_has_event_code(evdev, EV_ABS, code);
}

static void bind_rows(struct mapping *mapping, const struct libevdev *evdev, const struct row *rows)
{
    for (const struct row *row = rows; row->type; row++) {
        bool is_half_axis = row->type == EV_ABS && row->from == 0;
        bool is_taken = !is_half_axis && mapping_find_control(mapping, row->type, row->code);
        if (is_taken || mapping_find_part(mapping, row->part) ||
            !libevdev_has_event_code(evdev, row->type, row->code))
            continue;
        if (row->type == EV_KEY)
            mapping_bind_key(mapping, row->part, row->code);
        else
            mapping_bind_axis(mapping, row->part, row->code, row->from, row->to);
    }
}

bool kernel_codes_are_meaningful(const struct libevdev *evdev)
{
    return has_key(evdev, BTN_SOUTH) && !has_key(evdev, BTN_C);
}

bool kernel_mapping_of_model(struct mapping *mapping, const struct libevdev *evdev)
{
    if (libevdev_get_id_vendor(evdev) != VENDOR_NINTENDO || has_key(evdev, BTN_C))
        return false;
    for (size_t i = 0; i < COUNT_OF(nintendo_models); i++) {
        const struct model *model = &nintendo_models[i];
        if (model->product != libevdev_get_id_product(evdev) || !has_key(evdev, model->telling_key))
            continue;
        *mapping = (struct mapping){.layout = model->layout};
        bind_rows(mapping, evdev, model->rows);
        /* Pads for old consoles' games borrow a Joy-Con's ids, and have no stick. */
        return model->rows == wii_remote || mapping_find_part(mapping, PAD_LEFT_X);
    }
    return false;
}

static bool has_counted_xbox_buttons(const struct libevdev *evdev)
{
    return has_key(evdev, BTN_C) && has_key(evdev, BTN_GAMEPAD + 9) &&
           !has_key(evdev, BTN_GAMEPAD + 11) && has_axis(evdev, ABS_RX) && has_axis(evdev, ABS_RZ);
}

/* Pads made for Android have their right stick where others have their triggers. */
static bool has_right_stick_on_z(const struct libevdev *evdev)
{
    if (has_axis(evdev, ABS_RX) || !has_axis(evdev, ABS_Z) || !has_axis(evdev, ABS_RZ))
        return false;
    return libevdev_get_abs_minimum(evdev, ABS_Z) == libevdev_get_abs_minimum(evdev, ABS_X) &&
           libevdev_get_abs_maximum(evdev, ABS_Z) == libevdev_get_abs_maximum(evdev, ABS_X);
}

bool kernel_mapping_of_codes(struct mapping *mapping, const struct libevdev *evdev)
{
    *mapping = (struct mapping){0};
    if (!has_key(evdev, BTN_SOUTH))
        return false;
    /* BTN_X has the value of BTN_NORTH, yet other makers' drivers give it to the west button. */
    int vendor = libevdev_get_id_vendor(evdev);
    if (vendor == VENDOR_SONY || vendor == VENDOR_NINTENDO)
        bind_rows(mapping, evdev, faces_by_position);
    if (vendor == VENDOR_MICROSOFT)
        bind_rows(mapping, evdev, elite_paddles);
    if (has_counted_xbox_buttons(evdev))
        bind_rows(mapping, evdev, counted_xbox_buttons);
    if (has_right_stick_on_z(evdev))
        bind_rows(mapping, evdev, right_stick_on_z);
    bind_rows(mapping, evdev, usual);
    return true;
}

enum pad_part pad_part_of_system_key(unsigned code)
{
    switch (code) {
    case KEY_HOMEPAGE:
        return PAD_GUIDE;
    case KEY_BACK:
        return PAD_SELECT;
    case KEY_RECORD:
        return PAD_MISC;
    default:
        return PAD_PART_COUNT;
    }
}
