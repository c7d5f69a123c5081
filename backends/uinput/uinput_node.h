/* One device on uinput: how it is made and removed, and the events on their way to it. */
#pragma once

#include <linux/uinput.h>

#include "backend.h"
#include "failure.h"
#include "node_facts.h"

enum {
    MAX_QUEUED_EVENTS = 128
};

struct uinput_axis {
    uint16_t code;
    int lowest, highest;
};

struct uinput_model {
    const char *name;
    const char *port; /* what follows VIRTUAL_PORT, by which the daemon knows not to read it */
    struct input_id id;
    struct code_set keys;
    struct code_set relative_axes;
    struct code_set lights;
    struct code_set effects;
    unsigned effect_count;
    const struct uinput_axis *axes;
    size_t axis_count;

    /* Called when the daemon goes on after a hang, for which the device was put to rest. */
    void (*on_release)(void *data);
    void *data;
};

struct uinput_node {
    struct backend_host *host;
    int fd;
    struct backend_guard *guard; /* NULL if there is none to be had */
    char path[NODE_PATH_SIZE];   /* under /dev/input */
    struct input_event queue[MAX_QUEUED_EVENTS];
    size_t queued_count;
    bool has_open_report;
    bool has_failed; /* a write has, which is logged once */
};

/* After a failure there is nothing to finish. */
bool uinput_node_init(struct uinput_node *node, struct backend_host *host,
                      const struct uinput_model *model, struct failure *failure);
void uinput_node_finish(struct uinput_node *node);

void uinput_node_queue(struct uinput_node *node, uint16_t type, uint16_t code, int value);

/* Does nothing if the report is empty. */
void uinput_node_end_report(struct uinput_node *node);

/* Ends the report, and writes all that is queued in one system call. */
void uinput_node_send(struct uinput_node *node);

/* True if /dev/uinput is there, and the user may open it. */
bool uinput_is_accessible(void);
