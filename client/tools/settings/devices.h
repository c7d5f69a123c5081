/* Looks up devices and their inputs in the model, and describes them in words. */
#pragma once

#include "model.h"

/* These return an item of the model's "devices", or NULL. */
const json_t *device_by_id(const char *id);
const json_t *device_of_class(const char *class_name); /* the chosen player's if there is one */

const char *device_name(const json_t *device);
/* Player 0 stands for no player. */
bool device_is_of(const json_t *device, int player);

/* Whether it has an input of that type, or of any for NULL, that a person moves on purpose. */
bool device_can_be_worked(const json_t *device, const char *type);

/* Returns a line of the device's section, or NULL. */
const char *device_setting(const json_t *device, const char *key);

/* Returns four, or more if later players have a device or a profile. */
int shown_player_count(void);

/* How many numbers a value of the type has: 1 or 2, or 0 for any that a capture cannot hear. */
int type_width(const char *type);

/* Whether an item of input.list is the x or y of a pair. */
bool input_is_in_pair(const json_t *inputs, const char *name);

/*
 * These take one input as a file spells it, which starts with its own class if none is given. The
 * first returns its item of input.list, or NULL. With the second, "leftctrl" becomes "Left Ctrl".
 */
const json_t *find_input(const char *class_name, const char *text);
const char *describe_input(const char *class_name, const char *text);

/* The same as a picture for interact_icon_draw(), or "". */
const char *input_picture(const char *class_name, const char *text);

/*
 * Returns the inputs of a class that fit an action's type, or every one for NULL, as choices whose
 * values have "inputs" and "type".
 */
json_t *input_choices(const char *class_name, const char *type);
