/* Keeps account of what becomes of each part of a file, and words the notes about it. */
#pragma once

#include "import.h"
#include "name_map.h"
#include "node.h"

/* Set the import and leave the rest zero. */
struct notes {
    struct import *import;
    struct name_map by_text; /* notes that read the same become one */
    char place[200];         /* the control that is being translated, as a player calls it */
    int line;
};

/* What a player calls a setting that has no equivalent. A list ends with an empty row. */
struct setting_words {
    const char *name;
    const char *words;
    const char *idle; /* the value at which it does nothing; may be NULL */
};

void notes_finish(struct notes *notes);

/* Later notes start with this place. */
void notes_move(struct notes *notes, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The note stands for the node, which may be NULL, and for all below it. */
void notes_add(struct notes *notes, enum import_note_kind kind, struct node *node,
               const char *format, ...) __attribute__((format(printf, 4, 5)));

/* Marks a binding as one that has carried over. */
void notes_carry(struct notes *notes, struct node *binding);

/* Lists whatever is still unread. */
void notes_sweep(struct notes *notes, struct node *root, const struct setting_words *words);
