/*
 * Prints results and errors, as text for people or as JSON for programs. Control characters from
 * outside never reach the terminal.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>

#include "checked.h"
#include "text.h"

/* Prints a line on standard error. Returns false, for `return complain(...)`. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Quotes a text for a shell. The caller frees the result. */
char *shell_word(const char *text);

static inline int exit_status(bool succeeded)
{
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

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
