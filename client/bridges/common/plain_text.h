/* Makes a stranger's text fit for games and terminals. */
#pragma once

#include <stddef.h>

/*
 * Copies as many whole characters as fit. A byte that is not UTF-8 becomes U+FFFD, a tab or a line
 * break a space, other control characters are left out, and so are spaces at both ends.
 */
void plain_text_copy(char *out_text, size_t size, const char *text);
