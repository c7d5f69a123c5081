/*
 * Collects the mistakes and warnings that come up while a user's files are read, so that one bad
 * line does not stop the reading and the user sees them all at once.
 */
#pragma once

#include <stddef.h>

#include "failure.h"

enum {
    MAX_LISTED_MESSAGES = 50,
};

/* The first few messages of one kind, each of them once. All zeros is an empty list. */
struct message_list {
    char **messages;
    size_t count;
    size_t capacity;
};

void message_list_add(struct message_list *list, const char *message);

/* Adds "FILE:LINE: cause", or only the cause if the text came from no file and so has no name. */
void message_list_add_line(struct message_list *list, const char *file, int line,
                           const char *cause);

void message_list_finish(struct message_list *list);

/* All zeros means that there are none. */
struct problems {
    struct message_list mistakes; /* lines that cannot work */
    struct message_list warnings; /* lines that may well be mistakes, or that change nothing */
    size_t total;                 /* of mistakes, with those that are not listed */
};

/* True if so much is wrong that this is no file of ours, and not worth reading on. */
bool problems_overwhelm(const struct problems *problems);

void problems_add(struct problems *problems, const char *file, int line, const char *cause);
void problems_warn(struct problems *problems, const char *file, int line, const char *cause);
void problems_add_message(struct problems *problems, const char *message);
void problems_add_all(struct problems *problems, const struct problems *others);

/* Finishes the problems. If there were mistakes, fails with them all, one to a line. */
bool problems_check(struct problems *problems, struct failure *failure);

void problems_finish(struct problems *problems);
