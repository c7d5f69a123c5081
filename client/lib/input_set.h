/*
 * A small set of named inputs or outputs of the client's own devices, such as the buttons that are
 * held or the motors that run.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct input_member {
    struct input_member *next;
    uint64_t number; /* whatever the set's owner wants to note */
    const char *name;
    char device[]; /* the name is stored behind it */
};

/* All zeros is an empty set. */
struct input_set {
    struct input_member *first; /* the oldest */
};

/* Does nothing if the member is there already, if the set is full, or without memory. */
void input_set_add(struct input_set *set, const char *device, const char *name, uint64_t number);

/* A NULL name stands for every member of the device. */
void input_set_remove(struct input_set *set, const char *device, const char *name);

void input_set_clear(struct input_set *set);
