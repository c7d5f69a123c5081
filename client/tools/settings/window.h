/* The window: its bar of pages, the page, and what keys and pads do there. */
#pragma once

#include <gtk/gtk.h>

#include "data.h"

/* Returns -1 for a name that is no page's. */
int window_find_page(const char *name);

GtkWindow *window_create(int page);

/* The model's two callbacks. */
void window_follow_model(void);
void window_hear(const json_t *line);
