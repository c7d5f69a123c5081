/*
 * Reads and prints floating-point numbers with a decimal point, as the "C" locale does. A game may
 * set a locale in which strtod() and printf() use a comma, and our files and messages must not
 * change with it. fail(), log_line() and alloc_format() already print this way.
 */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include "c_locale.h"

/* Each takes and returns what the C library's function without the "c_" does. */
double c_strtod(const char *text, char **out_end);
int c_snprintf(char *out_text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int c_vsnprintf(char *out_text, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
