/*
 * The classes of device, such as keyboard and gamepad, each with all the inputs and outputs that a
 * device of that class can have. They are built from the tables as the program starts.
 */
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
    INPUT_DERIVED = 1 << 11, /* the daemon works it out from other inputs, and no device has it */
    INPUT_GYRO = 1 << 12,    /* the degrees by which a pad has turned */
    INPUT_FLICK = 1 << 13,   /* the degrees by which a flick stick turns */
    INPUT_CODED = 1 << 14,   /* one of the buttons that the kernel counts from BTN_MOUSE */
};

enum {
    HAT_DIRECTIONS = 8,
    NAMED_INPUTS = 64,
    GUID_LENGTH = 32,
    INPUT_NONE = UINT16_MAX,
};

/* Stands for the last segment of a named input, until a device has chosen that. */
#define ANY_INPUT_NAME "NAME"

struct input {
    char *name; /* relative to the class, or to the GUID where the class has them */
    enum value_type type;
    unsigned flags;
    /* The index of a pair, whose x and y follow it; or of the first direction of a hat. */
    uint16_t family;
    uint16_t code; /* the kernel's, of a key or of one of a mouse's usual buttons; else 0 */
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

/* How tools such as the settings app present a class. They get this from class.list. */
struct class_hints {
    const char *label;   /* NULL if it is the name with a capital letter */
    const char *picture; /* "keyboard", "mouse", "pad", "joystick" or "wheel"; NULL for none */
    bool common;         /* it is offered even while no device of the class is plugged in */
    bool window;         /* a window's own input can stand in for a device of the class */
    bool may_duplicate;  /* a device with only passive inputs repeats another, so tools hide it */
};

struct device_class {
    const char *name;
    enum device_group group;
    bool has_guid;             /* its paths have the device's GUID before the input */
    bool has_keys;             /* its inputs are the kernel's keys */
    const char *leading_input; /* see struct class_row */
    const char *layout;        /* see struct class_row */
    struct class_hints hints;
    struct input *inputs;
    size_t input_count;
    size_t input_capacity;
    struct name_map index;
    struct output *outputs; /* those that a game can set */
    size_t output_count;
    struct name_map output_index;
};

/* True if one person uses both at once, as with a keyboard and a mouse. */
static inline bool device_classes_go_together(const struct device_class *a,
                                              const struct device_class *b)
{
    return a->group == b->group && (a->group == GROUP_DESK || a->group == GROUP_XR);
}

/* Returns NULL past the last class. */
const struct device_class *device_class_at(size_t index);

/* Returns NULL for an unknown name. The failure may be NULL. */
const struct device_class *device_class_find(const char *name, struct failure *failure);
