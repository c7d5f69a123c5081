/*
 * Forwards an SDL2 window's keys, mouse, cursor and focus to Interact.
 *
 * The three devices are fallbacks: each is heard only while no backend of the service supplies the
 * same, so a game always has a keyboard and never gets a key twice. Nothing here waits.
 */
#ifndef INTERACT_SDL2_H
#define INTERACT_SDL2_H

#include <SDL.h>
#include <interact.h>

/* Returns the keyboard input at that position, or NULL. */
static inline const char *interact_sdl2_key_name(SDL_Scancode scancode)
{
    /* SDL's scancodes are the usages of USB keyboards: from A on, and from the left Ctrl on. */
    /* clang-format off */
    static const char *const keys[] = {
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
        "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
        "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
        "enter", "esc", "backspace", "tab", "space", "minus", "equal", "leftbrace", "rightbrace",
        "backslash", "backslash", "semicolon", "apostrophe", "grave", "comma", "dot", "slash",
        "capslock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
        "sysrq", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown",
        "right", "left", "down", "up",
        "numlock", "kpslash", "kpasterisk", "kpminus", "kpplus", "kpenter",
        "kp1", "kp2", "kp3", "kp4", "kp5", "kp6", "kp7", "kp8", "kp9", "kp0", "kpdot",
        "102nd", "compose", "power", "kpequal",
        "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23", "f24",
        "open", "help", "props", "front", "stop", "again", "undo", "cut", "copy", "paste", "find",
        "mute", "volumeup", "volumedown", NULL, NULL, NULL, "kpcomma", NULL,
        "ro", "katakanahiragana", "yen", "henkan", "muhenkan", "kpjpcomma", NULL, NULL, NULL,
        "hangeul", "hanja", "katakana", "hiragana", "zenkakuhankaku",
    };
    static const char *const modifiers[] = {
        "leftctrl", "leftshift", "leftalt", "leftmeta",
        "rightctrl", "rightshift", "rightalt", "rightmeta",
    };
    /* clang-format on */
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_LANG5)
        return keys[scancode - SDL_SCANCODE_A];
    if (scancode >= SDL_SCANCODE_LCTRL && scancode <= SDL_SCANCODE_RGUI)
        return modifiers[scancode - SDL_SCANCODE_LCTRL];
    return NULL;
}

/* The functions that end in an underscore are this header's own. */

static inline interact_data *interact_sdl2_begin_(const char *device, interact_data **out_values)
{
    interact_data *report = interact_data_create();
    interact_data_add_text(report, "device", device);
    *out_values = interact_data_add_map(report, "values");
    return report;
}

static inline void interact_sdl2_send_(interact_client *client, interact_data *report)
{
    if (report)
        interact_notify(client, "device.set", report);
    interact_data_destroy(report);
}

static inline void interact_sdl2_button_(interact_client *client, const char *device,
                                         const char *input, bool down)
{
    if (!input)
        return;
    interact_data *values;
    interact_data *report = interact_sdl2_begin_(device, &values);
    interact_data_add_bool(values, input, down);
    interact_sdl2_send_(client, report);
}

static inline void interact_sdl2_pair_(interact_client *client, const char *device,
                                       const char *input, double x, double y)
{
    interact_data *values;
    interact_data *report = interact_sdl2_begin_(device, &values);
    interact_data *pair = interact_data_add_list(values, input);
    interact_data_add_number(pair, NULL, x);
    interact_data_add_number(pair, NULL, y);
    interact_sdl2_send_(client, report);
}

static inline void interact_sdl2_motion_(interact_client *client,
                                         const SDL_MouseMotionEvent *motion)
{
    if (motion->xrel || motion->yrel)
        interact_sdl2_pair_(client, "window-mouse", "relative_move", motion->xrel, -motion->yrel);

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
        interact_sdl2_pair_(client, "window-cursor", "mouse",
                            SDL_clamp((double)motion->x / width, 0, 1),
                            SDL_clamp((double)motion->y / height, 0, 1));
}

static inline void interact_sdl2_window_(interact_client *client, Uint8 change)
{
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED || change == SDL_WINDOWEVENT_FOCUS_LOST)
        interact_set_focus(client, change == SDL_WINDOWEVENT_FOCUS_GAINED);
    if (change == SDL_WINDOWEVENT_ENTER || change == SDL_WINDOWEVENT_LEAVE)
        interact_sdl2_button_(client, "window-cursor", "mouse/active",
                              change == SDL_WINDOWEVENT_ENTER);
}

/* Adds the devices "window-keyboard", "window-mouse" and "window-cursor". Call it once. */
static inline bool interact_sdl2_attach(interact_client *client)
{
    static const char *const devices[][3] = {
        {"window-keyboard", "keyboard", "Window keyboard"},
        {"window-mouse", "mouse", "Window mouse"},
        {"window-cursor", "cursor", "Window cursor"},
    };
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_wayland = driver && SDL_strcmp(driver, "wayland") == 0;
    bool is_x11 = driver && SDL_strcmp(driver, "x11") == 0;
    bool sent = true;
    /* A window that is hidden, or is never given the focus, gets no event that says so. */
    if (is_wayland || is_x11)
        sent = interact_set_focus(client, SDL_GetKeyboardFocus() != NULL);
    for (size_t i = 0; i < SDL_arraysize(devices); i++) {
        interact_data *device = interact_data_create();
        interact_data_add_text(device, "device", devices[i][0]);
        interact_data_add_text(device, "class", devices[i][1]);
        interact_data_add_text(device, "name", devices[i][2]);
        interact_data_add_bool(device, "fallback", true);
        if (is_wayland)
            interact_data_add_bool(device, "wayland", true);
        sent = sent && device && interact_notify(client, "device.add", device);
        interact_data_destroy(device);
    }
    if (driver && SDL_GetMouseFocus())
        interact_sdl2_button_(client, "window-cursor", "mouse/active", true);
    return sent;
}

/* Give it every event; it ignores those that it has no use for. */
static inline void interact_sdl2_forward(interact_client *client, const SDL_Event *event)
{
    static const char *const buttons[] = {NULL,           "button/left", "button/middle",
                                          "button/right", "button/back", "button/forward",
                                          "button/6",     "button/7",    "button/8",
                                          "button/9",     "button/10",   "button/11",
                                          "button/12",    "button/13",   "button/14",
                                          "button/15",    "button/16"};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            interact_sdl2_button_(client, "window-keyboard",
                                  interact_sdl2_key_name(event->key.keysym.scancode),
                                  event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < SDL_arraysize(buttons))
            interact_sdl2_button_(client, "window-mouse", buttons[event->button.button],
                                  event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        interact_sdl2_motion_(client, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        interact_sdl2_pair_(client, "window-mouse", "scroll", event->wheel.preciseX,
                            event->wheel.preciseY);
        break;
    case SDL_WINDOWEVENT:
        interact_sdl2_window_(client, event->window.event);
        break;
    default:
        break;
    }
}

#endif
