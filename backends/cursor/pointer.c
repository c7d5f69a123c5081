#include "pointer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "node_list.h"

#define CALIBRATION "LIBINPUT_CALIBRATION_MATRIX"

void pointer_set(const struct pointer *pointer, const char *input, double value)
{
    pointer->host->set(pointer->host, pointer->device, input, value);
}

void pointer_set_pair(const struct pointer *pointer, const char *input, double x, double y)
{
    pointer->host->set_value(pointer->host, pointer->device, input, &(union value){{x, y}});
}

/* Leaves the result as it is, unless the text is six numbers. */
static bool parse_calibration(const char *text, double out_matrix[2][3])
{
    double numbers[6];
    for (size_t i = 0; i < 6; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        text = end;
    }
    if (text[strspn(text, " ")] != '\0')
        return false;
    memcpy(out_matrix, numbers, sizeof numbers);
    return true;
}

void pointer_read_calibration(struct pointer *pointer)
{
    static const double none[2][3] = {{1, 0, 0}, {0, 1, 0}};
    memcpy(pointer->calibration, none, sizeof none);
    const char *path = pointer->node->facts.path;
    struct udev_device *node = node_find_in_udev(node_list_udev(), path);
    if (!node)
        return;
    const char *text = udev_device_get_property_value(node, CALIBRATION);
    if (text && !parse_calibration(text, pointer->calibration))
        pointer->host->log(pointer->host,
                           "ignoring the " CALIBRATION " of %s: it must be six numbers", path);
    udev_device_unref(node);
}

void pointer_set_place(const struct pointer *pointer, const char *input, double x, double y)
{
    double place[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double *row = pointer->calibration[axis];
        place[axis] = fmin(fmax(row[0] * x + row[1] * y + row[2], 0), 1);
    }
    pointer_set_pair(pointer, input, place[0], place[1]);
}

double pointer_axis(const struct pointer *pointer, unsigned code)
{
    int value = libevdev_get_event_value(pointer->node->evdev, EV_ABS, code);
    return input_node_fraction(pointer->node, code, value);
}

bool pointer_key(const struct pointer *pointer, unsigned code)
{
    return libevdev_get_event_value(pointer->node->evdev, EV_KEY, code);
}

void pointer_set_grabbed(struct pointer *pointer, bool grabbed)
{
    if (pointer->is_grabbed != grabbed)
        node_grab_wish(pointer->node, grabbed ? GRAB_AT_ONCE : GRAB_NEVER);
    pointer->is_grabbed = grabbed;
}
