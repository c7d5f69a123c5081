/*
 * Handles the window's keys and mouse. Keys become commands, except during a capture, which gets
 * both.
 */
#pragma once

#include <gtk/gtk.h>

void window_input_start(GtkWindow *window);

/* Forgets what is held. */
void window_input_release_all(void);
