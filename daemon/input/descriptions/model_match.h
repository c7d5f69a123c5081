/*
 * The `match` line of a description, which says what devices it is for: a list of USB ids, and of
 * patterns for the kernel's name of a device.
 */
#pragma once

#include "backend.h"
#include "ini_values.h"

struct match_item {
    char *pattern; /* NULL for USB ids */
    struct usb_ids ids;
};

/* All zeros matches nothing. */
struct model_match {
    struct match_item *items;
    size_t count;
    size_t capacity;
};

/* Fails for an item that is meant as USB ids and is none. The other items are kept all the same. */
bool model_match_parse(struct model_match *match, const char *text, struct failure *failure);
void model_match_finish(struct model_match *match);

bool model_match_fits(const struct model_match *match, const struct device_info *info);

/*
 * True if one typing mistake could be why the device does not fit. With a pattern, one always
 * could.
 */
bool model_match_nearly_fits(const struct model_match *match, const struct device_info *info);

bool model_match_has_item(const struct model_match *match, const struct match_item *item);
