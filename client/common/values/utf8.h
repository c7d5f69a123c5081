/*
 * Checks and cleans UTF-8 text. All text on the wire must be UTF-8, which msgpack-c does not
 * check.
 */
#pragma once

#include <stddef.h>

/* What stands for a byte that was not UTF-8. */
#define UTF8_REPLACEMENT "\xef\xbf\xbd"

/* Returns how many bytes at the start of the text are well-formed and hold no NUL. */
size_t utf8_valid_length(const char *text, size_t length);

/*
 * Returns the length of the control character that starts a text, or 0. Those that end a line or
 * turn the direction of writing around count too.
 */
size_t utf8_control_length(const char *text);

/*
 * Makes a text safe for a terminal, in place: a tab becomes a space, and a control character or a
 * byte that is not UTF-8 becomes "?".
 */
void utf8_make_printable(char *text);

/* Returns the line, from 1, of the byte at an offset. */
int utf8_line_at(const char *text, size_t offset);

/* Returns the text after its byte order mark, if it has one. */
const char *utf8_skip_bom(const char *text);
