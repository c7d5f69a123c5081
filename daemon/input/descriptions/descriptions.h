/*
 * A description says which axes and buttons of one model of wheel, pedals or light gun are which
 * inputs. Those in the user's devices.ini come before the stock ones. A wheel's motor can hurt, so
 * any doubt about what the user meant leads to less force.
 */
#pragma once

#include "model_section.h"

#define DESCRIPTION_FILE "devices.ini"

/* All zeros is an empty list. */
struct descriptions {
    struct model_section *sections; /* the user's come first */
    size_t count;
    size_t capacity;
    size_t users_count;     /* of the sections that are the user's */
    bool has_general_fault; /* a mistake that may concern any wheel */
};

/* Reads the user's file and the stock ones. Bad lines are left out, and go to the problems. */
void descriptions_load(struct descriptions *descriptions, const struct ini_file *file,
                       struct problems *problems);
void descriptions_finish(struct descriptions *descriptions);

/*
 * Goes through the descriptions that match the device's class, name and USB ids. Returns the first
 * for NULL, else the one after `previous`; NULL after the last.
 */
const struct device_description *descriptions_next(const struct descriptions *descriptions,
                                                   const struct device_info *info,
                                                   const struct device_description *previous);

/* Works out the layout and the force of a device that has taken one of those. */
void descriptions_adjust(const struct descriptions *descriptions, const struct device_info *info,
                         const struct device_description *description,
                         struct description_adjustment *out_adjustment);
