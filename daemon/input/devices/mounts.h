/*
 * A mount connects one device to one player's path tree, so that its inputs show under /dev.
 * Several devices of a class are mounted on the same paths, and the strongest value wins: with two
 * pads, a button is down if it is down on either.
 */
#pragma once

#include "device_rule.h"
#include "gyro.h"
#include "path_tree.h"
#include "touch.h"

enum {
    /* A view is one set of paths. A joystick has one for each GUID, and one for the user's name. */
    MOUNT_VIEWS = 3,
};

struct mount {
    const struct device *device;
    const struct device_rule *rule; /* NULL if the user has none for it */
    path_id *paths[MOUNT_VIEWS];    /* by input index; PATH_NONE for what the device lacks */
    size_t view_count;
    bool has_other_guid; /* its first view is for the device's other GUID */
    bool is_muted;       /* the device keeps its place, but reads at rest */
    bool *swallowed;     /* buttons that read as up until they are let go */
    struct gyro gyro;    /* of a pad's motion sensor */
    struct touch touch;  /* of a pad's touchpad */
};

/* Set the tree and leave the rest zero. */
struct mounts {
    struct path_tree *tree;
    bool resting;
    struct mount *list; /* the device last used on purpose comes first */
    size_t count;
    size_t personal_count; /* of devices in the player's hands, which come before the others */
    size_t capacity;
};

/* With `swallow`, the buttons that are already down do not reach the tree. */
void mounts_add(struct mounts *mounts, const struct device *device, const struct device_rule *rule,
                bool swallow, bool is_muted);
void mounts_remove(struct mounts *mounts, const struct device *device);

/* Writes what the device's current report changes. */
void mounts_report(struct mounts *mounts, const struct device *device);

/* While resting, every input reads at rest. Buttons that are down when it ends are swallowed. */
void mounts_set_resting(struct mounts *mounts, bool resting);

/* As mounts_set_resting(), for one device. */
void mounts_set_muted(struct mounts *mounts, struct mount *mount, bool is_muted);

/* Writes what the devices hold anew, after remaps have moved where that goes. */
void mounts_refresh(struct mounts *mounts);

/* The device must be mounted. */
struct mount *mounts_find(const struct mounts *mounts, const struct device *device);

/* Returns the address by which the user knows one of its inputs. */
struct input_address mount_address(const struct mount *mount, uint16_t index);

/* Returns the device of that class which was last used, or NULL. */
const struct device *mounts_find_class(const struct mounts *mounts,
                                       const struct device_class *device_class);

/* Returns the device whose twin repeats one of its controls on that path, or NULL. */
const struct device *mounts_find_repeated(const struct mounts *mounts, path_id path);

/* The devices may be gone by now. */
void mounts_finish(struct mounts *mounts);
