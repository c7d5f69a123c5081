/*
 * A pad or a joystick on an event node, which is how nearly all are read. Each of its nodes has one
 * of these: the main node, and any for more buttons, for motion or for a touchpad.
 */
#pragma once

#include "database.h"
#include "node_set.h"
#include "pad.h"

struct node_pad {
    struct pad pad; /* first, so that a pointer to it is one to this */
    struct node_reader *reader;
    struct pad_model model;
    struct model_line line; /* of a main node, whether or not it fits */
    bool has_reported;      /* anything at all */
    bool has_pressed;
    struct device *sense; /* of a motion sensor or a touchpad, or NULL */
    void (*read_sense)(const struct node_pad *pad);
};

/* For a main node. Returns NULL if there is nothing to read. */
struct node_pad *node_pad_create(struct node_reader *reader, const struct database *database);

void node_pad_handle_event(struct node_pad *pad, const struct input_event *event);
void node_pad_destroy(struct node_pad *pad);

/* Returns a pad whose controls are numbered, but which has no mapping and no device yet. */
struct node_pad *node_pad_allocate(struct node_reader *reader);

/* Adds the device for its controls, and reports where they are. Returns false without memory. */
bool node_pad_add_device(struct node_pad *pad, struct device_info info);
