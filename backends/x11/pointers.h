/*
 * Looks up the X server's pointing devices: their names, and which of their axes move the pointer
 * or scroll. Raw events give only numbers.
 */
#pragma once

#include <stdbool.h>
#include <xcb/xinput.h>

/* Raw movement of one axis, times `scale`, is movement of that mouse input. */
struct pointer_axis {
    const char *input;
    double scale;
};

/* Returns an axis without an input for one that is absolute, or unknown. `devices` may be NULL. */
struct pointer_axis pointer_axis_find(const xcb_input_xi_query_device_reply_t *devices,
                                      xcb_input_device_id_t device, unsigned number);

static inline double fixed_to_double(xcb_input_fp3232_t fixed)
{
    return fixed.integral + fixed.frac / 0x1p32;
}

enum {
    POINTER_NAME_SIZE = 256
};

/* Whether any device's name starts so. `devices` may be NULL. */
bool pointers_have_name(const xcb_input_xi_query_device_reply_t *devices, const char *start);

/* Empty for an unknown device. X's drivers start it with the kernel's name. */
void pointer_name_find(const xcb_input_xi_query_device_reply_t *devices,
                       xcb_input_device_id_t device, char out_name[POINTER_NAME_SIZE]);
