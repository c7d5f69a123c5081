/*
 * Buttons, tabs, switches and sliders, for a page to add to the view. `name` is what a screen
 * reader says.
 */
#pragma once

#include "view.h"

/* A NULL name is the text. */
GtkWidget *control_button(const char *key, const char *text, const char *name, const char *style,
                          struct callback on_press);
GtkWidget *control_icon(const char *icon, const char *name, struct callback on_press);
GtkWidget *control_tab(const char *text, const char *style, bool selected,
                       struct callback on_press);

/* A button whose content follows, up to view_end(). */
GtkWidget *control_tile(const char *key, const char *name, const char *style,
                        struct callback on_press);

/* The callbacks of a switch and a slider get the value as the text of a line, such as "yes". */
void control_switch(const char *name, bool on, struct callback on_change);

struct scale {
    double lowest;
    double highest;
    double step;
    double factor;    /* from a value to the number that is shown */
    const char *unit; /* which follows that */
};

void control_slider(const char *name, const struct scale *scale, double value,
                    struct callback on_change);

/* While the model is behind the user, switches and sliders keep the values that the user gave. */
void controls_keep_values(bool keep);

/* What Delete or the pad's X does while the control, or one inside it, has focus. */
void control_set_clear(GtkWidget *control, struct callback on_clear);
bool control_can_clear(GtkWidget *control);

/* These do what a key or a pad asks for. The last returns false for what is no slider. */
void control_press(GtkWidget *control);
void control_clear(GtkWidget *control);
bool control_step(GtkWidget *control, int steps);
