/* The screen of `interactctl watch`: the latest value of each path that has changed. */
#pragma once

#include <jansson.h>

struct live_view;

/* Takes over the terminal, until it is destroyed. */
struct live_view *live_view_create(void);
void live_view_destroy(struct live_view *view);

/* Takes a change or an event. */
void live_view_add(struct live_view *view, const json_t *line);

void live_view_draw(struct live_view *view);
