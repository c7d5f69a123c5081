/*
 * One /dev/input/event* node. It is opened once, for all the backends that read it, and gives each
 * its events in order. After the kernel's queue has overflowed, they lead to the present state.
 */
#pragma once

#include <libevdev/libevdev.h>
#include <sys/types.h>

#include "effects.h"
#include "node_grab.h"
#include "node_roles.h"

struct node_reader;

/* What a backend makes of nodes. */
struct reader_kind {
    /* True if the node is worth opening. Only the reader's host, backend and node are set. */
    bool (*wants)(const struct node_reader *reader);

    /* Adds the node's devices, and returns the state for the calls below; NULL leaves it alone. */
    void *(*attach)(struct node_reader *reader);
    void (*handle)(void *state, const struct input_event *event);
    void (*detach)(void *state);

    /* Called once the node has started or stopped being read. May be NULL. */
    void (*listen)(void *state, bool listening);
};

/* One backend's use of one node. */
struct node_reader {
    struct node_reader *next;
    struct input_node *node;
    const struct reader_kind *kind;
    struct backend_host *host;
    void *backend; /* the backend's own */
    void *state;   /* NULL if the backend has looked at the node and left it alone */
    bool listens;
    bool is_mute; /* set by `attach` if it needs no events, and is there only to grab */
};

/* What the user may open. */
enum node_access {
    ACCESS_NODE = 1 << 0,
    ACCESS_HIDRAW = 1 << 1,
};

struct input_node {
    struct input_node *next;
    struct node_facts facts;
    struct node_verdict verdict;
    struct node_reader *readers; /* the latest first */
    int error;                   /* why it could not be opened, or 0 */

    /* What node_list.c keeps. */
    ino_t inode;
    bool is_announced; /* udev has said that it is there */
    bool is_ready;     /* it has a verdict, and backends may have it */
    unsigned waited_ticks;
    unsigned access;     /* all that the user has ever had */
    unsigned new_access; /* what has been added since the backends were last told of a change */
    void (*on_failure)(void);

    /* The rest holds while it is open. */
    struct libevdev *evdev;
    struct backend_host *host;
    struct backend_watch *watch;
    struct effects *effects; /* NULL until a game has listened, and for a node without any */
    bool has_tried_effects;
    uint64_t reported_axes;
    double last_event_time; /* in seconds, by the kernel's stamp; 0 before the first */
    bool listening;         /* it lags behind what is wanted while the effects are busy */
    struct node_grab grab;
    bool has_lost_events;
    bool is_gone;
};

/*
 * Opens the node if need be, and lets a copy of the reader attach. If the node cannot be opened, it
 * gets no reader, and its `error` says why.
 */
void input_node_add_reader(const struct node_reader *reader);

/* Closes the node after its last reader. */
void input_node_remove_reader(struct node_reader *reader);

/* Returns that backend's reader, or NULL. */
struct node_reader *input_node_find_reader(const struct input_node *node,
                                           const struct backend_host *host);

/* True if any backend has made a device of it. */
static inline bool input_node_is_read(const struct input_node *node)
{
    return node->evdev != NULL;
}

void node_reader_listen(struct node_reader *reader, bool listens);

/* True if the node has that type of force feedback, and the user may send it. */
bool input_node_can_play(const struct input_node *node, unsigned type);

bool input_node_is_writable(const struct input_node *node);

/* The kernel has 0 for an axis until the device reports it, and 0 may be a pedal's full travel. */
static inline bool input_node_knows_axis(const struct input_node *node, unsigned axis)
{
    return node->reported_axes >> axis & 1;
}

/* Returns where a value lies on an axis, from 0 to 1. */
double input_node_fraction(const struct input_node *node, unsigned axis, int value);

/* Adds a device with the node's identity, and its name unless the info has one. */
struct device *node_reader_add_device(const struct node_reader *reader, struct device_info info);

/* Ends the device's report if the event ends the kernel's. */
void node_reader_report(const struct node_reader *reader, struct device *device,
                        const struct input_event *event);
