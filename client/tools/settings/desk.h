/* Turns the window's keys into commands, or hands keys and mouse to a capture instead. */
#pragma once

#include <gtk/gtk.h>

void desk_start(GtkWindow *window);

/* Forgets what is held. */
void desk_rest(void);
