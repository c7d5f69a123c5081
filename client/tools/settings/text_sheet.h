/* A sheet that asks for a short text, with keys on the screen for those who hold a pad. */
#pragma once

#include <gtk/gtk.h>

#include "data.h"

struct text_question {
    const char *title;
    const char *detail;
    const char *field;  /* what a screen reader calls the entry */
    const char *text;   /* that it starts with */
    const char *button; /* that gives the answer */
};

/* Adds keys to the view, which type at the end of the buffer. One set is shown at a time. */
void show_letter_keys(GtkEntryBuffer *target);

/* The callback gets the text, and closes the sheet once that has proved good. */
void text_sheet_open(struct text_question question, struct callback on_answer);
