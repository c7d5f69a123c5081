/* Turns the characters that a window's keys type into the labels that prompts show. */
#include "interact_window.h"

#include <string.h>

#include "call.h"
#include "utf8.h"

enum {
    USAGE_NON_US_HASH = 50,  /* the same key as the backslash, at 49 */
    LAST_CHARACTER = 0xffff, /* no layout has a later one on a key without modifiers */
    LABEL_SIZE = 4,
};

/* The small letters that keyboards have, since towupper() depends on the game's locale. */
static const struct small_letters {
    uint32_t first;
    uint32_t last;
    uint32_t step; /* 2 where each letter follows its capital */
    uint32_t first_capital;
} alphabets[] = {
    {'a', 'z', 1, 'A'},
    {0xe0, 0xf6, 1, 0xc0}, /* Latin, with accents */
    {0xf8, 0xfe, 1, 0xd8},
    {0x101, 0x12f, 2, 0x100},
    {0x133, 0x137, 2, 0x132},
    {0x13a, 0x148, 2, 0x139},
    {0x14b, 0x177, 2, 0x14a},
    {0x17a, 0x17e, 2, 0x179},
    {0x219, 0x21b, 2, 0x218},
    {0x3b1, 0x3c1, 1, 0x391}, /* Greek */
    {0x3c3, 0x3c9, 1, 0x3a3},
    {0x430, 0x44f, 1, 0x410}, /* Cyrillic */
    {0x450, 0x45f, 1, 0x400},
    {0x48b, 0x4bf, 2, 0x48a},
    {0x561, 0x586, 1, 0x531}, /* Armenian */
    {0},
};

static uint32_t to_capital(uint32_t character)
{
    for (const struct small_letters *letters = alphabets; letters->first; letters++) {
        uint32_t index = character - letters->first;
        if (character >= letters->first && character <= letters->last && index % letters->step == 0)
            return letters->first_capital + index;
    }
    return character;
}

static void encode_utf8(uint32_t character, char out_label[LABEL_SIZE])
{
    char *next = out_label;
    if (character < 0x80) {
        *next++ = (char)character;
    } else if (character < 0x800) {
        *next++ = (char)(0xc0 | (character >> 6));
        *next++ = (char)(0x80 | (character & 0x3f));
    } else {
        *next++ = (char)(0xe0 | (character >> 12));
        *next++ = (char)(0x80 | ((character >> 6) & 0x3f));
        *next++ = (char)(0x80 | (character & 0x3f));
    }
    *next = '\0';
}

/* Returns false unless the character is a visible one. */
static bool make_label(uint32_t character, char out_label[LABEL_SIZE])
{
    if (character <= ' ' || character > LAST_CHARACTER)
        return false;
    encode_utf8(to_capital(character), out_label);
    size_t length = strlen(out_label);
    return utf8_valid_length(out_label, length) == length && utf8_control_length(out_label) == 0;
}

bool interact_window_set_layout(interact_client *client,
                                const uint32_t characters[INTERACT_WINDOW_TYPING_KEYS])
{
    interact_data *parameters = interact_data_create();
    interact_data *labels = interact_data_add_map(parameters, "labels");
    for (unsigned usage = 0; usage < INTERACT_WINDOW_TYPING_KEYS; usage++) {
        const char *key = interact_window_key_name(usage);
        char label[LABEL_SIZE];
        if (key && usage != USAGE_NON_US_HASH && make_label(characters[usage], label))
            interact_data_add_text(labels, key, label);
    }
    return notify_and_destroy(client, "session.layout", parameters);
}
