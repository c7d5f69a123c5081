/*
 * A button of an AntiMicroX profile, with the inputs that work it. AntiMicroX calls each direction
 * of a stick a button too.
 */
#pragma once

#include "antimicrox_profile.h"

#define FULL_PUSH 32767.0 /* of an axis, in the file's numbers */

enum {
    MAX_BUTTON_INPUTS = 3,
};

struct button {
    struct profile *profile;
    struct node *node;
    int set;
    struct press presses[MAX_BUTTON_INPUTS]; /* each of them works it */
    size_t press_count;
    double dead_zone; /* these two are for an axis */
    double outer_zone;
};

/* Returns an element's index, from 1; or 0 if it has none up to `highest`. */
int element_take_index(struct node *node, int highest);

/* Makes the notes that follow be about this button. The detail may be empty. */
void button_move_notes(const struct button *button, const char *words, const char *detail);

void button_add_press(struct button *button, const char *modifier, const char *input,
                      double threshold);

/* Reads the dead zone and the outer zone of its element. */
void button_read_zones(struct button *button, double usual_dead_zone);

/* Translates nothing of it, and makes a note of that if it has any binding. */
void button_list_as(const struct button *button, enum import_note_kind kind, const char *cause);
