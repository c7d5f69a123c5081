/* Merges one player's devices into the /dev part of its tree. */
#pragma once

#include "device.h"
#include "path_tree.h"

struct mount {
    const struct device *device;
    path_id *paths;  /* by input index; PATH_NONE for what the device lacks */
    bool *swallowed; /* buttons that read as up until they are let go */
};

/* Set the tree and leave the rest zero. */
struct mounts {
    struct path_tree *tree;
    bool resting;
    struct mount *list; /* the device last used on purpose comes first */
    size_t count;
    size_t capacity;
};

/* With `swallow`, the buttons that are already down do not reach the tree. */
void mounts_add(struct mounts *mounts, const struct device *device, bool swallow);
void mounts_remove(struct mounts *mounts, const struct device *device);

/* Writes what the device's current report changes. */
void mounts_report(struct mounts *mounts, const struct device *device);

/* While resting, every input reads at rest. Buttons that are down when it ends are swallowed. */
void mounts_set_resting(struct mounts *mounts, bool resting);

/* Returns the device of that class which was last used, or NULL. */
const struct device *mounts_find_class(const struct mounts *mounts,
                                       const struct device_class *device_class);

void mounts_finish(struct mounts *mounts);
