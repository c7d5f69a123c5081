/*
 * Reads, writes and describes chords. A chord is one item of a binding's line, such as "a + b
 * hold". When it is read, it is a map with a list of "inputs", and perhaps "together", "window",
 * "press", "seconds" and "toggle". Without a class, each input of a chord starts with its own.
 */
#pragma once

#include "data.h"

/* A way to press an input. */
struct press {
    const char *word; /* in a file; "" for a plain press */
    const char *label;
    const char *help;
    const char *time_label; /* NULL if it has no time */
    double seconds;         /* that the service takes unless the chord has its own */
    double longest;         /* on a slider */
};

enum {
    PRESS_COUNT = 5
};
extern const struct press presses[PRESS_COUNT];

/* The text must be spelt as the service lists it. */
json_t *chord_read(const char *text);
const char *chord_write(const json_t *chord);

/* Returns the text for an item of the "slots" of binding.list. */
const char *chord_of_slot(const json_t *slot);

const struct press *chord_press(const json_t *chord);

/* Returns the item of input.list for the input that ends the chord, or NULL. */
const json_t *chord_last_input(const char *class_name, const char *text);

/* True if it ends in the gyro, or in one of its axes. */
bool chord_is_gyro(const char *class_name, const char *text);

/* Only buttons and axes can be tapped, held, toggled or pressed together. */
bool chord_can_be_timed(const char *class_name, const char *text);

/* Returns the chord with other inputs, which are pressed in the same way where they can be. */
const char *chord_with_inputs(const char *class_name, const char *text, const char *inputs);

/* "a + b" becomes "gamepad/a + gamepad/b". */
const char *chord_with_class(const char *class_name, const char *text);

/* "leftctrl + s hold" becomes "Hold Left Ctrl + S". The second leaves out how it is pressed. */
const char *describe_chord(const char *class_name, const char *text);
const char *describe_chord_inputs(const char *class_name, const char *text);

/* What stands between its inputs, such as "+"; and after them, such as " (toggle)" or "". */
const char *chord_joiner(const json_t *chord);
const char *chord_ending(const json_t *chord);
