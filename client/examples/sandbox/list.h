/* A panel with a list that a stick or a drag scrolls. A click writes that row on the sign. */
#pragma once

#include "canvas.h"
#include "room.h"

struct list {
    float scrolled;   /* metres */
    float dragged[2]; /* by each hand, as of the last frame */
    int hovered;      /* a row, or -1 */
    int chosen;       /* likewise */
};

void list_init(struct list *list, interact_client *input);

/* Ignores an event that is not about the list. */
void list_handle_event(struct list *list, struct room *room, const interact_event *event);

void list_update(struct list *list, interact_client *input, float dt);
void list_draw(const struct list *list, struct canvas *canvas);
