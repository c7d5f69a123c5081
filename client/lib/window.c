/* Forwards a window's keyboard, mouse, cursor and focus, and lets the player type in it. */
#include "interact_window.h"

#include "call.h"
#include "client.h"

static const char KEYBOARD[] = "window-keyboard";
static const char MOUSE[] = "window-mouse";
static const char CURSOR[] = "window-cursor";

enum {
    USAGE_A = 4,
    USAGE_LEFT_CTRL = 224,
};

const char *interact_window_key_name(unsigned usage)
{
    /* clang-format off */
    static const char *const names[] = {
        [USAGE_A] =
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
        [USAGE_LEFT_CTRL] =
        "leftctrl", "leftshift", "leftalt", "leftmeta",
        "rightctrl", "rightshift", "rightalt", "rightmeta",
    };
    /* clang-format on */
    if (usage >= sizeof names / sizeof *names)
        return NULL;
    return names[usage];
}

static bool add_device(interact_client *client, const char *id, const char *class_name,
                       const char *name, bool is_wayland)
{
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", id);
    interact_data_add_text(device, "class", class_name);
    interact_data_add_text(device, "name", name);
    interact_data_add_bool(device, "fallback", true);
    if (is_wayland)
        interact_data_add_bool(device, "wayland", true);
    return notify_and_destroy(client, "device.add", device);
}

bool interact_window_attach(interact_client *client, bool is_wayland)
{
    return add_device(client, KEYBOARD, "keyboard", "Window keyboard", is_wayland) &&
           add_device(client, MOUSE, "mouse", "Window mouse", is_wayland) &&
           add_device(client, CURSOR, "cursor", "Window cursor", is_wayland);
}

void interact_window_key(interact_client *client, unsigned usage, bool down, double time)
{
    const char *name = interact_window_key_name(usage);
    if (!name)
        return;
    call_report_one(client, KEYBOARD, report_button(name, down), time);

    /* A key that went down for typing is no press for the next daemon either. */
    if (client->is_typing)
        input_set_remove(&client->saved.reports.held, KEYBOARD, name);
}

void interact_window_button(interact_client *client, unsigned button, bool down, double time)
{
    static const char *const names[] = {
        NULL,          "button/left",    "button/middle", "button/right",
        "button/back", "button/forward", "button/6",      "button/7",
        "button/8",    "button/9",       "button/10",     "button/11",
        "button/12",   "button/13",      "button/14",     "button/15",
        "button/16",
    };
    if (button > 0 && button < sizeof names / sizeof *names)
        call_report_one(client, MOUSE, report_button(names[button], down), time);
}

void interact_window_motion(interact_client *client, double right, double down, double time)
{
    if (right != 0 || down != 0)
        call_report_one(client, MOUSE, report_pair("relative_move", right, -down), time);
}

void interact_window_wheel(interact_client *client, double right, double up, double time)
{
    if (right != 0 || up != 0)
        call_report_one(client, MOUSE, report_pair("scroll", right, up), time);
}

void interact_window_cursor(interact_client *client, double x, double y, double time)
{
    call_report_one(client, CURSOR, report_place("mouse", x, y), time);
}

void interact_window_hover(interact_client *client, bool is_inside, double time)
{
    call_report_one(client, CURSOR, report_button("mouse/active", is_inside), time);
}

static bool tell_focus(interact_client *client, bool focused, bool is_of_window)
{
    /* A game may well stop polling once it is in the background. */
    if (!focused)
        pads_stop_motors(&client->pads);
    interact_data *parameters = interact_data_create();
    interact_data_add_bool(parameters, "focused", focused);
    if (is_of_window)
        interact_data_add_bool(parameters, "window", true);
    return notify_and_destroy(client, "session.focus", parameters);
}

bool interact_set_focus(interact_client *client, bool focused)
{
    return tell_focus(client, focused, false);
}

bool interact_window_focus(interact_client *client, bool focused)
{
    return tell_focus(client, focused, true);
}

bool interact_set_typing(interact_client *client, bool typing)
{
    if (typing == client->is_typing)
        return true;
    interact_data *parameters = interact_data_create();
    interact_data_add_bool(parameters, "typing", typing);
    interact_data_add_number(parameters, "time", transport_now());
    if (!notify_and_destroy(client, "session.typing", parameters))
        return false;
    client->is_typing = typing;
    if (typing)
        input_set_remove(&client->saved.reports.held, KEYBOARD, NULL);
    return true;
}
