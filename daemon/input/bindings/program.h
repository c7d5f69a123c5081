/*
 * The compiled form of a player's bindings, which is private to this folder. Each action has a
 * group for each device class that binds it, and each group has a binding for each chord.
 */
#pragma once

#include "bindings.h"

enum {
    WORD_BITS = 64,
    HALVES = 3, /* negative, whole, positive */
};

/* An input of a chord. Its half is as in struct chord_input. */
struct term {
    path_id path;
    int half;
};

struct binding {
    struct term input;
    path_id pair; /* that the input is an axis of, else the input itself */
    enum value_type type;
    unsigned flags; /* the input's */
    enum part part;
    struct term modifiers[MAX_CHORD - 1];
    uint8_t modifier_count;

    bool modifiers_held;
    bool down;      /* the input itself */
    bool armed;     /* the press is this binding's: it began while the binding had the claim */
    double notches; /* that a wheel has turned, and that have not been pressed yet */
};

/* The bindings of an action in one class, which share their options. */
struct group {
    const struct device_class *device_class;
    struct options options;
    struct binding *bindings;
    size_t count;

    const struct device_class *pressed_on; /* that last pressed it, through a remap too */
    bool down;                             /* after debouncing */
    nanoseconds steady_until;
    bool held; /* after toggling */
    nanoseconds held_since;
    double speed[2]; /* of a stick that drives a delta, since the last step */
};

struct bound_action {
    path_id path;
    enum value_type type;
    bool on;
    bool moving; /* time alone can change it */
    bool waking; /* its set has just come on */
    union value value;
    struct group *groups;
    size_t group_count;
    const struct group *toggled_by; /* NULL while no toggle holds it */
};

/* An action that depends on a path, in a list of all that do. */
struct reader {
    uint32_t action;
    uint32_t next; /* counted from 1; 0 ends the list */
};

struct bindings {
    struct path_tree *tree;
    const struct action_list *list;
    struct bound_action *actions;
    struct group *groups;
    struct binding *all;
    size_t count;

    uint32_t *first_readers; /* by path, for the paths that existed at the start */
    size_t path_count;
    struct reader *readers;
    size_t reader_count;
    size_t reader_capacity;

    /*
     * Of the chords that end in one input and have their modifiers held, the longest claim it. For
     * each half of each input, this is how many modifiers those have.
     */
    uint8_t *claims;
    size_t claim_count;
    bool *modifier_paths; /* by path, like first_readers */

    uint64_t stale[MAX_ACTIONS / WORD_BITS]; /* the actions to work out in the next step */
    const struct device_class *reporter;     /* of the device that reported last; or NULL */
    bool all_stale;
    bool holding_off;
    bool needs_ticks;
    bool pulsing;
};
