#include "keystrokes.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "json.h"
#include "key_names.h"
#include "text.h"

enum level {
    LEVEL_PLAIN,
    LEVEL_SHIFT,
    LEVEL_ALTGR,
    LEVEL_COUNT,
};

static const struct {
    const char *member; /* in key.list */
    const char *modifier;
} levels[LEVEL_COUNT] = {
    [LEVEL_PLAIN] = {"plain", NULL},
    [LEVEL_SHIFT] = {"shift", "keyboard/leftshift"},
    [LEVEL_ALTGR] = {"altgr", "keyboard/rightalt"},
};

static void set_stroke(struct keystroke *stroke, const char *key, enum level level)
{
    snprintf(stroke->action, sizeof stroke->action, "keyboard/%s", key);
    stroke->modifier = levels[level].modifier;
}

/* Returns the key's name, or NULL. */
static const char *find_us_key(char character, enum level *out_level)
{
    static const struct {
        unsigned first_code;
        const char *plain;
        const char *shifted;
    } rows[] = {
        {KEY_1, "1234567890-=", "!@#$%^&*()_+"},
        {KEY_Q, "qwertyuiop[]", "QWERTYUIOP{}"},
        {KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~"},
        {KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?"},
        {KEY_SPACE, " ", " "},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (unsigned i = 0; rows[row].plain[i]; i++) {
            *out_level = rows[row].plain[i] == character ? LEVEL_PLAIN : LEVEL_SHIFT;
            if (*out_level == LEVEL_PLAIN || rows[row].shifted[i] == character)
                return key_name(rows[row].first_code + i);
        }
    }
    return NULL;
}

/* Returns the length of what a key types at that level if the text starts with it, and else 0. */
static size_t match(const json_t *key, enum level level, const char *text)
{
    const char *character = member_text(key, levels[level].member);
    if (!starts_with(text, character))
        return 0;
    return strlen(character);
}

/* The keypad is left out, since it is other keys to a game, and depends on Num Lock. */
static size_t find_in_layout(const json_t *keys, const char *text, struct keystroke *out_stroke)
{
    for (enum level level = LEVEL_PLAIN; level < LEVEL_COUNT; level++) {
        for (size_t i = 0; i < json_array_size(keys); i++) {
            const json_t *key = json_array_get(keys, i);
            const char *name = member_text(key, "input");
            size_t length = match(key, level, text);
            if (length == 0 || starts_with(name, "kp"))
                continue;
            set_stroke(out_stroke, name, level);
            return length;
        }
    }
    return 0;
}

size_t keystroke_find(const json_t *keys, const char *text, struct keystroke *out_stroke)
{
    bool is_latin = find_by(keys, "plain", "a") != NULL;
    enum level level;
    const char *us_key = find_us_key(*text, &level);

    /* The US place comes first, because layouts also fill keys that most keyboards lack. */
    if (us_key &&
        (!is_latin || *text == ' ' || match(find_by(keys, "input", us_key), level, text) > 0)) {
        set_stroke(out_stroke, us_key, level);
        return 1;
    }
    if (!is_latin)
        return 0;
    return find_in_layout(keys, text, out_stroke);
}
