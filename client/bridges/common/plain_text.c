#include "plain_text.h"

#include <string.h>

#include "utf8.h"

/* Returns how many bytes a UTF-8 character has that starts with this one. */
static size_t announced_length(unsigned char first)
{
    if (first < 0x80)
        return 1;
    if (first < 0xe0)
        return 2;
    if (first < 0xf0)
        return 3;
    return 4;
}

void plain_text_copy(char *out_text, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        size_t taken = announced_length((unsigned char)*text);
        const char *character = text;
        size_t length = taken;
        if (utf8_valid_length(text, strnlen(text, taken)) != taken) {
            taken = 1;
            character = UTF8_REPLACEMENT;
            length = strlen(UTF8_REPLACEMENT);
        }
        if (strchr(" \t\r\n", *text)) {
            character = " ";
            if (used == 0)
                length = 0;
        } else if (utf8_control_length(text) > 0) {
            length = 0;
        }
        if (used + length >= size)
            break;
        memcpy(out_text + used, character, length);
        used += length;
        text += taken;
    }
    while (used > 0 && out_text[used - 1] == ' ')
        used--;
    out_text[used] = '\0';
}
