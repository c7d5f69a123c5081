/* A report of a forwarded device. It lives on the stack, and is written straight to the wire. */
#pragma once

#include "value.h"

enum {
    MAX_FORWARDED_VALUES = 2
};

struct report_value {
    const char *input;
    enum value_type type;
    double numbers[3];
};

struct report {
    const char *device;
    double time; /* on the clock of interact_now(); 0 means now */
    size_t count;
    struct report_value values[MAX_FORWARDED_VALUES];
};

/* What is not a number becomes 0. */
static inline double report_clamp(double number, double lowest, double highest)
{
    if (number >= lowest && number <= highest)
        return number;
    if (number < lowest)
        return lowest;
    if (number > highest)
        return highest;
    return 0;
}

static inline struct report_value report_button(const char *input, bool down)
{
    return (struct report_value){input, VALUE_BUTTON, {down}};
}

static inline struct report_value report_pair(const char *input, double x, double y)
{
    return (struct report_value){input, VALUE_VEC2, {x, y}};
}

/* A place in a window or on a touchpad. One that lies outside counts as on the edge. */
static inline struct report_value report_place(const char *input, double x, double y)
{
    return report_pair(input, report_clamp(x, 0, 1), report_clamp(y, 0, 1));
}
