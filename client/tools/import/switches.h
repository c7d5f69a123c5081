/*
 * Works out how the sets and layers of a layout are switched. A line of [modes] works in every
 * mode, but another program's switch works only in the set that has it. Where that matters, the set
 * remaps the button to a spare one that no device has, and the line of [modes] names the spare.
 */
#pragma once

#include "layout.h"

struct spare_button {
    int mode;
    char input[WORD_SIZE];
    char name[WORD_SIZE];
};

/* One input of a line of [modes]. */
struct mode_input {
    int target;
    struct press press;
};

struct switching {
    struct spare_button spares[MAX_LAYOUT_SWITCHES];
    size_t spare_count;
    struct mode_input inputs[MAX_LAYOUT_SWITCHES * MAX_LAYOUT_MODES];
    size_t input_count;
};

/* The caller frees the result. The layout's bindings of a remapped button move to its spare. */
struct switching *switching_create(struct layout *layout);

/* True if the mode has to undo a spare's remap, since it gives that input another meaning. */
bool switching_is_undone(const struct layout *layout, const struct spare_button *spare, int mode);

/* Gives what a mode takes as a whole: "thumbstick_left" for "-thumbstick_left/y". */
void control_of(const char *input, char out_control[WORD_SIZE]);

bool input_is_analog(const char *input);
