/*
 * One step of a change to the user's files, as a file of the folder "history" holds it. Its first
 * line is one of these, and the rest is the text before the step and then the text after it:
 *
 *     edited LENGTH NAME    LENGTH is that of the text before, in bytes
 *     created NAME
 *     moved FROM TO
 */
#pragma once

#include "name_limits.h"

enum step_kind {
    STEP_EDITED,
    STEP_CREATED,
    STEP_MOVED,
};

/* Names are relative to the settings folder. */
struct history_record {
    enum step_kind kind;
    char name[MAX_PATH_LENGTH];
    char target[MAX_PATH_LENGTH]; /* of a move */
    const char *before;           /* it has no terminator */
    size_t before_length;
    const char *after;
};

/* Returns the text of its file, for the caller to free. */
char *history_record_format(const struct history_record *record);

/* The record borrows the text. Returns false if that is damaged, or leads out of the folder. */
bool history_record_parse(const char *text, struct history_record *out_record);
