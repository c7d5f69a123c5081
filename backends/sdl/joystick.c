/* A joystick that SDL has no mapping for: numbered axes, balls, buttons and hats. */
#include "pad.h"

enum {
    JITTER = SDL_JOYSTICK_AXIS_MAX / 80, /* what SDL itself does not take for a first move */
    HAT_HORIZONTAL = SDL_HAT_LEFT | SDL_HAT_RIGHT,
    HAT_VERTICAL = SDL_HAT_UP | SDL_HAT_DOWN,
};

static const char *const directions[16] = {
    [SDL_HAT_UP] = "north",   [SDL_HAT_RIGHTUP] = "northeast",
    [SDL_HAT_RIGHT] = "east", [SDL_HAT_RIGHTDOWN] = "southeast",
    [SDL_HAT_DOWN] = "south", [SDL_HAT_LEFTDOWN] = "southwest",
    [SDL_HAT_LEFT] = "west",  [SDL_HAT_LEFTUP] = "northwest",
};

struct name {
    char text[MAX_INPUT_NAME];
};

static struct name name_of(const char *kind, int number, const char *part)
{
    struct name name;
    SDL_snprintf(name.text, sizeof name.text, "%s/%d%s%s", kind, number, part ? "/" : "",
                 part ? part : "");
    return name;
}

static int axis_count(const struct pad *pad)
{
    return SDL_min(SDL_JoystickNumAxes(pad->joystick), MAX_AXES);
}

static int button_count(const struct pad *pad)
{
    return SDL_min(SDL_JoystickNumButtons(pad->joystick), MAX_BUTTONS);
}

static int hat_count(const struct pad *pad)
{
    return SDL_min(SDL_JoystickNumHats(pad->joystick), MAX_HATS);
}

static void describe(const struct pad *pad, struct device_info *info, struct input_names *names)
{
    for (int i = 0; i < axis_count(pad); i++)
        input_names_add(names, name_of("axis", i, NULL).text);
    for (int i = 0; i < SDL_JoystickNumBalls(pad->joystick) && i < MAX_BALLS; i++)
        input_names_add(names, name_of("ball", i, NULL).text);
    for (int i = 0; i < button_count(pad); i++)
        input_names_add(names, name_of("button", i, NULL).text);
    for (int i = 0; i < hat_count(pad); i++) {
        for (size_t position = 0; position < SDL_arraysize(directions); position++) {
            if (directions[position])
                input_names_add(names, name_of("hat", i, directions[position]).text);
        }
    }
}

static void set_axis(struct pad *pad, int axis, Sint16 position)
{
    pad->moved_axes |= (uint64_t)1 << axis;
    pad_set(pad, name_of("axis", axis, NULL).text, axis_to_number(position));
}

static void set_pending_hat(struct pad *pad, int number)
{
    struct hat *hat = &pad->hats[number];
    if (hat->pending == hat->reported)
        return;
    if (directions[hat->reported])
        pad_set(pad, name_of("hat", number, directions[hat->reported]).text, 0);
    if (directions[hat->pending])
        pad_set(pad, name_of("hat", number, directions[hat->pending]).text, 1);
    hat->reported = hat->pending;
}

/*
 * SDL tells of a hat's two axes one after the other, which would pass through a direction that was
 * never there. So a position counts once an axis moves for the second time, or the update ends.
 */
static void move_hat(struct pad *pad, int number, Uint8 position)
{
    struct hat *hat = &pad->hats[number];
    Uint8 before = hat->pending ^ hat->reported;
    Uint8 now = hat->pending ^ position;
    if (((before & HAT_HORIZONTAL) && (now & HAT_HORIZONTAL)) ||
        ((before & HAT_VERTICAL) && (now & HAT_VERTICAL)))
        set_pending_hat(pad, number);
    hat->pending = position & (HAT_HORIZONTAL | HAT_VERTICAL);
}

static void handle_event(struct pad *pad, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_JOYAXISMOTION:
        if (event->jaxis.axis < MAX_AXES)
            set_axis(pad, event->jaxis.axis, event->jaxis.value);
        break;
    case SDL_JOYBALLMOTION:
        pad_set(pad, name_of("ball", event->jball.ball, "x").text, event->jball.xrel);
        pad_set(pad, name_of("ball", event->jball.ball, "y").text, -event->jball.yrel);
        break;
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        pad_set(pad, name_of("button", event->jbutton.button, NULL).text, event->jbutton.state);
        break;
    case SDL_JOYHATMOTION:
        if (event->jhat.hat < MAX_HATS)
            move_hat(pad, event->jhat.hat, event->jhat.value);
        break;
    default:
        break;
    }
}

/* An axis reads 0 until it has moved, so a pedal that rests at one end fires nothing. */
static void read_axes(struct pad *pad)
{
    for (int i = 0; i < axis_count(pad); i++) {
        Sint16 position = SDL_JoystickGetAxis(pad->joystick, i);
        if (!pad->has_first_positions)
            SDL_JoystickGetAxisInitialState(pad->joystick, i, &pad->first_positions[i]);
        if ((pad->moved_axes >> i & 1) || abs(position - pad->first_positions[i]) > JITTER)
            set_axis(pad, i, position);
    }
    pad->has_first_positions = true;
}

static void read_state(struct pad *pad, bool whole)
{
    read_axes(pad);
    for (int i = 0; whole && i < button_count(pad); i++)
        pad_set(pad, name_of("button", i, NULL).text, SDL_JoystickGetButton(pad->joystick, i));
    for (int i = 0; i < hat_count(pad); i++) {
        if (whole)
            move_hat(pad, i, SDL_JoystickGetHat(pad->joystick, i));
        set_pending_hat(pad, i);
    }
}

const struct pad_kind joystick_kind = {"sdl-joystick", describe, handle_event, read_state};
