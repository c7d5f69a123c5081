/*
 * Keeps a failure of the core from ending the game. The core calls abort() when memory runs out,
 * and so may the libraries in it. In libinteract-embedded those calls are linked to this guard,
 * which jumps out of the core instead. To the library, that looks like a daemon that has crashed.
 *
 * The core's log ends here too, since a library must print nothing.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    LAST_WORDS_SIZE = 512
};

/*
 * Runs the work in the "C" locale and the default floating-point modes. Returns false if it has
 * aborted; what it was changing must then be left alone for good. Each line of the log replaces
 * `last_words`.
 */
bool guard_run(void (*work)(void *data), void *data, char last_words[LAST_WORDS_SIZE]);

/* These take the place of abort() and of glibc's __assert_fail(). CMakeLists.txt redirects them. */
_Noreturn void guard_abort(void);
_Noreturn void guard_fail_assertion(const char *condition, const char *file, unsigned line,
                                    const char *function);

/* Takes the place of malloc_trim(), and does nothing. The heap is the game's, and may be huge. */
int guard_malloc_trim(size_t pad);
