/*
 * The callbacks by which a session tells its client what happens: changes of paths, events and
 * devices. Times count from the session's start.
 */
#pragma once

#include "assignment.h"
#include "chord.h"
#include "path_tree.h"

/* An event's fields are an array that ends with an empty one. */
struct event_field {
    const char *key;
    enum value_type type;
    union value value;
};

static inline struct event_field text_field(const char *key, const char *text)
{
    return (struct event_field){key, VALUE_TEXT, {.text = text}};
}

static inline struct event_field integer_field(const char *key, int64_t integer)
{
    return (struct event_field){key, VALUE_INTEGER, {.integer = integer}};
}

struct capture_result {
    const struct device_class *device_class; /* of what the player pressed */
    struct chord chord;                      /* what that acts as, after remaps */
    const char *prompt;
};

enum device_news {
    DEVICE_ADDED,
    DEVICE_REPORTED,
    DEVICE_REMOVED,
    DEVICE_OVERHEARD, /* a report of a game's window, whose device the session does not have */
};

/* None of these may call back into the session. A tree stays valid until the next event. */
struct observer {
    /* Called at the end of a step, while the tree still says what the step has changed. */
    void (*changes)(void *data, nanoseconds time, int player, const struct path_tree *tree);
    void (*event)(void *data, nanoseconds time, const char *name, const struct event_field *fields);
    /* Called for every device that the session hears, whether or not a player has it. */
    void (*device)(void *data, nanoseconds time, const struct device *device,
                   enum device_news news);
    /* Called whenever a device has come, or may have changed hands. */
    void (*placed)(void *data, nanoseconds time, const struct placement *placement);
    /* Called when a capture ends. The result is NULL if it was cancelled or its time ran out. */
    void (*captured)(void *data, int player, const struct capture_result *result);
    void *data;
};
