/*
 * Lays out a picture, such as "key:Ctrl;and;key:S", as a row of icons with their labels. What comes
 * of that is painted outlines, which svg.c writes and pixels.c draws.
 */
#pragma once

#include "icon_table.h"
#include "outline.h"

struct painter {
    void (*paint)(void *data, const struct outline *outline, const struct paint *paint);
    void *data;
};

/* Both are in the units of icon_table.h. The picture may be NULL. */
int picture_width(const char *picture);
void picture_paint(const char *picture, const struct painter *painter);
