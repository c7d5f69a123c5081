/*
 * Reads what interactd.ini says about players and devices. Each [device NAME] section becomes a
 * rule, which can give the device that it matches a player, a profile and ranges for its axes.
 */
#pragma once

#include "device_rule.h"
#include "profile_names.h"

struct device_rules {
    struct ini_file *file;
    struct problems problems;
    struct device_rule *rules;
    size_t count;
    size_t capacity;
    struct name_map names;       /* from the name of a section to the index of its rule */
    char *profiles[MAX_PLAYERS]; /* NULL for a slot whose profile the file does not name */
};

/* Takes over the reference to the file. Bad lines are left out. */
struct device_rules *device_rules_create(struct ini_file *file);
void device_rules_destroy(struct device_rules *rules);

/* Fails for a line of [service] that this machine cannot follow. Jobs call it too. */
typedef bool service_line_check(void *data, const struct ini_line *line, struct failure *failure);

/*
 * Looks up what the file names: each profile gets the letter case of its folder, and what does not
 * exist goes to the rules' problems. The check may be NULL.
 */
void device_rules_resolve(struct device_rules *rules, const struct store *store,
                          service_line_check *check, void *data);

/*
 * Returns the first rule that matches best, else the one that follows the device from another port,
 * else NULL. The rules may be NULL, here and below.
 */
const struct device_rule *device_rules_find(const struct device_rules *rules,
                                            const struct device *device);

/* Returns the rule for who is there, such as the card in a reader, if that names a profile. */
const struct device_rule *device_rules_find_identity(const struct device_rules *rules,
                                                     const struct device *device);

/* The profile of a slot: the one that the file names, else "playerN". */
void device_rules_slot_profile(const struct device_rules *rules, int player,
                               char out_profile[MAX_NAME + 1]);
