#include "pattern_cost.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "alloc.h"

/* One item of a pattern. Where it is not worth knowing more, it matches anything. */
struct item {
    const char *start;
    const char *end;
    char repeat; /* '*', '+', '?', or 0 */
    bool anything;
};

/*
 * True if a class such as %a matches the character. It uses the tests of <ctype.h>, as Lua's
 * matcher does. Both run inside a call into a script, and so in the "C" locale.
 */
static bool in_class(unsigned char c, unsigned char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = NULL;
    if (letter)
        found = strchr(letters, tolower(letter));
    if (!found)
        return c == letter || tolower(letter) == 'z';
    bool passes = tests[found - letters](c);
    if (isupper(letter))
        return !passes;
    return passes;
}

/* The same for a set such as [a-z], with its brackets. */
static bool in_set(unsigned char c, const char *start, const char *end)
{
    const unsigned char *at = (const unsigned char *)start + 1;
    const unsigned char *last = (const unsigned char *)end - 1;
    bool negated = *at == '^';
    if (negated)
        at++;
    for (; at < last; at++) {
        bool found;
        if (*at == '%') {
            at++;
            if (tolower(*at) == 'z')
                return true;
            found = in_class(c, *at);
        } else if (at[1] == '-' && at + 2 < last) {
            found = at[0] <= c && c <= at[2];
            at += 2;
        } else {
            found = *at == c;
        }
        if (found)
            return !negated;
    }
    return negated;
}

static bool item_matches(const struct item *item, unsigned char c)
{
    if (item->anything || *item->start == '.')
        return true;
    if (*item->start == '[')
        return in_set(c, item->start, item->end);
    if (*item->start == '%')
        return in_class(c, item->start[1]);
    return (unsigned char)*item->start == c;
}

/* Returns the end of the character, class or set that starts there. */
static const char *skip_class(const char *at, const char *end)
{
    if (*at == '%' && at + 1 < end)
        return at + 2;
    if (*at != '[')
        return at + 1;
    at++;
    if (at < end && *at == '^')
        at++;
    while (at < end) {
        if (*at == '%')
            at++;
        at++;
        if (at < end && *at == ']')
            return at + 1;
    }
    return end;
}

/* Returns where the next item starts. */
static const char *read_item(const char *at, const char *end, struct item *out_item)
{
    /* %bxy, %f[set] and %1 are taken to match any text at all. */
    *out_item = (struct item){.start = at, .repeat = '*', .anything = true};
    int escaped = 0;
    if (*at == '%' && at + 1 < end)
        escaped = (unsigned char)at[1];
    if ((escaped == 'b' && end - at < 4) || (escaped == 'f' && end - at < 3))
        return end;
    if (escaped == 'b')
        return at + 4;
    if (escaped == 'f')
        return skip_class(at + 2, end);
    if (isdigit(escaped))
        return at + 2;

    const char *after = skip_class(at, end);
    *out_item = (struct item){.start = at, .end = after};
    if (after == end || !*after || !strchr("*+-?", *after))
        return after;
    out_item->repeat = *after;
    if (*after == '-')
        out_item->repeat = '*';
    return after + 1;
}

/* Turns the ways to reach each position before the item into those after it. Returns their sum. */
static double advance(double *ways, const char *subject, size_t length, const struct item *item)
{
    bool optional = item->repeat == '*' || item->repeat == '?';
    bool repeats = item->repeat == '*' || item->repeat == '+';
    double arriving = 0;
    double sum = 0;
    for (size_t i = 0; i <= length; i++) {
        double entering = ways[i];
        ways[i] = arriving;
        if (optional)
            ways[i] += entering;
        sum += entering + arriving;

        double going = entering;
        if (repeats)
            going += arriving;
        arriving = 0;
        if (going > 0 && i < length && item_matches(item, subject[i]))
            arriving = going;
    }
    return sum;
}

double pattern_cost(const char *subject, size_t length, const char *pattern, size_t pattern_length,
                    double limit)
{
    /*
     * Even with "^", any position may be the start: a call can name one, and gmatch has no anchor.
     */
    double *ways = alloc_zeroed(length + 1, sizeof *ways);
    for (size_t i = 0; i <= length; i++)
        ways[i] = 1;

    const char *end = pattern + pattern_length;
    double cost = (double)length;
    for (const char *at = pattern; at < end && cost <= limit;) {
        struct item item = {.repeat = '?', .anything = true};
        const char *start = at;
        if (*at == '(' || *at == ')') {
            cost += (double)length;
            at++;
            continue;
        }
        if (at == pattern && *at == '^')
            at++;
        else
            at = read_item(at, end, &item);
        double width = 1 + (double)(at - start) / 8;
        if (width * (double)length > limit)
            cost = INFINITY;
        else
            cost += advance(ways, subject, length, &item) * width + (double)length / 4;
    }
    free(ways);
    return cost;
}
