/*
 * Keeps the list of the machine's /dev/input/event* nodes as they come, go and become readable, and
 * has node_roles.h judge what each one is. udev announces them where it is in sight. /dev is
 * watched too, for sandboxes and for logind, which grants access without a message. A process has
 * one list.
 */
#pragma once

#include "input_node.h"

struct node_list_hooks {
    /* Takes every reader off a node that is leaving, or whose verdict no longer holds. */
    void (*release)(struct input_node *node);

    /* Says that something under /dev may have changed. It comes after any releases. */
    void (*changed)(void);
};

/* Finds the nodes, and calls no hook yet. Returns false, having logged why, if it cannot. */
bool node_list_init(struct backend_host *host, const struct node_list_hooks *hooks);

/* The nodes must have no readers left. */
void node_list_finish(void);

/* They are in the order of their coming. Skip those that are not ready. */
struct input_node *node_list_first(void);

struct udev *node_list_udev(void);
