#include "guard.h"

#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "c_locale.h"
#include "log.h"
#include "utf8.h"

struct guard {
    jmp_buf way_out;
    char *last_words;
};

/* Each thread of a game may have a client of its own. */
static _Thread_local struct guard *current;

/* A game may trap on a division by zero, round in another way, or flush tiny numbers to zero. */
static bool may_have_own_float_modes(void)
{
#ifdef __x86_64__
    /* Here, swapping the whole environment would cost a good part of the time of an event. */
    return (_mm_getcsr() & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK;
#else
    return true;
#endif
}

static bool run_in_c_locale(void (*work)(void *data), void *data, char last_words[LAST_WORDS_SIZE])
{
    struct guard guard;
    guard.last_words = last_words;
    struct saved_locale previous = c_locale_enter();
    volatile bool has_finished = false;
    current = &guard;
    if (setjmp(guard.way_out) == 0) {
        work(data);
        has_finished = true;
    }
    current = NULL;
    c_locale_leave(previous);
    return has_finished;
}

bool guard_run(void (*work)(void *data), void *data, char last_words[LAST_WORDS_SIZE])
{
    if (!may_have_own_float_modes())
        return run_in_c_locale(work, data, last_words);
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    bool has_finished = run_in_c_locale(work, data, last_words);
    fesetenv(&environment);
    return has_finished;
}

void log_line(const char *format, ...)
{
    if (!current)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current->last_words, LAST_WORDS_SIZE, format, arguments);
    va_end(arguments);
    utf8_make_printable(current->last_words);
}

/* Outside the core, only an assertion in a debug build of the library can get here. */
void guard_abort(void)
{
    if (!current)
        __builtin_trap();
    longjmp(current->way_out, 1);
}

void guard_fail_assertion(const char *condition, const char *file, unsigned line,
                          const char *function)
{
    log_line("%s:%u: the assertion \"%s\" has failed", file, line, condition);
    guard_abort();
}

int guard_malloc_trim(size_t pad)
{
    return 0;
}

static void fail_assertion_on_windows(const char *condition, const char *file, unsigned line)
{
    guard_fail_assertion(condition, file, line, NULL);
}

/* MinGW's assert() calls through a pointer, which this one replaces. */
void (*guard_windows_assert)(const char *condition, const char *file,
                             unsigned line) = fail_assertion_on_windows;

/*
 * Lua and Jansson name the standard streams in functions that the core never calls. Debian builds
 * their archives so that a shared library cannot refer to the real ones.
 */
FILE *guard_stdin;
FILE *guard_stdout;
FILE *guard_stderr;
