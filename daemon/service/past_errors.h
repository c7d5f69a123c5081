/*
 * The errors with which players' own scripts stopped in games that have since ended. A player
 * mostly looks at the tools only after leaving the game.
 */
#pragma once

#include "session_state.h"

enum {
    MAX_PAST_ERRORS = 16, /* past that, the oldest is forgotten */
};

struct past_error {
    char app[MAX_NAME + 1];
    char profile[MAX_NAME + 1];
    struct ini_file *file; /* a reference; the error counts for as long as the file is unchanged */
    char *message;
};

/* All zeros is an empty list. */
struct past_errors {
    struct past_error list[MAX_PAST_ERRORS];
    size_t count;
};

/* Call as a session ends. */
void past_errors_keep(struct past_errors *errors, const struct session *session);

/* Call as a session begins, since its scripts start afresh. */
void past_errors_forget(struct past_errors *errors, const struct session *session);

/* Adds those of files that are unchanged. The app and the profile may each be NULL, for any. */
void past_errors_add_to(const struct past_errors *errors, const struct user_files *files,
                        const char *app, const char *profile, struct problems *problems);

void past_errors_finish(struct past_errors *errors);
