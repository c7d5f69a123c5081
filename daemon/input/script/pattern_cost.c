/*
 * Lua matches patterns by backtracking, in C, where nothing can stop it. This counts beforehand the
 * ways in which each item of a pattern can be reached at each position, which bounds its steps.
 */
#include <ctype.h>

#include "alloc.h"
#include "state.h"

/* One item of a pattern. Where it is not worth knowing more, it matches anything. */
struct item {
    const char *start;
    const char *end;
    char repeat; /* '*', '+', '?', or 0 */
    bool anything;
};

static bool in_class(unsigned char c, unsigned char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = letter ? strchr(letters, tolower(letter)) : NULL;
    if (!found)
        return c == letter || tolower(letter) == 'z';
    return (tests[found - letters](c) != 0) != (isupper(letter) != 0);
}

static bool in_set(unsigned char c, const char *start, const char *end)
{
    const unsigned char *at = (const unsigned char *)start + 1;
    const unsigned char *last = (const unsigned char *)end - 1;
    bool negated = *at == '^';
    for (at += negated; at < last; at++) {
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
    return *item->start == '%' ? in_class(c, item->start[1]) : (unsigned char)*item->start == c;
}

static const char *skip_class(const char *at, const char *end)
{
    if (*at != '[')
        return at + (*at == '%' && at + 1 < end ? 2 : 1);
    at += at + 1 < end && at[1] == '^' ? 2 : 1;
    while (at < end) {
        at += *at == '%' ? 2 : 1;
        if (at < end && *at == ']')
            return at + 1;
    }
    return end;
}

/* Returns where the next item starts. */
static const char *read_item(const char *at, const char *end, struct item *out_item)
{
    *out_item = (struct item){.start = at, .repeat = '*', .anything = true};
    int escaped = *at == '%' && at + 1 < end ? (unsigned char)at[1] : 0;
    if (escaped == 'b')
        return end - at < 4 ? end : at + 4;
    if (escaped == 'f')
        return at + 2 < end ? skip_class(at + 2, end) : end;
    if (isdigit(escaped))
        return at + 2;

    const char *after = skip_class(at, end);
    *out_item = (struct item){.start = at, .end = after};
    if (after == end || !*after || !strchr("*+-?", *after))
        return after;
    out_item->repeat = (char)(*after == '-' ? '*' : *after);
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
        ways[i] = arriving + (optional ? entering : 0);
        sum += entering + arriving;
        double going = entering + (repeats ? arriving : 0);
        arriving = going > 0 && i < length && item_matches(item, subject[i]) ? going : 0;
    }
    return sum;
}

double pattern_cost(const char *subject, size_t length, const char *pattern, size_t pattern_length,
                    double limit)
{
    /*
     * An anchor is not trusted to leave one start: a call can name any, and gmatch has no anchor.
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
        at = at == pattern && *at == '^' ? at + 1 : read_item(at, end, &item);
        double width = 1 + (double)(at - start) / 8;
        if (width * (double)length > limit)
            cost = INFINITY;
        else
            cost += advance(ways, subject, length, &item) * width + (double)length / 4;
    }
    free(ways);
    return cost;
}
