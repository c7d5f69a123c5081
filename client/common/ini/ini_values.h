/* The values in users' files: words, numbers, lists and names, in the forms that people type. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "failure.h"

/* Returns the length of the space that starts a text, or 0. A no-break space is one too. */
size_t ini_space_length(const char *text);

struct ini_quotes {
    const char *opening;
    const char *closing;
};

/* Returns the kind of quotes that the text starts with, or NULL. */
const struct ini_quotes *ini_quotes_at(const char *text);

/* These change the text in place. The first two return where it starts now. */
char *ini_trim(char *text);
char *ini_unquote(char *text); /* takes off straight or curly quotes that enclose all of it */
void ini_lower(char *text);
void ini_join_spaces(char *text); /* leaves one plain space between words, and none at the ends */

/*
 * Cuts the next item off a list, and returns it without spaces or quotes around it. Empty items are
 * passed over. Returns NULL at the end.
 */
char *ini_next_item(char **rest, const char *separators);

/*
 * The failure may be NULL for these two. A number may have a decimal comma, except where that could
 * also set off thousands, as in "1,000".
 */
bool ini_to_bool(const char *text, bool *out_bool, struct failure *failure);
bool ini_to_number(const char *text, double *out_number, struct failure *failure);

/* Reads two or three positions of an axis. */
bool ini_to_range(const char *text, double out_positions[3], size_t *out_count,
                  struct failure *failure);

struct usb_ids {
    uint16_t vendor;
    uint16_t product;
};

/* Reads "046d:c24f", "46d:c24f", "0x046D:0xC24F" and the like. Returns false for anything else. */
bool ini_to_usb_ids(const char *text, struct usb_ids *out_ids);

/* True if two names differ only in letter case and in their spaces. */
bool ini_names_are_alike(const char *a, const char *b);
