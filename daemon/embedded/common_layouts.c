#include "common_layouts.h"

#include <string.h>

#include "alloc.h"

/* clang-format off */
static const char *const keys[] = {
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "minus", "equal",
    "q", "w", "e", "r", "t", "y", "u", "i", "o", "p", "leftbrace", "rightbrace",
    "a", "s", "d", "f", "g", "h", "j", "k", "l", "semicolon", "apostrophe", "grave",
    "backslash", "z", "x", "c", "v", "b", "n", "m", "comma", "dot", "slash", "102nd",
};

/* Each has a character for each of the keys above. */
static const struct {
    const char *name;
    const char *labels;
} layouts[] = {
    {"be",          "1234567890)-" "AZERTYUIOP^$" "QSDFGHJKLMù²" "µWXCVBN,;:=<"},
    {"ch",          "1234567890'^" "QWERTZUIOPü¨" "ASDFGHJKLöä§" "$YXCVBNM,.-<"},
    {"de",          "1234567890ß´" "QWERTZUIOPÜ+" "ASDFGHJKLÖÄ^" "#YXCVBNM,.-<"},
    {"es",          "1234567890'¡" "QWERTYUIOP`+" "ASDFGHJKLÑ´º" "ÇZXCVBNM,.-<"},
    {"fr",          "1234567890)=" "AZERTYUIOP^$" "QSDFGHJKLMù²" "*WXCVBN,;:!<"},
    {"gb",          "1234567890-=" "QWERTYUIOP[]" "ASDFGHJKL;'`" "#ZXCVBNM,./\\"},
    {"it",          "1234567890'ì" "QWERTYUIOPè+" "ASDFGHJKLòà\\" "ùZXCVBNM,.-<"},
    {"se",          "1234567890+´" "QWERTYUIOPÅ¨" "ASDFGHJKLÖÄ§" "'ZXCVBNM,.-<"},
    {"us",          "1234567890-=" "QWERTYUIOP[]" "ASDFGHJKL;'`" "\\ZXCVBNM,./<"},
    {"us(colemak)", "1234567890-=" "QWFPGJLUY;[]" "ARSTDHNEIO'`" "\\ZXCVBKM,./-"},
    {"us(dvorak)",  "1234567890[]" "',.PYFGCRL/=" "AOEUIDHTNS-`" "\\;QJKXBMWVZ<"},
};
/* clang-format on */

static const char *find_labels(const char *layout)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (strcmp(layouts[i].name, layout) == 0)
            return layouts[i].labels;
    }
    return NULL;
}

/* In UTF-8, each byte of a character after the first begins with the bits 10. */
static size_t character_length(const char *text)
{
    size_t length = 1;
    while (((unsigned char)text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

void common_layout_label(void *data, const char *layout, const char *key,
                         char out_label[KEY_LABEL_SIZE])
{
    out_label[0] = '\0';
    const char *label = find_labels(layout);
    if (!label)
        return;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        size_t length = character_length(label);
        if (strcmp(keys[i], key) == 0) {
            memcpy(out_label, label, length);
            out_label[length] = '\0';
            return;
        }
        label += length;
    }
}
