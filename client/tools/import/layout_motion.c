#include "layout_motion.h"

#include <string.h>

#include "alloc.h"
#include "c_numbers.h"

static const char POINTER[] = "mouse/relative_move";

static void slow_the_pointer(struct layout *layout, int mode)
{
    const struct layout_mode *own = &layout->modes[mode];
    if (own->mouse_factor == 0)
        return;
    const struct layout_option *speed =
        layout_find_option(layout, own->parent, POINTER, "sensitivity");
    if (speed)
        layout_option(layout, mode, POINTER, "sensitivity",
                      c_strtod(speed->value, NULL) * own->mouse_factor);
}

/* Returns the index of a plain binding, or the number of bindings if there is none. */
static size_t find_plain(const struct layout *layout, int mode, const char *action,
                         const char *input)
{
    size_t i = 0;
    for (; i < layout->binding_count; i++) {
        const struct press *press = &layout->bindings[i].press;
        if (press->mode == mode && press->kind == PRESS_PLAIN && !press->toggles &&
            !*press->modifier && strcmp(press->input, input) == 0 &&
            strcmp(layout->bindings[i].action, action) == 0)
            break;
    }
    return i;
}

static size_t find_direction(const struct layout *layout, int mode, const char *action,
                             const char *stick, size_t direction)
{
    static const char *const parts[] = {"up", "down", "left", "right"};
    char part[WORD_SIZE];
    char half[WORD_SIZE];
    snprintf(part, sizeof part, "%s.%s", action, parts[direction]);
    snprintf(half, sizeof half, "%c%s/%c", "+--+"[direction], stick, "yyxx"[direction]);
    return find_plain(layout, mode, part, half);
}

/* Four lines that each bind a direction of one stick become one line. */
static void join_directions(struct layout *layout, int mode, const char *action, const char *stick)
{
    for (size_t direction = 0; direction < 4; direction++) {
        if (find_direction(layout, mode, action, stick, direction) == layout->binding_count)
            return;
    }
    for (size_t direction = 1; direction < 4; direction++)
        array_remove(layout->bindings, &layout->binding_count,
                     find_direction(layout, mode, action, stick, direction),
                     sizeof *layout->bindings);
    struct layout_binding *whole =
        &layout->bindings[find_direction(layout, mode, action, stick, 0)];
    word_copy(whole->action, action);
    word_copy(whole->press.input, stick);
}

static struct layout_option *find_setting(struct layout *layout, const char *name)
{
    return (struct layout_option *)layout_find_option(layout, BASE_MODE, "", name);
}

/* The pointer's sensitivity is meant for the stick, and multiplies the touchpad too. */
static void spare_the_touchpad(struct layout *layout)
{
    const struct layout_option *stick =
        layout_find_option(layout, BASE_MODE, POINTER, "sensitivity");
    struct layout_option *touchpad = find_setting(layout, "touchpad_sensitivity");
    if (stick && touchpad)
        c_snprintf(touchpad->value, WORD_SIZE, "%.3g",
                   c_strtod(touchpad->value, NULL) / c_strtod(stick->value, NULL));
}

/* An inverted stick inverts the gyro on the same action too. */
static void spare_the_gyro(struct layout *layout, const char *option, const char *setting)
{
    struct layout_option *gyro = find_setting(layout, setting);
    for (size_t i = 0; gyro && i < layout->binding_count; i++) {
        const struct layout_binding *binding = &layout->bindings[i];
        if (strcmp(binding->press.input, "gyro") != 0)
            continue;
        const struct layout_option *stick =
            layout_find_option(layout, binding->press.mode, binding->action, option);
        if (stick && strcmp(stick->value, "yes") == 0)
            word_copy(gyro->value, strcmp(gyro->value, "yes") == 0 ? "no" : "yes");
        return;
    }
}

void layout_settle_motion(struct layout *layout)
{
    static const char *const sticks[] = {"thumbstick_left", "thumbstick_right"};
    for (int mode = 0; mode < layout->mode_count; mode++) {
        slow_the_pointer(layout, mode);
        for (size_t i = 0; i < COUNT_OF(sticks); i++) {
            join_directions(layout, mode, POINTER, sticks[i]);
            join_directions(layout, mode, "mouse/scroll", sticks[i]);
        }
    }
    spare_the_touchpad(layout);
    spare_the_gyro(layout, "invert_x", "gyro_invert_x");
    spare_the_gyro(layout, "invert_y", "gyro_invert_y");
}
