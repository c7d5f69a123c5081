#include "output_names.h"

#include "classes.h"
#include "devices.h"
#include "scope.h"

const char *output_class_by_name(const char *name)
{
    if (starts_with(name, CLASS_KEYBOARD "/"))
        return CLASS_KEYBOARD;
    if (starts_with(name, CLASS_MOUSE "/"))
        return CLASS_MOUSE;
    return CLASS_GAMEPAD;
}

const char *output_class(const char *key)
{
    if (!flag_at(game_action(format("%.*s", (int)strcspn(key, "."), key)), "virtual"))
        return NULL;
    return output_class_by_name(key);
}

const char *output_title(const char *name)
{
    if (strcmp(name, OUTPUT_POINTER) == 0)
        return "Pointer";
    const char *text = describe_input(NULL, name);
    bool is_ambiguous =
        g_utf8_strlen(text, -1) == 1 ||
        g_strv_contains((const char *[]){"Up", "Down", "Left", "Right", NULL}, text);
    if (is_ambiguous)
        return format("%s key", text);
    return text;
}
