/*
 * Which axes and buttons of a model of device are which inputs: the user's word, then ours. A wheel
 * can hurt, so any doubt about the user's word means less force.
 */
#pragma once

#include "model_section.h"

#define DESCRIPTION_FILE "devices.ini"

/* All zeros is an empty list. */
struct descriptions {
    struct model_section *sections; /* the user's come first */
    size_t count;
    size_t capacity;
    size_t users_count;
    bool has_general_fault; /* a mistake that may concern any wheel */
};

/* Reads the user's file and the stock ones. Bad lines are left out, and go to the problems. */
void descriptions_load(struct descriptions *descriptions, const struct ini_file *file,
                       struct problems *problems);
void descriptions_finish(struct descriptions *descriptions);

/* Goes through those that match the class, name and USB ids, from NULL to NULL. */
const struct device_description *descriptions_next(const struct descriptions *descriptions,
                                                   const struct device_info *info,
                                                   const struct device_description *previous);

/* Works out the layout and the force of a device that has taken one of those. */
void descriptions_adjust(const struct descriptions *descriptions, const struct device_info *info,
                         const struct device_description *description,
                         struct description_adjustment *out_adjustment);
