/* What is wrong with the lines of a user's files. */
#pragma once

#include <stddef.h>

#include "failure.h"

/* Bad lines, each as "FILE:LINE: cause". All zeros is an empty list. */
struct problems {
    char **messages; /* of the first few */
    size_t count;
    size_t capacity;
    size_t total;
};

/* Whether so much is wrong that this is no file of ours, and not worth reading on. */
bool problems_overwhelm(const struct problems *problems);

/* A message that is in the list already is not added again. */
void problems_add(struct problems *problems, const char *file, int line, const char *cause);
void problems_add_message(struct problems *problems, const char *message);
void problems_add_all(struct problems *problems, const struct problems *others);

/* Finishes the list. If it held any problems, fails with them all, one to a line. */
bool problems_check(struct problems *problems, struct failure *failure);

/* As above, with only the cause of the first, for lines that a call made up and no file holds. */
bool problems_check_causes(struct problems *problems, struct failure *failure);

void problems_finish(struct problems *problems);
