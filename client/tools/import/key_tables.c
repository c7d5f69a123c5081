#include "key_tables.h"

#include "alloc.h"
#include "ascii.h"
#include "key_names.h"
#include "keystrokes.h"
#include "text.h"

enum {
    X11_KEYCODE_OFFSET = 8,
    QT_SPECIAL = 0x01000000,
    QT_F1 = QT_SPECIAL + 0x30,
    OTHER_KEY = 0x10000000, /* the right-hand or the keypad's key of the same name */
    X11_KEYSYM = 0x20000000,
    NATIVE_KEYSYM = 0x60000000, /* of a key for which Qt has no code */
    KEYPAD_0 = X11_KEYSYM + 0xffb0,
};

/* Fails unless the kernel has a key of that name. */
static bool name_action(const char *name, char out_action[WORD_SIZE])
{
    for (unsigned code = 1; code < BTN_MISC; code++) {
        if (key_name(code) && strcmp(key_name(code), name) == 0) {
            snprintf(out_action, WORD_SIZE, "keyboard/%s", key_name(code));
            return true;
        }
    }
    return false;
}

bool key_from_steam(const char *name, char out_action[WORD_SIZE])
{
    static const char *const renamed[][2] = {
        {"escape", "esc"},
        {"return", "enter"},
        {"dash", "minus"},
        {"equals", "equal"},
        {"period", "dot"},
        {"forwardslash", "slash"},
        {"singlequote", "apostrophe"},
        {"backtick", "grave"},
        {"leftbracket", "leftbrace"},
        {"rightbracket", "rightbrace"},
        {"leftcontrol", "leftctrl"},
        {"rightcontrol", "rightctrl"},
        {"leftwindows", "leftmeta"},
        {"rightwindows", "rightmeta"},
        {"lwin", "leftmeta"},
        {"rwin", "rightmeta"},
        {"uparrow", "up"},
        {"downarrow", "down"},
        {"leftarrow", "left"},
        {"rightarrow", "right"},
        {"printscreen", "sysrq"},
        {"break", "pause"},
        {"nexttrack", "nextsong"},
        {"prevtrack", "previoussong"},
        {"play", "playpause"},
        {"stop", "stopcd"},
    };
    char plain[WORD_SIZE];
    size_t length = 0;
    for (; *name && length + 1 < sizeof plain; name++) {
        if (*name != '_')
            plain[length++] = ascii_to_lower(*name);
    }
    plain[length] = '\0';

    bool is_keypad = starts_with(plain, "keypad");
    const char *key = is_keypad ? plain + strlen("keypad") : plain;
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (strcmp(key, renamed[i][0]) == 0)
            key = renamed[i][1];
    }
    char full[WORD_SIZE + 2];
    snprintf(full, sizeof full, "%s%s", is_keypad ? "kp" : "", key);
    return name_action(full, out_action);
}

