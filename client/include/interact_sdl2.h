/*
 * Forwards an SDL2 game's keys, mouse, pads and focus to Interact, and plays rumble on the pads.
 * Call interact_sdl2_attach() once, and give every event to interact_sdl2_forward(). Pads are
 * forwarded if the game has started SDL_INIT_GAMECONTROLLER. It needs SDL 2.24 or later.
 *
 * All of it is a fallback, as interact_window.h explains. Nothing here waits. The functions that
 * end in an underscore are this header's own.
 */
#ifndef INTERACT_SDL2_H
#define INTERACT_SDL2_H

#include <SDL.h>
#include <interact_window.h>

/* Returns the keyboard input at that position, or NULL. */
static inline const char *interact_sdl2_key_name(SDL_Scancode scancode)
{
    return interact_window_key_name((unsigned)scancode);
}

/* SDL counts whole milliseconds. One more is taken off, so no event seems later than it was. */
static inline double interact_sdl2_time_(const SDL_Event *event)
{
    double now = interact_now();
    Uint32 age = SDL_GetTicks() - event->common.timestamp;
    return now - (age + 1.0) / 1000;
}

static inline interact_pad_kind interact_sdl2_kind_(SDL_GameController *pad)
{
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_XBOX360:
        return INTERACT_PAD_XBOX_360;
    case SDL_CONTROLLER_TYPE_XBOXONE:
        return INTERACT_PAD_XBOX;
    case SDL_CONTROLLER_TYPE_PS3:
        return INTERACT_PAD_PLAYSTATION_3;
    case SDL_CONTROLLER_TYPE_PS4:
        return INTERACT_PAD_PLAYSTATION_4;
    case SDL_CONTROLLER_TYPE_PS5:
        return INTERACT_PAD_PLAYSTATION_5;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return INTERACT_PAD_SWITCH;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
        return INTERACT_PAD_JOYCON_LEFT;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
        return INTERACT_PAD_JOYCON_RIGHT;
    default:
        return INTERACT_PAD_UNKNOWN;
    }
}

static inline bool interact_sdl2_mapping_has_(SDL_GameController *pad, const char *field)
{
    char *mapping = SDL_GameControllerMapping(pad);
    bool has_field = mapping && SDL_strstr(mapping, field);
    SDL_free(mapping);
    return has_field;
}

/*
 * Unless a hint says otherwise, SDL 2 names Nintendo's buttons by their labels: in the mappings
 * that say so, and in its own driver. sdl2-compat, which counts its patches from 50, does it for
 * all.
 */
static inline bool interact_sdl2_goes_by_labels_(SDL_GameController *pad, interact_pad_kind kind)
{
    if (interact_sdl2_mapping_has_(pad, "hint:" SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS))
        return true;
    if (!SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE))
        return false;
    bool is_nintendo = kind >= INTERACT_PAD_SWITCH;
    SDL_version version;
    SDL_GetVersion(&version);
    if (version.patch >= 50)
        return is_nintendo ||
               interact_sdl2_mapping_has_(pad, "hint:!" SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS);
    Uint8 driver = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)).data[14];
    return is_nintendo && driver == 'h';
}

/* It also switches the pad's sensors on. */
static inline unsigned interact_sdl2_features_(SDL_GameController *pad, interact_pad_kind kind)
{
    unsigned features = 0;
    if (SDL_GameControllerHasRumble(pad))
        features |= INTERACT_PAD_HAS_MOTORS;
    if (SDL_GameControllerHasLED(pad))
        features |= INTERACT_PAD_HAS_LIGHT_BAR;
    if (SDL_GameControllerGetNumTouchpads(pad) > 0)
        features |= INTERACT_PAD_HAS_TOUCHPAD;
    if (SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_GYRO, SDL_TRUE) == 0)
        features |= INTERACT_PAD_HAS_MOTION;
    if (SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_ACCEL, SDL_TRUE) == 0)
        features |= INTERACT_PAD_HAS_MOTION;
    if (interact_sdl2_goes_by_labels_(pad, kind))
        features |= INTERACT_PAD_BY_NINTENDO_LABELS;
    return features;
}

