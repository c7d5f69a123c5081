/*
 * The dialog that lies over the page. It is a part of the window, so that a pad works it as it does
 * the rest. There is one at a time: opening another closes it.
 */
#pragma once

#include "controls.h"

struct sheet {
    const char *title;
    bool wide;
    struct callback show;     /* adds its content to the view, whenever that is shown anew */
    struct callback on_close; /* however it ends */
};

/* `behind` is the overlay's child, which cannot be worked while there is a sheet. */
void sheet_start(GtkOverlay *overlay, GtkWidget *behind);

void sheet_open(struct sheet sheet);
void sheet_close(void);
void sheet_show(void);

/* Returns NULL while there is none. */
GtkWidget *sheet_widget(void);

/* Each of these adds a button that closes the sheet. */
void sheet_cancel_button(void);
void sheet_done_button(void);

/* Each choice has a "label" and a "value", which the callback gets, and may have a "detail". */
void sheet_choose(const char *title, const json_t *choices, const json_t *chosen,
                  struct callback on_choice);
void choices_add(json_t *choices, const char *label, const char *detail, const json_t *value);
