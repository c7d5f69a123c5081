/* cmocka, with the headers that it needs and the checks that it lacks. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The daemon has a fail() of its own. */
#include <cmocka.h>
#undef fail

#define assert_near(actual, expected) assert_true(fabs((double)(actual) - (expected)) < 1e-6)

/* On a mismatch, this shows both texts. */
#define assert_contains(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)

/* xorshift64: a number below `bound`, the same on every machine. */
static inline uint64_t random_below(uint64_t *seed, uint64_t bound)
{
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    *seed ^= *seed << 17;
    return *seed % bound;
}
