/* Printing, for people and for programs. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "checked.h"

/* Prints a line on standard error, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Both return a text for the caller to free. The second quotes one for a shell. */
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *shell_word(const char *text);

/* Replaces control characters, in place, so that a name from outside cannot drive the terminal. */
char *make_printable(char *text);

/* Prints a line that holds text from outside. */
void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a command whose silence means success. */
void print_nothing(const json_t *result);

/* These print a result's "problems" or "warnings" on standard error, and say if there were any. */
bool print_problems(const json_t *result);
bool print_warnings(const json_t *result);

/* Prints one line of JSON. */
void print_json(FILE *stream, const json_t *json);

/* Returns a value as people read it, for the caller to free. */
char *format_value(const json_t *value);

/* Returns what a change, an event or a result says, without its time. As above. */
char *format_happening(const json_t *line);

/* Prints a change, an event or a result as a line of its own. */
void print_happening(const json_t *line, bool as_json);
