#include "utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Returns the length of the sequence of several bytes that starts here, or 0 for a bad one. */
static size_t sequence_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t shortest_form[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > available)
        return 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < shortest_form[length] || code > 0x10ffff || surrogate ? 0 : length;
}

size_t utf8_valid_length(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t valid = 0;
    while (valid < length && bytes[valid] != 0) {
        size_t next = bytes[valid] < 0x80 ? 1 : sequence_length(bytes + valid, length - valid);
        if (next == 0)
            break;
        valid += next;
    }
    return valid;
}

size_t utf8_control_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xc2)
        return bytes[1] >= 0x80 && bytes[1] <= 0x9f ? 2 : 0;
    if (bytes[0] == 0xe2 && bytes[1] == 0x80) /* U+2028 to U+202E */
        return bytes[2] >= 0xa8 && bytes[2] <= 0xae ? 3 : 0;
    if (bytes[0] == 0xe2 && bytes[1] == 0x81) /* U+2066 to U+2069 */
        return bytes[2] >= 0xa6 && bytes[2] <= 0xa9 ? 3 : 0;
    return (bytes[0] > 0 && bytes[0] < ' ') || bytes[0] == 0x7f;
}

void utf8_make_printable(char *text)
{
    char *kept = text;
    for (const char *at = text; *at;) {
        const unsigned char *bytes = (const unsigned char *)at;
        size_t length = *bytes < 0x80 ? 1 : sequence_length(bytes, strnlen(at, 4));
        if (length > 0 && utf8_control_length(at) == 0) {
            memmove(kept, at, length);
            kept += length;
        } else {
            *kept++ = *at == '\t' ? ' ' : '?';
        }
        at += length > 0 ? length : 1;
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
    return strncmp(text, bom, strlen(bom)) == 0 ? text + strlen(bom) : text;
}
