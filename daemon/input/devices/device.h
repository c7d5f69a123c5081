/*
 * One input device, whether a backend or a client supplies it: what it is, and what its inputs read
 * now. Its supplier sets the inputs that have changed, and together those make one report, which
 * the service then passes on to the players.
 */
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

/* How a pad that a game forwards stands to the backends' devices: see pad_match.h. */
struct pad_match {
    struct device *device; /* the same hardware, as a backend has it; or NULL */
    bool is_certain;
    bool has_given_seat; /* that device has taken over a player who was using this pad */
    bool is_dormant;     /* it has no match, but is not heard until it proves to be in use */
};

/* Its texts are its own. Where nothing is known, they are empty and not NULL. */
struct device {
    /* What it is. Most of this is copied from struct device_info, which explains it. */
    char *id;
    char *masked_id; /* what sandboxed games get in place of an id with a serial number; or NULL */
    const struct device_class *device_class;
    enum device_group group; /* its class's, unless its inputs say otherwise */
    enum device_origin origin;
    enum mapping_source mapping;
    char *name;
    char *guid;
    char *other_guid;
    char *layout;
    char *serial;
    char *port;
    char *node;
    char *other_node; /* or whichever node a client names, which is only ever compared */
    char *notice;
    uint16_t vendor;
    uint16_t product;
    bool aggregate;
    bool is_minor;

    /* Who supplies it: a backend or a client. */
    const struct device_source *source; /* the backend; NULL for a client's device */
    const void *owner;                  /* the client; NULL for a backend's device */
    void *handle;                       /* the supplier's own, which it gets back with each call */
    void (*set_exclusive)(void *handle, bool exclusive); /* NULL if it cannot be grabbed */
    bool exclusive;                                      /* a grab has been asked for */
    bool is_grabbed; /* the grab is really held, so other programs do not hear it */

    /* What a client has asked for its device. */
    bool shared;       /* every session hears it, and not only the client's own */
    bool fallback;     /* it is ignored while a backend supplies its class */
    bool wayland;      /* it is a window's, and replaces the X server's device */
    int wanted_player; /* 0 leaves it to the session */

    /* How it stands to other devices. */
    bool dominated; /* another backend's device is heard in its place: see dominance.h */
    /* The start of its id, while it has no serial number and is alone of its model; else NULL. */
    char *only_of_model;
    struct device *twin;    /* among its parts: see twins.h */
    bool left_behind;       /* it was a twin, and is not heard */
    struct device *whole;   /* of which it is a part, as a gyro is of a pad; else NULL */
    struct device *battery; /* among its parts: see battery.h */
    struct pad_match match;

    /* Its outputs: motors, lights and forces. */
    output_function *send_output; /* NULL if it has no outputs */
    struct output_state *outputs; /* those that it has for games to set */
    size_t output_count;
    size_t output_capacity;
    union value motors[2]; /* its two pairs of them, as they were last sent */
    int shown_player;      /* the number that its lights show */
    bool lacks_motors;
    bool is_driven; /* a player has one of its outputs */

    /* Its inputs, and what it takes to tell a deliberate use from noise. */
    struct input_state *inputs; /* by index in the class */
    uint16_t used_input;        /* the one that last made a report purposeful */
    double stroke[2];           /* how far a mouse has moved without a pause, in counts */
    nanoseconds stroke_time;    /* when it last moved */
    nanoseconds pressed_at;     /* the time of the last report that was a press */
    struct drift *drift; /* what players have learnt of its gyro; NULL unless it is "spatial" */
    void *stage_data; /* NULL unless the stage completes its reports; it is freed with the device */

    /* The report that is being put together, until device_end_report(). */
    nanoseconds time;
    uint16_t *changes; /* the indexes of the inputs that it changes */
    size_t change_count;
    bool pressed;      /* it pushes a button or a trigger down */
    bool purposeful;   /* it is more than drift or noise */
    bool interrupted;  /* it is not the user's doing */
    bool new_identity; /* it changes who is there, as a new card does */
};

/* True for a backend's device, and for one that a client shares with the others. */
static inline bool device_reaches_everyone(const struct device *device)
{
    return device->source || device->shared;
}

/* Returns the id by which a client knows the device. */
static inline const char *device_id_for(const struct device *device, bool is_sandboxed)
{
    if (is_sandboxed && device->masked_id)
        return device->masked_id;
    return device->id;
}

/* Returns the name that a client gets. A sandbox gets the class for one with a serial number in it.
 */
const char *device_name_for(const struct device *device, bool is_sandboxed);

/* The protocol's word for each origin, ended by NULL. */
extern const char *const origin_names[];

/* Returns the device that this one is a part of, or else the device itself. */
static inline const struct device *device_whole_or_self(const struct device *device)
{
    if (device->whole)
        return device->whole;
    return device;
}

/* True if it is in a player's hands, which chat and a lamp are not. */
static inline bool device_is_personal(const struct device *device)
{
    return device->device_class->group != GROUP_ROOM;
}

/* Whether having it makes a player present. Pedals without their wheel do not. */
static inline bool device_holds_slot(const struct device *device)
{
    return device_is_personal(device) && device_whole_or_self(device)->group != GROUP_ADD_ON;
}

static inline enum device_group device_group_of(const struct device *device)
{
    if (device->whole)
        return GROUP_PART;
    return device->group;
}

/* Whether the two have an input in common. */
bool devices_overlap(const struct device *a, const struct device *b);

/* Returns NULL for an unknown class, input or output, or a GUID that is none. */
struct device *device_create(const char *id, const struct device_info *info,
                             struct failure *failure);
void device_destroy(struct device *device);

/* Call this before the device is added to the service. A repeated output is ignored. */
void device_add_output(struct device *device, const struct output *output);

/* Returns INPUT_NONE unless the device has that input. The failure may be NULL. */
uint16_t device_find_input(const struct device *device, const char *name, size_t length,
                           struct failure *failure);

/* Returns false for a button that the device lacks, too. */
bool device_is_down(const struct device *device, const char *input);

const char *device_input_name(const struct device *device, uint16_t index);

/* Returns the text that says who is there, such as a card's id, or "". */
const char *device_identity(const struct device *device);

/* Fails for a number outside the input's range, give or take rounding, or for an unsafe text. */
bool device_check_value(const struct device *device, uint16_t index, const union value *value,
                        struct failure *failure);

/*
 * Returns the time at which a report counts, from its supplier's stamp. A stamp that is missing, in
 * the future or absurdly old is of some other clock, and gives `now`.
 */
static inline nanoseconds device_report_time(nanoseconds stamp, nanoseconds now)
{
    if (stamp <= 0 || stamp > now || now - stamp > 60 * SECOND)
        return now;
    return stamp;
}

/* Puts a value into the report. Axes are clamped, deltas add up, and texts are copied. */
void device_set(struct device *device, uint16_t index, const union value *value, nanoseconds now);

union value device_get(const struct device *device, uint16_t index);

/* Starts the next report. Deltas and messages go back to rest. */
void device_end_report(struct device *device);
