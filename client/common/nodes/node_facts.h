/*
 * What the kernel and udev say about one /dev/input/event* node. Reading this needs no right to
 * open the node.
 */
#pragma once

#include <libudev.h>
#include <limits.h>
#include <linux/input.h>
#include <stdbool.h>

enum {
    NODE_PATH_SIZE = 32,
    CODE_WORD_BITS = sizeof(long) * CHAR_BIT,
};

/* A set of event codes of one type, as the kernel lays it out. */
struct code_set {
    unsigned long words[KEY_CNT / CODE_WORD_BITS];
};

/* The properties ID_INPUT_KEY, ID_INPUT_MOUSE and so on. */
enum udev_tag {
    TAG_KEY = 1 << 0,
    TAG_MOUSE = 1 << 1,
    TAG_JOYSTICK = 1 << 2,
    TAG_TOUCHPAD = 1 << 3,
    TAG_TOUCHSCREEN = 1 << 4,
    TAG_TABLET = 1 << 5,
    TAG_TABLET_PAD = 1 << 6,
    TAG_ACCELEROMETER = 1 << 7,
    TAG_NO_JOYSTICK = 1 << 8, /* a rule or udev's database has set ID_INPUT_JOYSTICK to 0 */
};

/* What tells identical devices apart. Either may be empty. */
struct hardware_identity {
    char serial[128];
    char port[128];
};

struct node_facts {
    char path[NODE_PATH_SIZE];
    char name[256];
    struct input_id id;
    struct hardware_identity identity;
    char hidraw[NODE_PATH_SIZE]; /* the node for the same HID device; empty if it has none */
    bool is_hid;
    bool is_virtual;   /* a program has made it, and it claims no USB port or serial number */
    bool is_processed; /* udev has given it its tags; never true where udev is out of sight */
    unsigned tags;
    struct code_set keys;
    struct code_set absolute_axes;
    struct code_set relative_axes;
    struct code_set properties;
};

static inline bool code_set_has(const struct code_set *set, unsigned code)
{
    return set->words[code / CODE_WORD_BITS] >> code % CODE_WORD_BITS & 1;
}

static inline void code_set_add(struct code_set *set, unsigned code)
{
    set->words[code / CODE_WORD_BITS] |= 1UL << code % CODE_WORD_BITS;
}

/* Counts the codes from `first` to `last`, both included. */
unsigned code_set_count(const struct code_set *set, unsigned first, unsigned last);

/* Returns false if the node is gone, or if there is no /sys and the node cannot be opened. */
bool node_facts_read(struct udev *udev, const char *path, struct node_facts *out_facts);

/* Returns udev's device for a node such as /dev/hidraw3, or NULL. The caller unrefs it. */
struct udev_device *node_find_in_udev(struct udev *udev, const char *path);

/* Reads the identity of a hidraw node, which equals that of its event nodes. */
struct hardware_identity hidraw_identify(struct udev *udev, const char *path);

/* True if the two nodes belong to one piece of hardware, as a pad and its motion sensor do. */
bool nodes_share_hardware(const struct node_facts *a, const struct node_facts *b);
