#include "plain_text.h"

#include <string.h>

#include "utf8.h"

/* Returns 0 for a bad one. */
static size_t character_length(const char *text)
{
    unsigned char first = (unsigned char)*text;
    size_t length = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    return utf8_valid_length(text, strnlen(text, length)) == length ? length : 0;
}

void plain_text_copy(char *out_text, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        size_t taken = character_length(text);
        const char *character = taken ? text : UTF8_REPLACEMENT;
        size_t length = taken ? taken : strlen(UTF8_REPLACEMENT);
        if (strchr(" \t\r\n", *text)) {
            character = " ";
            length = used > 0;
        } else if (utf8_control_length(text) > 0) {
            length = 0;
        }
        if (used + length >= size)
            break;
        memcpy(out_text + used, character, length);
        used += length;
        text += taken ? taken : 1;
    }
    while (used > 0 && out_text[used - 1] == ' ')
        used--;
    out_text[used] = '\0';
}
