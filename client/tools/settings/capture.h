/* Asks the user for an input: by pressing it, or from a list. */
#pragma once

#include <gtk/gtk.h>

#include "data.h"

/*
 * The request has a "title", the action's "type", a "scope", and perhaps a "class" and "remaps" as
 * binding.capture takes them. The callback gets "class" and "inputs", unless the user gives up.
 */
void capture_input(const json_t *request, struct callback on_input);
void choose_input(const json_t *request, struct callback on_input);

/* Call when the window loses focus. */
void capture_cancel(void);

/* Whether a capture is listening to that class, whose inputs must then work nothing else. */
bool capture_takes(const char *class_name);

/* Passes on the window's own input, which is all there is under Wayland. Takes GDK's key code. */
void capture_forward_key(unsigned keycode, bool down);
void capture_forward_mouse(const char *input, const json_t *value);
