/* Scrolls a box up and down, and keeps it as narrow as is easy to read. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* With `snug` it is just that wide, and as high as the box while there is room. */
GtkWidget *scroller_create(GtkWidget *box, int width, bool snug);

/* Returns the one that the widget is in, or NULL. */
GtkWidget *scroller_of(GtkWidget *widget);

/* Brings a widget into sight, with a little of what is around it. */
void scroller_reveal(GtkWidget *widget);

/* Moves by a part of its height. */
void scroller_move(GtkWidget *scroller, double down);
void scroller_rewind(GtkWidget *scroller);
