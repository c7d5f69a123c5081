/*
 * Forwards an SDL3 game's keys, mouse, pads and focus to Interact, and plays rumble on the pads.
 * Call interact_sdl3_attach() once, and give every event to interact_sdl3_forward(). Pads are
 * forwarded if the game has started SDL_INIT_GAMEPAD.
 *
 * All of it is a fallback, as interact_window.h explains. Nothing here waits. The functions that
 * end in an underscore are this header's own.
 */
#ifndef INTERACT_SDL3_H
#define INTERACT_SDL3_H

#include <SDL3/SDL.h>
#include <interact_window.h>

/* Ours is read first, so that no event seems later than it was. */
static inline double interact_sdl3_time_(const SDL_Event *event)
{
    double now = interact_now();
    double age = (double)SDL_GetTicksNS() - (double)event->common.timestamp;
    return now - age / SDL_NS_PER_SECOND;
}

static inline interact_pad_kind interact_sdl3_kind_(SDL_Gamepad *pad)
{
    switch (SDL_GetGamepadType(pad)) {
    case SDL_GAMEPAD_TYPE_XBOX360:
        return INTERACT_PAD_XBOX_360;
    case SDL_GAMEPAD_TYPE_XBOXONE:
        return INTERACT_PAD_XBOX;
    case SDL_GAMEPAD_TYPE_PS3:
        return INTERACT_PAD_PLAYSTATION_3;
    case SDL_GAMEPAD_TYPE_PS4:
        return INTERACT_PAD_PLAYSTATION_4;
    case SDL_GAMEPAD_TYPE_PS5:
        return INTERACT_PAD_PLAYSTATION_5;
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return INTERACT_PAD_SWITCH;
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
        return INTERACT_PAD_JOYCON_LEFT;
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
        return INTERACT_PAD_JOYCON_RIGHT;
    default:
        return INTERACT_PAD_UNKNOWN;
    }
}

/* It also switches the pad's sensors on. */
static inline unsigned interact_sdl3_features_(SDL_Gamepad *pad)
{
    SDL_PropertiesID properties = SDL_GetGamepadProperties(pad);
    unsigned features = 0;
    if (SDL_GetBooleanProperty(properties, SDL_PROP_GAMEPAD_CAP_RUMBLE_BOOLEAN, false))
        features |= INTERACT_PAD_HAS_MOTORS;
    if (SDL_GetBooleanProperty(properties, SDL_PROP_GAMEPAD_CAP_RGB_LED_BOOLEAN, false))
        features |= INTERACT_PAD_HAS_LIGHT_BAR;
    if (SDL_GetNumGamepadTouchpads(pad) > 0)
        features |= INTERACT_PAD_HAS_TOUCHPAD;
    if (SDL_SetGamepadSensorEnabled(pad, SDL_SENSOR_GYRO, true))
        features |= INTERACT_PAD_HAS_MOTION;
    if (SDL_SetGamepadSensorEnabled(pad, SDL_SENSOR_ACCEL, true))
        features |= INTERACT_PAD_HAS_MOTION;
    return features;
}

/* SDL counts how often a pad is opened, so the game may open and close it too. */
static inline void interact_sdl3_open_pad_(interact_client *client, SDL_JoystickID id)
{
    SDL_Gamepad *pad = SDL_OpenGamepad(id);
    if (!pad)
        return;
    interact_pad_info info;
    info.name = SDL_GetGamepadName(pad);
    info.serial = SDL_GetGamepadSerial(pad);
    info.node = SDL_GetGamepadPath(pad);
    info.vendor = SDL_GetGamepadVendor(pad);
    info.product = SDL_GetGamepadProduct(pad);
    info.kind = interact_sdl3_kind_(pad);
    info.features = interact_sdl3_features_(pad);
    if (!interact_pad_add(client, id, &info))
        SDL_CloseGamepad(pad);
}

static inline void interact_sdl3_play_(void *data, int64_t id, interact_pad_output output,
                                       const float *levels)
{
    (void)data;
    SDL_Gamepad *pad = SDL_GetGamepadFromID((SDL_JoystickID)id);
    if (!pad)
        return;
    Uint16 first = (Uint16)SDL_lroundf(levels[0] * SDL_MAX_UINT16);
    Uint16 second = (Uint16)SDL_lroundf(levels[1] * SDL_MAX_UINT16);
    if (output == INTERACT_PAD_RUMBLE)
        SDL_RumbleGamepad(pad, first, second, INTERACT_PAD_RUMBLE_MILLISECONDS);
    else if (output == INTERACT_PAD_TRIGGER_RUMBLE)
        SDL_RumbleGamepadTriggers(pad, first, second, INTERACT_PAD_RUMBLE_MILLISECONDS);
    else if (output == INTERACT_PAD_LIGHT_BAR)
        SDL_SetGamepadLED(pad, (Uint8)SDL_lroundf(levels[0] * SDL_MAX_UINT8),
                          (Uint8)SDL_lroundf(levels[1] * SDL_MAX_UINT8),
                          (Uint8)SDL_lroundf(levels[2] * SDL_MAX_UINT8));
}

