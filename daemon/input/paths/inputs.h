/* The device classes and their inputs: every path that can exist under /dev. */
#pragma once

#include "failure.h"
#include "name_limits.h"
#include "name_map.h"
#include "value.h"

enum input_flag {
    INPUT_STICK = 1 << 0,    /* has a round dead zone unless the bindings say otherwise */
    INPUT_UNSIGNED = 1 << 1, /* an axis from 0 to 1 */
    INPUT_PASSIVE = 1 << 2,  /* changes without the user meaning anything by it */
    INPUT_POSITION = 1 << 3, /* a place: of two devices, the one that moved last wins */
    INPUT_HAT = 1 << 4,      /* one of HAT_DIRECTIONS neighbours, of which one is on at most */
    INPUT_NOTCHED = 1 << 5,  /* a delta whose unit is a deliberate step */
    INPUT_NAMED = 1 << 6,    /* one of NAMED_INPUTS neighbours, to which each device gives names */
    INPUT_MESSAGE = 1 << 7,  /* a text that lasts one step, as a delta does */
    INPUT_IDENTITY = 1 << 8, /* a text that says who is there, and can bring a profile */
    INPUT_LEVER = 1 << 9,    /* a button that stays where it is put, and is never swallowed */
    INPUT_SPARE = 1 << 10,   /* a control without a name, which only a device that lists it has */
};

enum {
    HAT_DIRECTIONS = 8,
    NAMED_INPUTS = 64,
    GUID_LENGTH = 32,
    INPUT_NONE = UINT16_MAX,
};

struct input {
    char *name; /* relative to the class, or to the GUID where the class has them */
    enum value_type type;
    unsigned flags;
    /* The index of a pair, whose x and y follow it; or of the first direction of a hat. */
    uint16_t family;
};

/* Devices that one person uses together, and that are assigned together. */
enum device_group {
    GROUP_NONE, /* a pad or a joystick: it stands for a player by itself */
    GROUP_DESK,
    GROUP_XR,
    GROUP_ROOM,   /* in nobody's hands: it takes no slot, and is never the active device */
    GROUP_ADD_ON, /* of no class: pedals, say, which go to the player of a wheel */
    GROUP_PART,   /* of no class: a device that goes wherever the one goes that it is a part of */
};

struct device_class {
    const char *name;
    enum device_group group;
    bool has_guid;             /* its paths have the device's GUID before the input */
    const char *leading_input; /* see struct class_row */
    const char *layout;        /* likewise */
    struct input *inputs;
    size_t input_count;
    size_t input_capacity;
    struct name_map index;
    struct output *outputs; /* those that a game can set */
    size_t output_count;
    struct name_map output_index;
};

/* One path under /dev. */
struct input_address {
    const struct device_class *device_class;
    char unit[MAX_NAME + 1]; /* a GUID, a device's name, or what a named input is called */
    uint16_t index;
};

static inline const struct input *input_at(const struct input_address *address)
{
    return &address->device_class->inputs[address->index];
}

/* Whether the input is a pair, or the x or y of one. */
static inline bool input_in_pair(const struct input *input)
{
    return input->family != INPUT_NONE && !(input->flags & INPUT_HAT);
}

/* Whether its value belongs to one report, and so is no state to keep or to merge. */
static inline bool input_is_fleeting(const struct input *input)
{
    return value_is_delta(input->type) || (input->flags & INPUT_MESSAGE);
}

/* Whether the same hands work both. */
static inline bool device_classes_go_together(const struct device_class *a,
                                              const struct device_class *b)
{
    return a->group == b->group && (a->group == GROUP_DESK || a->group == GROUP_XR);
}

/* Returns NULL past the last class. */
const struct device_class *device_class_at(size_t index);

/* Returns NULL for an unknown name. The failure may be NULL, here and below. */
const struct device_class *device_class_find(const char *name, struct failure *failure);

/* Returns INPUT_NONE for an unknown name, which needs no terminator. */
uint16_t input_find(const struct device_class *device_class, const char *name, size_t length,
                    struct failure *failure);

/*
 * For a name such as "command/jump", returns the first of the inputs that could be called so, and
 * where the chosen part of the name starts. Else INPUT_NONE.
 */
uint16_t input_find_named(const struct device_class *device_class, const char *name, size_t length,
                          size_t *out_start);

/* Reads what follows "/dev/CLASS/input/". */
bool input_parse(const struct device_class *device_class, const char *name,
                 struct input_address *out_address, struct failure *failure);

/* Reads a whole path. */
bool input_parse_path(const char *path, struct input_address *out_address, struct failure *failure);
bool input_find_path(const char *path, struct input_address *out_address);

void input_format_path(const struct input_address *address, char out_path[MAX_PATH_LENGTH]);

/* Whether the text is GUID_LENGTH hexadecimal digits in lower case. */
bool is_guid(const char *text);

/* Returns how much of the text could be a GUID or a device's name. */
size_t unit_length(const char *text);
