/* The words of a pad's mapping in SDL's format, such as "lefttrigger:+a2". */
#pragma once

#include <stdbool.h>
#include <string.h>

#define MAPPING_FILE "gamecontrollerdb.txt"

/* Marks a line that was made by pressing each control. To SDL, it is a condition that holds. */
#define MAPPING_TAUGHT "hint:INTERACT_TAUGHT:=1"

static inline const char *mapping_skip_sign(const char *text)
{
    if (*text == '+' || *text == '-')
        return text + 1;
    return text;
}

/* True for "a", "dpup", "leftx" or "-lefty". */
static inline bool mapping_is_part(const char *text)
{
    static const char *const parts[] = {"a",
                                        "b",
                                        "x",
                                        "y",
                                        "back",
                                        "guide",
                                        "start",
                                        "leftstick",
                                        "rightstick",
                                        "leftshoulder",
                                        "rightshoulder",
                                        "dpup",
                                        "dpdown",
                                        "dpleft",
                                        "dpright",
                                        "misc1",
                                        "misc2",
                                        "misc3",
                                        "misc4",
                                        "misc5",
                                        "misc6",
                                        "paddle1",
                                        "paddle2",
                                        "paddle3",
                                        "paddle4",
                                        "touchpad",
                                        "leftx",
                                        "lefty",
                                        "rightx",
                                        "righty",
                                        "lefttrigger",
                                        "righttrigger"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (strcmp(mapping_skip_sign(text), parts[i]) == 0)
            return true;
    }
    return false;
}

/* True for "b3", "h0.4", "a2", "+a2" or "a2~". */
static inline bool mapping_is_control(const char *text)
{
    static const char digits[] = "0123456789";
    text = mapping_skip_sign(text);
    if (!*text || !strchr("abh", *text) || strspn(text + 1, digits) == 0)
        return false;
    const char *rest = text + 1 + strspn(text + 1, digits);
    if (*text == 'h')
        return *rest == '.' && rest[1] && !rest[1 + strspn(rest + 1, digits)];
    return !*rest || (*text == 'a' && strcmp(rest, "~") == 0);
}
