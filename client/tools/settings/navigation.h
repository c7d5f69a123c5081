/* Carries out the commands of keys and pads, and sees to it that something always has focus. */
#pragma once

#include <gtk/gtk.h>

#include "pad.h"

/*
 * The bar and the page are in one box, in a window that is realised. `close_subpage` returns false
 * if there is none.
 */
void navigation_start(GtkWidget *bar, GtkWidget *page, void (*turn_page)(int step),
                      void (*open_page)(const char *name), bool (*close_subpage)(void));

void navigation_obey(enum command command);

/* Call when the view has been shown. Only after a frame is it known where its controls are. */
void navigation_await_frame(void);

/* Gives the focus to the first control of the page, once that has been shown anew. */
void navigation_enter_page(void);

/* Chooses a game, and turns to the Bindings page. */
void navigation_open_bindings(const char *app);

/* Drops the commands that wait, and gives the focus to the first control of the next page. */
void navigation_restart(void);