/* SDL counts how often a pad is opened, so the game may open and close it too. */
static inline void interact_sdl2_open_pad_(interact_client *client, int index)
{
    SDL_GameController *pad = SDL_GameControllerOpen(index);
    if (!pad)
        return;
    interact_pad_info info;
    info.name = SDL_GameControllerName(pad);
    info.serial = SDL_GameControllerGetSerial(pad);
    info.node = SDL_GameControllerPath(pad);
    info.vendor = SDL_GameControllerGetVendor(pad);
    info.product = SDL_GameControllerGetProduct(pad);
    info.kind = interact_sdl2_kind_(pad);
    info.features = interact_sdl2_features_(pad, info.kind);
    if (!interact_pad_add(client, SDL_JoystickGetDeviceInstanceID(index), &info))
        SDL_GameControllerClose(pad);
}

static inline void interact_sdl2_play_(void *data, int64_t id, interact_pad_output output,
                                       const float *levels)
{
    (void)data;
    SDL_GameController *pad = SDL_GameControllerFromInstanceID((SDL_JoystickID)id);
    if (!pad)
        return;
    Uint16 first = (Uint16)SDL_lroundf(levels[0] * SDL_MAX_UINT16);
    Uint16 second = (Uint16)SDL_lroundf(levels[1] * SDL_MAX_UINT16);
    if (output == INTERACT_PAD_RUMBLE)
        SDL_GameControllerRumble(pad, first, second, INTERACT_PAD_RUMBLE_MILLISECONDS);
    else if (output == INTERACT_PAD_TRIGGER_RUMBLE)
        SDL_GameControllerRumbleTriggers(pad, first, second, INTERACT_PAD_RUMBLE_MILLISECONDS);
    else if (output == INTERACT_PAD_LIGHT_BAR)
        SDL_GameControllerSetLED(pad, (Uint8)SDL_lroundf(levels[0] * SDL_MAX_UINT8),
                                 (Uint8)SDL_lroundf(levels[1] * SDL_MAX_UINT8),
                                 (Uint8)SDL_lroundf(levels[2] * SDL_MAX_UINT8));
}

static inline void interact_sdl2_pad_event_(interact_client *client, const SDL_Event *event,
                                            double time)
{
    const SDL_ControllerTouchpadEvent *touch = &event->ctouchpad;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        interact_sdl2_open_pad_(client, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (interact_pad_remove(client, event->cdevice.which))
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        interact_pad_button(client, event->cbutton.which, event->cbutton.button,
                            event->type == SDL_CONTROLLERBUTTONDOWN, time);
        break;
    case SDL_CONTROLLERAXISMOTION:
        interact_pad_axis(client, event->caxis.which, event->caxis.axis,
                          (double)event->caxis.value / SDL_JOYSTICK_AXIS_MAX, time);
        break;
    case SDL_CONTROLLERSENSORUPDATE:
        if (event->csensor.sensor == SDL_SENSOR_GYRO)
            interact_pad_gyro(client, event->csensor.which, event->csensor.data, time);
        else if (event->csensor.sensor == SDL_SENSOR_ACCEL)
            interact_pad_accel(client, event->csensor.which, event->csensor.data, time);
        break;
    case SDL_CONTROLLERTOUCHPADDOWN:
    case SDL_CONTROLLERTOUCHPADMOTION:
    case SDL_CONTROLLERTOUCHPADUP:
        if (touch->touchpad == 0 && touch->finger == 0)
            interact_pad_touch(client, touch->which, event->type != SDL_CONTROLLERTOUCHPADUP,
                               touch->x, touch->y, time);
        break;
    default:
        break;
    }
}

