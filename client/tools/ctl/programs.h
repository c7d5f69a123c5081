/* Running other programs, which are looked for on the PATH. A command ends in NULL. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Values of `silenced`. */
enum {
    SILENCE_ALL_BUT_ERRORS = 2,
    SILENCE_ALL = 3,
};

/*
 * The first `silenced` of the standard descriptors go to /dev/null. The flags are those of
 * posix_spawn(). Returns 0 on failure.
 */
pid_t start_program(const char *const *command, int silenced, short flags);

/*
 * Returns what the command prints, without the last newline, for the caller to free. Returns NULL
 * if it is not there or fails. Its standard error is dropped.
 */
char *program_output(const char *const *command);

/* The same for its standard error, even if it fails. Returns NULL only if it is not there. */
char *program_complaints(const char *const *command, bool *out_has_succeeded);
