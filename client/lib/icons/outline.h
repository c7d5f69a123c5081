/*
 * An outline is the lines and curves of one shape. The tables write it as a path, much as SVG does.
 * x goes right and y goes down, and every place is absolute.
 *
 *     M x y    starts at a point               X x y    a quarter turn that leaves horizontally
 *     L x y    a line                          Y x y    a quarter turn that leaves vertically
 *     H x      a horizontal line               C x1 y1 x2 y2 x y          a cubic curve
 *     V y      a vertical line                 O x y radius               a circle
 *     Z        a line back to the start        B left top right bottom r  a box with round corners
 */
#pragma once

#include <stddef.h>

enum {
    MAX_STEPS = 48, /* of an outline */
};

struct point {
    float x, y;
};

enum step_kind {
    STEP_MOVE,
    STEP_LINE,
    STEP_CURVE,
    STEP_CLOSE,
};

struct step {
    enum step_kind kind;
    struct point controls[2]; /* of a curve */
    struct point end;
};

struct outline {
    struct step steps[MAX_STEPS];
    size_t count;
};

/* Takes a point to (x * xx + y * xy + dx, x * yx + y * yy + dy). */
struct transform {
    float xx, xy, dx;
    float yx, yy, dy;
};

/* Makes a shape wider without distorting it: what lies right of `from` moves right. */
struct stretch {
    float from;
    float by;
};

/* The path must be well formed. */
void outline_read(struct outline *out_outline, const char *path, struct stretch stretch);

void outline_transform(struct outline *outline, struct transform transform);

/* Returns the greatest x at which a step ends, or 0. */
float outline_right(const struct outline *outline);
