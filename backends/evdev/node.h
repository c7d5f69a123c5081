/* One open /dev/input/event* node, which is a keyboard, a mouse or both. */
#pragma once

#include "hotplug.h"

struct node;

/* Returns NULL for a node that is neither, with errno 0, and for one that cannot be opened. */
struct node *node_open(struct backend_host *host, struct udev_device *device, bool listening);
void node_close(struct node *node);

void node_listen(struct node *node, bool listening);
