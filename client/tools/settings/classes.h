/*
 * What the service says about each class of device. The app has no list of classes, so it shows a
 * new one without any change here.
 */
#pragma once

#include <stdbool.h>

/* The app knows only these three by name, because the user works the app itself with them. */
#define CLASS_GAMEPAD "gamepad"
#define CLASS_KEYBOARD "keyboard"
#define CLASS_MOUSE "mouse"

/* Returns what people call the class. It also takes a name that the service does not know. */
const char *class_title(const char *class_name);

/* Returns the kind of picture that suits the class, or "". */
const char *class_picture(const char *class_name);

/* Reads a flag of class.list, such as "window" or "by_guid". The manual describes them. */
bool class_has(const char *class_name, const char *flag);
