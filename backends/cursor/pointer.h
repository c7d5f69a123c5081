/*
 * What a light gun, a pen and a touch screen have in common: each is an event node that points at a
 * place. gun.c, pen.c and touch.c each define one kind, and cursor.c tries them in turn.
 */
#pragma once

#include "input_map.h"

struct pointer;

struct pointer_kind {
    /* Adds the device if the node is of this kind, and returns whether it is. */
    bool (*attach)(struct pointer *pointer);
    /* Puts the node's state into the device's report. */
    void (*read)(struct pointer *pointer);
};

extern const struct pointer_kind gun_kind;
extern const struct pointer_kind pen_kind;
extern const struct pointer_kind touch_kind;

struct pointer {
    const struct pointer_kind *kind;
    const struct node_reader *reader;
    struct input_node *node;
    struct backend_host *host;
    struct device *device;
    struct input_map map;     /* a gun's */
    bool is_grabbed;          /* a gun that is kept from the desktop */
    int first_finger;         /* a touch screen's slot */
    double calibration[2][3]; /* x and y, each as a sum of the raw x, the raw y and 1 */
};

#define POINTER_CLASS "cursor"

void pointer_set(const struct pointer *pointer, const char *input, double value);
void pointer_set_pair(const struct pointer *pointer, const char *input, double x, double y);

/* Takes the calibration that udev has for the node, by which libinput goes too. */
void pointer_read_calibration(struct pointer *pointer);

/* Sets a pair to a place on the device's surface, after that calibration. */
void pointer_set_place(const struct pointer *pointer, const char *input, double x, double y);

/* Where one of the node's axes is, from 0 to 1. */
double pointer_axis(const struct pointer *pointer, unsigned code);
bool pointer_key(const struct pointer *pointer, unsigned code);

/* Keeps the node's events from the desktop, or gives them back. */
void pointer_set_grabbed(struct pointer *pointer, bool grabbed);
