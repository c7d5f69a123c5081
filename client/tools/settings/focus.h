/* Moves the focus by where controls are on the screen, for arrow keys and pads alike. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Each of these stays among the controls inside `scope`. */
void focus_move(GtkWidget *scope, int right, int down);

/* Gives it to the control with the class "initial", else to the first. False if there is none. */
bool focus_first(GtkWidget *scope);

/* A place where the focus was, which outlasts the control that was there. */
struct focus_mark {
    char *key;
    graphene_point_t centre;
};

/*
 * Leaves the mark as it is while nothing inside the scope has focus; returns whether anything has.
 */
bool focus_mark(GtkWidget *scope, struct focus_mark *mark);

/* Goes to the nearest control. One whose key starts with "unique " is followed wherever it went. */
void focus_return(GtkWidget *scope, const struct focus_mark *mark);
