/* Makes a mouse of the buttons, movement and wheels of an event node. */
#pragma once

#include "input_node.h"

enum {
    MAX_MOUSE_BUTTONS = 64
};

struct mouse {
    const struct node_reader *reader;
    struct device *device; /* NULL if the node is no mouse */

    struct mouse_button {
        uint16_t code;
        char name[sizeof "button/forward"];
    } buttons[MAX_MOUSE_BUTTONS];
    size_t button_count;

    /* The upright wheel, and the sideways one. */
    struct mouse_wheel {
        double notches;    /* in this report */
        double fine_steps; /* likewise */
        int told_finely;   /* the direction of the fine steps since the last notch, or 0 */
    } wheels[2];
};

void mouse_init(struct mouse *mouse, const struct node_reader *reader, void *handle);
void mouse_handle_event(struct mouse *mouse, const struct input_event *event);
