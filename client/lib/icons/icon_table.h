/*
 * What each icon looks like. An icon is drawn on a square of ICON_SIDE units, unless it says more.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ICON_SIDE = 48,
    NO_COLOR = 0, /* any other is 0xRRGGBB */
};

struct paint {
    uint32_t fill;
    uint32_t stroke; /* drawn over the fill, with round ends and corners */
    float stroke_width;
};

struct shape {
    const char *path; /* see outline.h; NULL ends a list of shapes */
    struct paint paint;
};

/* Text across the middle of an icon. */
struct lettering {
    uint32_t color;
    float y;           /* of its centre */
    float height;      /* of one character by itself */
    float word_height; /* of several */
    float room;        /* the icon is stretched for a text that is wider */
};

/* What an icon does with the label that a picture gives it. */
enum label_use {
    LABEL_IGNORED,
    LABEL_WRITTEN,  /* in place of the icon's own text */
    LABEL_COMPARED, /* the icon stands for its text, and any other label goes on a plain button */
};

enum turn {
    TURN_NONE,
    TURN_RIGHT,
    TURN_HALF,
    TURN_LEFT,
    TURN_MIRRORED,
};

struct icon {
    const char *name;
    const struct shape *base;
    const struct shape *detail;        /* drawn over the base; may be NULL */
    const struct lettering *lettering; /* may be NULL */
    const char *text;
    enum turn turn; /* of the detail, or of the base if there is none */
    enum label_use label_use;
    float widening; /* beyond the square, whatever the text */
    float trim;     /* taken off either side of the square, for a narrow sign */
};

/* Returns NULL past the last. */
const struct icon *icon_at(size_t index);

/* The name needs no terminator. One that is unknown gives the plain button. */
const struct icon *icon_find(const char *name, size_t length);
