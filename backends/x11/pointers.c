#include "pointers.h"

#include <stdio.h>
#include <string.h>

static struct pointer_axis find_in_device(const xcb_input_xi_device_info_t *device, unsigned number)
{
    static const struct pointer_axis moves[2] = {{"relative_move/x", 1}, {"relative_move/y", -1}};
    struct pointer_axis axis = {0};
    for (xcb_input_device_class_iterator_t classes =
             xcb_input_xi_device_info_classes_iterator(device);
         classes.rem; xcb_input_device_class_next(&classes)) {
        const xcb_input_scroll_class_t *scroll = (const void *)classes.data;
        const xcb_input_valuator_class_t *valuator = (const void *)classes.data;
        if (classes.data->type == XCB_INPUT_DEVICE_CLASS_TYPE_SCROLL && scroll->number == number) {
            double notch = fixed_to_double(scroll->increment);
            if (notch == 0)
                break;
            if (scroll->scroll_type == XCB_INPUT_SCROLL_TYPE_VERTICAL)
                return (struct pointer_axis){"scroll/y", -1 / notch};
            return (struct pointer_axis){"scroll/x", 1 / notch};
        }
        if (classes.data->type == XCB_INPUT_DEVICE_CLASS_TYPE_VALUATOR &&
            valuator->number == number && number < 2 &&
            valuator->mode == XCB_INPUT_VALUATOR_MODE_RELATIVE)
            axis = moves[number];
    }
    return axis;
}

static const xcb_input_xi_device_info_t *
find_device(const xcb_input_xi_query_device_reply_t *devices, xcb_input_device_id_t device)
{
    if (!devices)
        return NULL;
    for (xcb_input_xi_device_info_iterator_t infos =
             xcb_input_xi_query_device_infos_iterator(devices);
         infos.rem; xcb_input_xi_device_info_next(&infos)) {
        if (infos.data->deviceid == device)
            return infos.data;
    }
    return NULL;
}

struct pointer_axis pointer_axis_find(const xcb_input_xi_query_device_reply_t *devices,
                                      xcb_input_device_id_t device, unsigned number)
{
    const xcb_input_xi_device_info_t *info = find_device(devices, device);
    if (!info)
        return (struct pointer_axis){0};
    return find_in_device(info, number);
}

bool pointers_have_name(const xcb_input_xi_query_device_reply_t *devices, const char *start)
{
    if (!devices)
        return false;
    for (xcb_input_xi_device_info_iterator_t infos =
             xcb_input_xi_query_device_infos_iterator(devices);
         infos.rem; xcb_input_xi_device_info_next(&infos)) {
        if (infos.data->name_len >= strlen(start) &&
            memcmp(xcb_input_xi_device_info_name(infos.data), start, strlen(start)) == 0)
            return true;
    }
    return false;
}

void pointer_name_find(const xcb_input_xi_query_device_reply_t *devices,
                       xcb_input_device_id_t device, char out_name[POINTER_NAME_SIZE])
{
    const xcb_input_xi_device_info_t *info = find_device(devices, device);
    out_name[0] = '\0';
    if (info)
        snprintf(out_name, POINTER_NAME_SIZE, "%.*s", info->name_len,
                 xcb_input_xi_device_info_name(info));
}
