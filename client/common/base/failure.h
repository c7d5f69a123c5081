/*
 * Why something could not be done: a code and a message, in the form that reaches the client. A
 * function that can fail takes a struct failure, fills it in, and returns false or NULL.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum failure_code {
    FAILURE_NONE,
    FAILURE_PROTOCOL,
    FAILURE_UNKNOWN_METHOD,
    FAILURE_INVALID,
    FAILURE_NO_SESSION,
    FAILURE_NOT_FOUND,
    FAILURE_EXISTS,
    FAILURE_LIMIT,
    FAILURE_SCRIPT,
    FAILURE_BINDINGS,
    FAILURE_FILE,
    FAILURE_FORBIDDEN,
};

/* The message means something only once the code is set. */
struct failure {
    enum failure_code code;
    char message[2048];
};

/* Returns false, for `return fail(...)`. */
bool fail(struct failure *failure, enum failure_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void failure_append(struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Appends one name to a list that reads "; choose from: a, b, c". The index counts from 0. */
void failure_append_choice(struct failure *failure, size_t index, const char *name);

/* Returns the protocol's word for the code. */
const char *failure_code_name(enum failure_code code);
