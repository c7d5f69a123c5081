/* One device: who it is, what its inputs read, and the report that is being put together. */
#pragma once

#include "backend.h"
#include "nanoseconds.h"
#include "outputs.h"

/* Hands an output to whoever supplies the device. A NULL value gives a light back. */
typedef void output_function(const struct device *device, const char *output, enum value_type type,
                             const union value *value, nanoseconds now);

/* What a backend's devices have in common. */
struct device_source {
    const char *name;
    int rank;                 /* in the user's order of dominance; the lowest wins */
    uint32_t partial_classes; /* a bit for each class index: see set_partial in backend.h */
};

struct input_state {
    union value value; /* unused for a pair, whose x and y hold it; a text is the device's own */
    char *name;        /* of a named input, as in "command/jump" */
    float anchor;      /* where a raw axis was first seen, or was last moved to on purpose */
    bool present;
    bool known;   /* it has been reported; until then a pedal's 0 says nothing of its travel */
    bool changed; /* in this report */
};

struct output_state {
    const struct output *output;
    bool claimed; /* by a player, while the service works out what to send */
    bool was_claimed;
    union value wanted;
    union value sent;
};

/* Texts are empty, never NULL, where nothing is known. */
struct device {
    char *id;
    const struct device_class *device_class;
    char *name;
    char *guid;
    char *other_guid;
    char *layout;
    char *serial;
    char *port;
    char *node;
    char *notice; /* what the user should know about it; may be empty */
    uint16_t vendor;
    uint16_t product;
    bool aggregate;
    bool is_minor; /* see struct device_info, as for the next */
    enum device_origin origin;
    char *only_of_model;     /* the start of its id, while it has no serial number and no double */
    enum device_group group; /* its class's, unless its inputs say otherwise */
    struct device *twin;     /* among its parts: see twins.h */
    bool left_behind;        /* it was a twin, and is not heard */
    struct device *whole;    /* of which it is a part, as a gyro is of a pad; else NULL */
    void *stage_data; /* NULL unless the stage completes its reports; it is freed with the device */

    const struct device_source *source; /* NULL for a client's device */
    bool dominated;                     /* another backend's device is heard in its place */

    const void *owner; /* the client that supplies it */
    bool shared;
    bool fallback;
    bool wayland;      /* it is a window's, whose input no X server sees */
    int wanted_player; /* 0 leaves it to the session */

    output_function *send_output; /* NULL if it has no outputs */
    void *handle;                 /* the supplier's own */
    struct output_state *outputs; /* those that it has for games to set */
    size_t output_count;
    size_t output_capacity;
    union value motors[2]; /* its two pairs of them, as they were last sent */
    int shown_player;      /* on its lights */
    bool lacks_motors;
    bool is_driven; /* a player has one of its outputs */

    bool exclusive;
    void (*set_exclusive)(void *handle, bool exclusive); /* NULL if it cannot be */

    struct input_state *inputs; /* by index in the class */
    uint16_t *changes;
    size_t change_count;
    nanoseconds time;    /* of the report */
    bool pressed;        /* this report pushes a button or a trigger down */
    bool purposeful;     /* this report is more than drift or noise */
    bool interrupted;    /* this report is not the user's doing */
    bool new_identity;   /* this report changes who is there */
    uint16_t used_input; /* the one that last made a report purposeful */
    double travel[2];
    nanoseconds travel_time;
};

/* As the protocol has them, ended by NULL. */
extern const char *const origin_names[];

/* Whether a player works it, as against chat or a lamp. */
static inline bool device_is_personal(const struct device *device)
{
    return device->device_class->group != GROUP_ROOM;
}

/* Whether having it makes a player present. Pedals without their wheel do not. */
static inline bool device_holds_slot(const struct device *device)
{
    return device_is_personal(device) &&
           (device->whole ? device->whole : device)->group != GROUP_ADD_ON;
}

static inline enum device_group device_group_of(const struct device *device)
{
    return device->whole ? GROUP_PART : device->group;
}

/* Whether the two have an input in common. */
bool devices_overlap(const struct device *a, const struct device *b);

/* Returns NULL for an unknown class, input or output, or a GUID that is none. */
struct device *device_create(const char *id, const struct device_info *info,
                             struct failure *failure);
void device_destroy(struct device *device);

/* Before it is added to the service. Does nothing if it has that one. */
void device_add_output(struct device *device, const struct output *output);

/* Returns INPUT_NONE unless the device has that input. The failure may be NULL. */
uint16_t device_find_input(const struct device *device, const char *name, size_t length,
                           struct failure *failure);

const char *device_input_name(const struct device *device, uint16_t index);

/* Returns the text that says who is there, such as a card's id, or "". */
const char *device_identity(const struct device *device);

/* Whether a client's value lies in the input's range, give or take rounding, or is a plain text. */
bool device_check_value(const struct device *device, uint16_t index, const union value *value,
                        struct failure *failure);

/* Puts a value into the report. Axes are clamped, deltas add up, and texts are copied. */
void device_set(struct device *device, uint16_t index, const union value *value, nanoseconds now);

union value device_get(const struct device *device, uint16_t index);

void device_end_report(struct device *device);
