/*
 * A chord is one way to work an action: an input or several, and how they have to be pressed. A
 * binding's line is a list of chords. binding_text.h reads and writes those.
 */
#pragma once

#include "inputs.h"

enum {
    MAX_CHORD = 6
};

/* Which presses of an input work the action. */
enum activator {
    ACTIVATOR_PLAIN, /* those that no tap, hold or double takes */
    ACTIVATOR_TAP,
    ACTIVATOR_HOLD,
    ACTIVATOR_DOUBLE,
    ACTIVATOR_RELEASE,
    ACTIVATOR_COUNT,
};

struct activator_info {
    const char *word;   /* in a file */
    const char *prompt; /* what a prompt puts before the input */
    double seconds;     /* unless the chord has a time of its own */
};

extern const struct activator_info activator_infos[ACTIVATOR_COUNT];

struct chord_input {
    char *path; /* a chord in a list owns it */
    const struct device_class *device_class;
    const struct input *input;
    int half;            /* 1 or -1 for one half of an axis; 0 for all of it */
    bool is_either_side; /* it was written as "ctrl" or the like */
};

/* What is written after a chord's inputs, as in "hold 1.5 toggle". */
struct press_style {
    enum activator activator;
    double seconds; /* 0 for the activator's default */
    bool toggles;
};

struct chord {
    struct chord_input inputs[MAX_CHORD];
    size_t count;

    /* Inputs that "&" joins go down together, in any order. With "+", all but the last are held. */
    bool is_simultaneous;
    double window; /* the seconds within which they go down; 0 for the default */

    struct press_style style;

    /* "ctrl + s" becomes a chord for each Ctrl key. This is set in all but the first of them. */
    bool is_variant;
};

/* All zeros is an empty list. */
struct chord_list {
    struct chord *chords;
    size_t count;
    size_t capacity;
};

/* Copies the chord's paths. */
void chord_list_add(struct chord_list *list, const struct chord *chord);
void chord_list_finish(struct chord_list *list);

/* Returns the chord at a place in the line as it was written, counted from 1; or NULL. */
const struct chord *chord_list_slot(const struct chord_list *list, size_t slot);

static inline const struct chord_input *chord_last(const struct chord *chord)
{
    return &chord->inputs[chord->count - 1];
}

static inline size_t chord_modifier_count(const struct chord *chord)
{
    if (chord->is_simultaneous)
        return 0;
    return chord->count - 1;
}

/* True if it matters when its inputs go down and up, and not only whether they are down. */
static inline bool chord_is_timed(const struct chord *chord)
{
    return chord->is_simultaneous || chord->style.activator != ACTIVATOR_PLAIN;
}

/* True for a hold and a double, which add to what an input does and do not replace that. */
static inline bool activator_spares_quick_press(enum activator activator)
{
    return activator == ACTIVATOR_HOLD || activator == ACTIVATOR_DOUBLE;
}

static inline bool press_style_is_plain(const struct press_style *style)
{
    return style->activator == ACTIVATOR_PLAIN && !style->toggles;
}

/* Returns the pair that an input belongs to, or with `member` 1 or 2, that pair's x or y. */
struct chord_input chord_input_in_pair(const struct chord_input *input, int member,
                                       char out_path[MAX_PATH_LENGTH]);

/* True if moving one moves the other. A stick overlaps its own axes, and an axis its halves. */
bool chord_inputs_overlap(const struct chord_input *a, const struct chord_input *b);

/* True if the input overlaps any of the chord's. */
bool chord_has_input(const struct chord *chord, const struct chord_input *input);
