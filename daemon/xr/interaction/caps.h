/*
 * Reads the layout of an XR keyboard from an INI file of rows. Its keys are called caps, as in
 * keycap, since "key" already means an option of an interactor.
 */
#pragma once

#include "ini_file.h"

enum {
    MAX_CAPS = 128,
    CAP_TEXT_SIZE = 32,
};

enum cap_kind {
    CAP_TEXT,
    CAP_SHIFT,
    CAP_BACKSPACE,
    CAP_ENTER,
};

/* Lengths are in widths of a letter's key, from the keyboard's middle; up is positive. */
struct cap {
    enum cap_kind kind;
    char texts[2][CAP_TEXT_SIZE]; /* plain and shifted */
    char labels[2][CAP_TEXT_SIZE];
    float left;
    float bottom;
    float width;
};

struct cap_layout {
    struct cap caps[MAX_CAPS];
    size_t count;
    float width;
    float height;
};

/* Fails if the file has a mistake, or no key at all. */
bool cap_layout_read(const struct ini_file *file, struct cap_layout *out_layout,
                     struct failure *failure);

bool cap_layouts_are_alike(const struct cap_layout *a, const struct cap_layout *b);
