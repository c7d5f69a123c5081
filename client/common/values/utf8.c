#include "utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Returns the length in bytes of the character that starts here, or 0 if it is not well-formed. */
static inline size_t sequence_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t shortest_form[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return 0;
    size_t length = 2;
    if (bytes[0] >= 0xf0)
        length = 4;
    else if (bytes[0] >= 0xe0)
        length = 3;
    if (length > available)
        return 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < shortest_form[length] || code > 0x10ffff || surrogate)
        return 0;
    return length;
}

size_t utf8_valid_length(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t valid = 0;
    while (valid < length && bytes[valid] != 0) {
        size_t next = sequence_length(bytes + valid, length - valid);
        if (next == 0)
            break;
        valid += next;
    }
    return valid;
}

size_t utf8_control_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if ((bytes[0] > 0 && bytes[0] < ' ') || bytes[0] == 0x7f)
        return 1;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] <= 0x9f)
        return 2; /* U+0080 to U+009F */
    if (bytes[0] != 0xe2)
        return 0;
    if (bytes[1] == 0x80 && bytes[2] >= 0xa8 && bytes[2] <= 0xae)
        return 3; /* U+2028 to U+202E */
    if (bytes[1] == 0x81 && bytes[2] >= 0xa6 && bytes[2] <= 0xa9)
        return 3; /* U+2066 to U+2069 */
    return 0;
}

void utf8_make_printable(char *text)
{
    char *kept = text;
    for (const char *at = text; *at;) {
        const unsigned char *bytes = (const unsigned char *)at;
        size_t length = sequence_length(bytes, strnlen(at, 4));
        if (length > 0 && utf8_control_length(at) == 0) {
            memmove(kept, at, length);
            kept += length;
        } else if (*at == '\t') {
            *kept++ = ' ';
        } else {
            *kept++ = '?';
        }
        if (length == 0)
            length = 1; /* the next character may start at the next byte */
        at += length;
    }
    *kept = '\0';
}

int utf8_line_at(const char *text, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

const char *utf8_skip_bom(const char *text)
{
    static const char bom[] = "\xef\xbb\xbf";
    if (strncmp(text, bom, strlen(bom)) != 0)
        return text;
    return text + strlen(bom);
}