static inline void interact_sdl3_pad_event_(interact_client *client, const SDL_Event *event,
                                            double time)
{
    const SDL_GamepadTouchpadEvent *touch = &event->gtouchpad;
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        interact_sdl3_open_pad_(client, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (interact_pad_remove(client, event->gdevice.which))
            SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which));
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        interact_pad_button(client, event->gbutton.which, event->gbutton.button,
                            event->gbutton.down, time);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        interact_pad_axis(client, event->gaxis.which, event->gaxis.axis,
                          (double)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX, time);
        break;
    case SDL_EVENT_GAMEPAD_SENSOR_UPDATE:
        if (event->gsensor.sensor == SDL_SENSOR_GYRO)
            interact_pad_gyro(client, event->gsensor.which, event->gsensor.data, time);
        else if (event->gsensor.sensor == SDL_SENSOR_ACCEL)
            interact_pad_accel(client, event->gsensor.which, event->gsensor.data, time);
        break;
    case SDL_EVENT_GAMEPAD_TOUCHPAD_DOWN:
    case SDL_EVENT_GAMEPAD_TOUCHPAD_MOTION:
    case SDL_EVENT_GAMEPAD_TOUCHPAD_UP:
        if (touch->touchpad == 0 && touch->finger == 0)
            interact_pad_touch(client, touch->which, event->type != SDL_EVENT_GAMEPAD_TOUCHPAD_UP,
                               touch->x, touch->y, time);
        break;
    default:
        break;
    }
}

/* With a logical presentation, the cursor counts within the picture, without its bars. */
static inline void interact_sdl3_cursor_(interact_client *client,
                                         const SDL_MouseMotionEvent *motion, double time)
{
    SDL_Window *window = SDL_GetWindowFromID(motion->windowID);
    if (!window)
        return;
    SDL_Renderer *renderer = SDL_GetRenderer(window);
    SDL_RendererLogicalPresentation mode = SDL_LOGICAL_PRESENTATION_DISABLED;
    int width = 0;
    int height = 0;
    SDL_FRect picture = {0, 0, 0, 0};
    float scale = 1;
    if (renderer)
        SDL_GetRenderLogicalPresentation(renderer, &width, &height, &mode);
    if (mode != SDL_LOGICAL_PRESENTATION_DISABLED) {
        SDL_GetRenderLogicalPresentationRect(renderer, &picture);
        scale = SDL_GetWindowPixelDensity(window);
    } else if (SDL_GetWindowSize(window, &width, &height)) {
        picture.w = (float)width;
        picture.h = (float)height;
    }
    if (picture.w > 0 && picture.h > 0)
        interact_window_cursor(client, (motion->x * scale - picture.x) / picture.w,
                               (motion->y * scale - picture.y) / picture.h, time);
}

/* People know AZERTY's top row by its digits, although those take Shift. */
static inline bool interact_sdl3_layout_(interact_client *client)
{
    uint32_t characters[INTERACT_WINDOW_TYPING_KEYS];
    for (int usage = 0; usage < INTERACT_WINDOW_TYPING_KEYS; usage++) {
        SDL_Keycode shifted = SDL_GetKeyFromScancode((SDL_Scancode)usage, SDL_KMOD_SHIFT, false);
        if (shifted >= SDLK_0 && shifted <= SDLK_9)
            characters[usage] = shifted;
        else
            characters[usage] = SDL_GetKeyFromScancode((SDL_Scancode)usage, SDL_KMOD_NONE, false);
    }
    return interact_window_set_layout(client, characters);
}

/* Adds the window's devices, and the pads that are plugged in. Call it once. */
static inline bool interact_sdl3_attach(interact_client *client)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_wayland = driver && SDL_strcmp(driver, "wayland") == 0;
    bool is_x11 = driver && SDL_strcmp(driver, "x11") == 0;

    /* A window that is hidden, or is never given the focus, gets no event that says so. */
    if ((is_wayland || is_x11) && !interact_set_focus(client, SDL_GetKeyboardFocus() != NULL))
        return false;
    if (!interact_window_attach(client, is_wayland))
        return false;
    if (driver && !interact_sdl3_layout_(client))
        return false;
    if (driver && SDL_GetMouseFocus())
        interact_window_hover(client, true, 0);

    interact_pad_set_handler(client, interact_sdl3_play_, NULL);
    if (!SDL_WasInit(SDL_INIT_GAMEPAD))
        return true;
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    for (const SDL_JoystickID *id = ids; id && *id; id++)
        interact_sdl3_open_pad_(client, *id);
    SDL_free(ids);
    return true;
}

/*
 * Give it every event, before any SDL_ConvertEventToRenderCoordinates(). It ignores those that it
 * has no use for.
 */
static inline void interact_sdl3_forward(interact_client *client, const SDL_Event *event)
{
    double time = interact_sdl3_time_(event);
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (!event->key.repeat)
            interact_window_key(client, (unsigned)event->key.scancode, event->key.down, time);
        break;
    case SDL_EVENT_KEYMAP_CHANGED:
        interact_sdl3_layout_(client);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        interact_window_button(client, event->button.button, event->button.down, time);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        interact_window_motion(client, event->motion.xrel, event->motion.yrel, time);
        interact_sdl3_cursor_(client, &event->motion, time);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        interact_window_wheel(client, event->wheel.x, event->wheel.y, time);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        interact_window_focus(client, event->type == SDL_EVENT_WINDOW_FOCUS_GAINED);
        break;
    case SDL_EVENT_WINDOW_MOUSE_ENTER:
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        interact_window_hover(client, event->type == SDL_EVENT_WINDOW_MOUSE_ENTER, time);
        break;
    default:
        interact_sdl3_pad_event_(client, event, time);
    }
}

/* As interact_set_typing(). It also starts or stops the window's text input, and so the IME. */
static inline bool interact_sdl3_set_typing(interact_client *client, SDL_Window *window,
                                            bool typing)
{
    if (typing)
        SDL_StartTextInput(window);
    else
        SDL_StopTextInput(window);
    return interact_set_typing(client, typing);
}

#endif
