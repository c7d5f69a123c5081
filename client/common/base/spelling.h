/* Finds the name that a user probably meant, for messages that end with "did you mean". */
#pragma once

#include <stddef.h>

#include "failure.h"

/* Set `typed`, leave the rest zero, and offer every right name. */
struct spelling {
    const char *typed;
    const char *nearest; /* NULL while nothing is near enough */
    size_t distance;
    size_t effort; /* pairs of letters compared; past a limit, further names are passed over */
};

void spelling_offer(struct spelling *spelling, const char *name);

/* True if the nearest name is so near that the typed one is surely a slip for it. */
bool spelling_is_slip(const struct spelling *spelling);

/* Ends the message with `; did you mean "..."?`, if a name was near. */
void spelling_suggest(const struct spelling *spelling, struct failure *failure);

/*
 * Returns the index of a word in a list that ends with NULL, whatever its letter case. Otherwise it
 * returns -1, and the failure says that the word "is not" the `noun`.
 */
int spelling_choose(const char *const *words, const char *word, const char *noun,
                    struct failure *failure);
