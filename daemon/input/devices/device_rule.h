/*
 * A rule is what the user has said about one device, in a [device NAME] section of interactd.ini:
 * its name, the players that it is pinned to, its profile and its calibration.
 */
#pragma once

#include "device.h"
#include "ini_file.h"

/* Two positions are a pedal's travel, which reads 0 to 1. Three are a stick's: -1, 0 and 1. */
struct axis_range {
    char *input;
    double positions[3];
    size_t count;
};

struct device_rule {
    char *name;
    const char *path_name; /* its own, or that of the section which it is like */
    int line;              /* of its header */
    const char *match;
    const struct ini_line *like;
    char *profile; /* NULL if whoever gets the device keeps theirs */
    bool says_profile;
    bool says_player;
    bool pinned;
    /* A bit for each, from player 1 up. A device that is pinned to none is ignored. */
    uint64_t players;
    struct axis_range *ranges;
    size_t range_count;
    size_t range_capacity;
};

/* How well a section's `match` fits a device or its twin. Later ones fit better. */
enum device_match {
    MATCH_NONE,
    MATCH_MODEL,  /* by its name, GUID or USB ids, which identical devices share */
    MATCH_SERIAL, /* which cheap ones share too */
    MATCH_DEVICE, /* by its id or its port */
};

/* The text is that of a `match` line, and may be NULL. */
enum device_match device_match(const char *text, const struct device *device);

/* True if the device is the only one of its model, and the rule has its id from another port. */
bool device_rule_follows(const struct device_rule *rule, const struct device *device);

/* True if a device has the same paths and values under both rules. False if either is NULL. */
bool device_rules_read_alike(const struct device_rule *a, const struct device_rule *b);

/* Reads an input with the rule's calibration. The rule may be NULL. */
union value device_rule_read(const struct device_rule *rule, const struct device *device,
                             uint16_t index);
