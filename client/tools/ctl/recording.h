/* Reads a recording: JSON Lines, each a call with its time. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Set the first two members and leave the rest zero. */
struct recording {
    FILE *file;
    const char *name;
    long line;
    bool failed;

    /* The line that was read last. */
    double time;
    json_t *method;     /* a string; NULL where only time passes */
    json_t *parameters; /* all else in the line */

    char *text;
    size_t capacity;
};

/* Returns false at the end, and after a bad line, which it tells the user of. */
bool recording_next(struct recording *recording);

/* Tells the user what is wrong with the current line, and returns false. */
bool recording_reject(struct recording *recording, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void recording_finish(struct recording *recording);
