#include "row_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "name_limits.h"

static void expand(const char *const *lists, const char *prefix, name_visitor *visit, void *data);

/* The first list is "#COUNT" or "#FIRST-LAST". */
static void expand_numbers(const char *const *lists, const char *prefix, name_visitor *visit,
                           void *data)
{
    char *rest;
    long given = strtol(lists[0] + 1, &rest, 10);
    long first = 0;
    long last = given - 1;
    if (*rest == '-') {
        first = given;
        last = strtol(rest + 1, NULL, 10);
    }
    for (long number = first; number <= last; number++) {
        char name[MAX_NAME];
        snprintf(name, sizeof name, "%s/%ld", prefix, number);
        expand(lists + 1, name, visit, data);
    }
}

static void expand_words(const char *const *lists, const char *prefix, name_visitor *visit,
                         void *data)
{
    const char *word = lists[0];
    while (*word) {
        int length = (int)strcspn(word, " ");
        char name[MAX_NAME];
        snprintf(name, sizeof name, "%s/%.*s", prefix, length, word);
        expand(lists + 1, name, visit, data);
        word += length;
        word += strspn(word, " ");
    }
}

/* The prefix is the name so far, with a slash before each segment. */
static void expand(const char *const *lists, const char *prefix, name_visitor *visit, void *data)
{
    if (!lists[0])
        visit(data, prefix + 1);
    else if (lists[0][0] == '#')
        expand_numbers(lists, prefix, visit, data);
    else
        expand_words(lists, prefix, visit, data);
}

void row_names_visit(const char *const *lists, name_visitor *visit, void *data)
{
    expand(lists, "", visit, data);
}