static const struct {
    unsigned long code;
    const char *name;
} qt_keys[] = {
    {QT_SPECIAL + 0x00, "esc"},
    {QT_SPECIAL + 0x01, "tab"},
    {QT_SPECIAL + 0x02, "tab"},
    {QT_SPECIAL + 0x03, "backspace"},
    {QT_SPECIAL + 0x04, "enter"},
    {QT_SPECIAL + 0x05, "kpenter"},
    {QT_SPECIAL + 0x06, "insert"},
    {QT_SPECIAL + 0x07, "delete"},
    {QT_SPECIAL + 0x08, "pause"},
    {QT_SPECIAL + 0x09, "sysrq"},
    {QT_SPECIAL + 0x10, "home"},
    {QT_SPECIAL + 0x11, "end"},
    {QT_SPECIAL + 0x12, "left"},
    {QT_SPECIAL + 0x13, "up"},
    {QT_SPECIAL + 0x14, "right"},
    {QT_SPECIAL + 0x15, "down"},
    {QT_SPECIAL + 0x16, "pageup"},
    {QT_SPECIAL + 0x17, "pagedown"},
    {QT_SPECIAL + 0x20, "leftshift"},
    {QT_SPECIAL + 0x21, "leftctrl"},
    {QT_SPECIAL + 0x22, "leftmeta"},
    {QT_SPECIAL + 0x23, "leftalt"},
    {QT_SPECIAL + 0x24, "capslock"},
    {QT_SPECIAL + 0x25, "numlock"},
    {QT_SPECIAL + 0x26, "scrolllock"},
    {QT_SPECIAL + 0x53, "leftmeta"},
    {QT_SPECIAL + 0x54, "rightmeta"},
    {QT_SPECIAL + 0x55, "compose"},
    {QT_SPECIAL + 0x58, "help"},
    {QT_SPECIAL + 0x61, "back"},
    {QT_SPECIAL + 0x62, "forward"},
    {QT_SPECIAL + 0x63, "stop"},
    {QT_SPECIAL + 0x64, "refresh"},
    {QT_SPECIAL + 0x70, "volumedown"},
    {QT_SPECIAL + 0x71, "mute"},
    {QT_SPECIAL + 0x72, "volumeup"},
    {QT_SPECIAL + 0x80, "playpause"},
    {QT_SPECIAL + 0x81, "stopcd"},
    {QT_SPECIAL + 0x82, "previoussong"},
    {QT_SPECIAL + 0x83, "nextsong"},
    {QT_SPECIAL + 0x90, "homepage"},
    {QT_SPECIAL + 0x92, "search"},
    {QT_SPECIAL + 0x1103, "rightalt"},
    {OTHER_KEY + QT_SPECIAL + 0x20, "rightshift"},
    {OTHER_KEY + QT_SPECIAL + 0x21, "rightctrl"},
    {OTHER_KEY + QT_SPECIAL + 0x22, "rightmeta"},
    {OTHER_KEY + QT_SPECIAL + 0x23, "rightalt"},
    {OTHER_KEY + QT_SPECIAL + 0x06, "kp0"},
    {OTHER_KEY + QT_SPECIAL + 0x07, "delete"},
    {OTHER_KEY + QT_SPECIAL + 0x0b, "kp5"},
    {OTHER_KEY + QT_SPECIAL + 0x10, "kp7"},
    {OTHER_KEY + QT_SPECIAL + 0x11, "kp1"},
    {OTHER_KEY + QT_SPECIAL + 0x12, "kp4"},
    {OTHER_KEY + QT_SPECIAL + 0x13, "kp8"},
    {OTHER_KEY + QT_SPECIAL + 0x14, "kp6"},
    {OTHER_KEY + QT_SPECIAL + 0x15, "kp2"},
    {OTHER_KEY + QT_SPECIAL + 0x16, "kp9"},
    {OTHER_KEY + QT_SPECIAL + 0x17, "kp3"},
    {OTHER_KEY + '/', "kpslash"},
    {OTHER_KEY + '*', "kpasterisk"},
    {OTHER_KEY + '-', "kpminus"},
    {OTHER_KEY + '+', "kpplus"},
    {OTHER_KEY + '.', "kpdot"},
    {X11_KEYSYM + 0xff8d, "kpenter"},
    {X11_KEYSYM + 0xff9f, "kpdot"},
};

/* Qt's codes and X's are those of Latin-1. Qt names a letter by its capital. */
static bool key_from_latin_1(const json_t *keys, unsigned long code, char out_action[WORD_SIZE])
{
    if (code >= NATIVE_KEYSYM)
        code -= NATIVE_KEYSYM;
    if (code > 0xff)
        return false;
    bool is_accented_capital = code >= 0xc0 && code <= 0xde && code != 0xd7;
    if (is_accented_capital || (code >= 'A' && code <= 'Z'))
        code += 'a' - 'A';
    char text[3] = {(char)code};
    if (code > 0x7f) {
        text[0] = (char)(0xc0 | code >> 6);
        text[1] = (char)(0x80 | (code & 0x3f));
    }
    /* A character that the layout lacks still has its place on a US keyboard. */
    struct keystroke stroke;
    if (!keystroke_find(keys, text, &stroke) && !keystroke_find(NULL, text, &stroke))
        return false;
    memcpy(out_action, stroke.action, WORD_SIZE);
    return true;
}

bool key_from_qt(const json_t *keys, unsigned long code, char out_action[WORD_SIZE])
{
    for (size_t i = 0; i < COUNT_OF(qt_keys); i++) {
        if (qt_keys[i].code == code)
            return name_action(qt_keys[i].name, out_action);
    }
    char name[WORD_SIZE] = "";
    if (code >= QT_F1 && code < QT_F1 + 24)
        snprintf(name, sizeof name, "f%lu", code - QT_F1 + 1);
    else if (code >= KEYPAD_0 && code < KEYPAD_0 + 10)
        snprintf(name, sizeof name, "kp%lu", code - KEYPAD_0);
    else if (code >= OTHER_KEY + '0' && code <= OTHER_KEY + '9')
        snprintf(name, sizeof name, "kp%lu", code - OTHER_KEY - '0');
    if (*name)
        return name_action(name, out_action);
    return key_from_latin_1(keys, code, out_action);
}

bool key_from_x11(unsigned long keycode, char out_action[WORD_SIZE])
{
    if (keycode <= X11_KEYCODE_OFFSET || keycode >= BTN_MISC)
        return false;
    const char *name = key_name((unsigned)keycode - X11_KEYCODE_OFFSET);
    return name && name_action(name, out_action);
}
