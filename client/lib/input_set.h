/*
 * A small set of named inputs or outputs of the client's own devices, such as the buttons that are
 * held or the motors that run.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct input_member {
    struct input_member *next;
    uint64_t number; /* whatever the set's owner wants to note */
    double position; /* likewise */
    size_t room;     /* for the two texts */
    const char *name;
    char device[]; /* the name is stored behind it */
};

/* All zeros is an empty set. */
struct input_set {
    struct input_member *first; /* the oldest */
    struct input_member *spare; /* those that were removed, so that a press allocates nothing */
};

/* A member that is there already stays as it is. Returns NULL if the set or the memory is full. */
struct input_member *input_set_add(struct input_set *set, const char *device, const char *name,
                                   uint64_t number);

/* A NULL name stands for every member of the device. */
void input_set_remove(struct input_set *set, const char *device, const char *name);

void input_set_clear(struct input_set *set);