static inline void interact_sdl2_motion_(interact_client *client,
                                         const SDL_MouseMotionEvent *motion, double time)
{
    interact_window_motion(client, motion->xrel, motion->yrel, time);

    /* A renderer with a logical size has already converted the position to that. */
    SDL_Window *window = SDL_GetWindowFromID(motion->windowID);
    SDL_Renderer *renderer = window ? SDL_GetRenderer(window) : NULL;
    int width = 0;
    int height = 0;
    if (renderer)
        SDL_RenderGetLogicalSize(renderer, &width, &height);
    if (window && width == 0)
        SDL_GetWindowSize(window, &width, &height);
    if (width > 0 && height > 0)
        interact_window_cursor(client, (double)motion->x / width, (double)motion->y / height, time);
}

static inline void interact_sdl2_window_(interact_client *client, Uint8 change, double time)
{
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED || change == SDL_WINDOWEVENT_FOCUS_LOST)
        interact_window_focus(client, change == SDL_WINDOWEVENT_FOCUS_GAINED);
    if (change == SDL_WINDOWEVENT_ENTER || change == SDL_WINDOWEVENT_LEAVE)
        interact_window_hover(client, change == SDL_WINDOWEVENT_ENTER, time);
}

static inline bool interact_sdl2_layout_(interact_client *client)
{
    uint32_t characters[INTERACT_WINDOW_TYPING_KEYS];
    for (int usage = 0; usage < INTERACT_WINDOW_TYPING_KEYS; usage++)
        characters[usage] = (uint32_t)SDL_GetKeyFromScancode((SDL_Scancode)usage);
    return interact_window_set_layout(client, characters);
}

/* Adds the window's devices, and the pads that are plugged in. Call it once. */
static inline bool interact_sdl2_attach(interact_client *client)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_wayland = driver && SDL_strcmp(driver, "wayland") == 0;
    bool is_x11 = driver && SDL_strcmp(driver, "x11") == 0;

    /* A window that is hidden, or is never given the focus, gets no event that says so. */
    if ((is_wayland || is_x11) && !interact_set_focus(client, SDL_GetKeyboardFocus() != NULL))
        return false;
    if (!interact_window_attach(client, is_wayland))
        return false;
    if (driver && !interact_sdl2_layout_(client))
        return false;
    if (driver && SDL_GetMouseFocus())
        interact_window_hover(client, true, 0);

    interact_pad_set_handler(client, interact_sdl2_play_, NULL);
    for (int i = 0; SDL_WasInit(SDL_INIT_GAMECONTROLLER) && i < SDL_NumJoysticks(); i++) {
        if (SDL_IsGameController(i))
            interact_sdl2_open_pad_(client, i);
    }
    return true;
}

/* Give it every event; it ignores those that it has no use for. */
static inline void interact_sdl2_forward(interact_client *client, const SDL_Event *event)
{
    double time = interact_sdl2_time_(event);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            interact_window_key(client, (unsigned)event->key.keysym.scancode,
                                event->type == SDL_KEYDOWN, time);
        break;
    case SDL_KEYMAPCHANGED:
        interact_sdl2_layout_(client);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        interact_window_button(client, event->button.button, event->type == SDL_MOUSEBUTTONDOWN,
                               time);
        break;
    case SDL_MOUSEMOTION:
        interact_sdl2_motion_(client, &event->motion, time);
        break;
    case SDL_MOUSEWHEEL:
        interact_window_wheel(client, event->wheel.preciseX, event->wheel.preciseY, time);
        break;
    case SDL_WINDOWEVENT:
        interact_sdl2_window_(client, event->window.event, time);
        break;
    default:
        interact_sdl2_pad_event_(client, event, time);
    }
}

/* As interact_set_typing(). It also starts or stops SDL's text input, which brings up the IME. */
static inline bool interact_sdl2_set_typing(interact_client *client, bool typing)
{
    if (typing)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
    return interact_set_typing(client, typing);
}

#endif
