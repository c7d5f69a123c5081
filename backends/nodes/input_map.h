/*
 * Fits a device's description, which says what its axes and buttons mean, to the controls that one
 * event node really has, and reads the described inputs from that node.
 */
#pragma once

#include "control_numbers.h"
#include "node_set.h"

enum {
    MAX_MAPPED_INPUTS = 192 /* more than a class with descriptions has */
};

struct input_map {
    const struct node_reader *reader;
    struct control_numbers numbers;
    struct description_adjustment adjustment;
    struct described_input inputs[MAX_MAPPED_INPUTS]; /* with the kernel's codes */
    size_t count;
};

/* True if a description of the class may fit the node, which need not be open. */
bool input_map_is_described(struct backend_host *host, const char *class_name,
                            const struct input_node *node);

/* Takes the first description that fits. Returns false if none does, or it has no inputs. */
bool input_map_init(struct input_map *map, const struct node_reader *reader,
                    const char *class_name);

/* Adds an input, unless the node lacks its source or the map has either already. */
void input_map_offer(struct input_map *map, struct described_input input);

/* Returns NULL if the map has no such input. */
const struct described_input *input_map_find(const struct input_map *map, const char *name);

/* Adds a device with the map's inputs, and those of the info. */
struct device *input_map_add_device(const struct input_map *map, struct device_info info);

/* False for an input on an axis that the device has yet to report. */
bool input_map_knows(const struct input_map *map, const struct described_input *input);

/* Returns what an input reads as of the last event that was handled, or 0 if that is not known. */
double input_map_read(const struct input_map *map, const struct described_input *input);

/* Says that the user may not read the node, if it has a description of the class. */
void input_map_tell_of_denial(struct backend_host *host, const char *class_name,
                              const struct input_node *node);
