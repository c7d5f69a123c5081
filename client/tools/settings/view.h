/*
 * Builds the widgets of the window, in the manner of an immediate-mode GUI.
 *
 * Pages say what they show, from the top, whenever anything has changed. Widgets whose keys were
 * there the last time are kept, so that focus, a drag and a screen reader's place all survive.
 *
 * Every text is shown as it is, without markup or mnemonics. A style is a list of classes of
 * style.css. These also set the layout: "grow", "centre", "end" and "middle"; "even" for a box; and
 * for a label "long", "wrap" and "short", which wraps it once at most.
 */
#pragma once

#include <gtk/gtk.h>

#include "data.h"

/* `show` runs soon after view_invalidate(), and a few dozen times a second at most. */
void view_start(void (*show)(void));
void view_invalidate(void);

/* What follows goes into a box, up to the matching view_end(). A NULL key stands for the style. */
void view_begin(GtkWidget *box);
GtkWidget *view_row(const char *key, const char *style);
GtkWidget *view_column(const char *key, const char *style);
void view_end(void);

/* Returns the next widget of the box: the one with that key, or else a new one. */
GtkWidget *view_place(const char *key, const char *style, GtkWidget *(*create)(void));

/* For "", it is only room, which a screen reader passes over. */
GtkWidget *view_label(const char *text, const char *style);

/* Takes the name of an icon of the theme. */
void view_icon(const char *icon, const char *style);

/* Sets what a screen reader calls the widget. */
void view_name(GtkWidget *widget, const char *name);

/* A title over a line of explanation, which may be NULL; together they fill a row's free room. */
void view_caption(const char *title, const char *detail);

/* The same above a part of a page, and in a row that is left open for controls. */
void view_heading(const char *title, const char *detail);
