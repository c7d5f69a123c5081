#include "problems.h"

#include <string.h>

#include "alloc.h"

enum {
    MAX_LISTED = 50,
    MAX_PROBLEMS = 1000,
};

bool problems_overwhelm(const struct problems *problems)
{
    return problems->total >= MAX_PROBLEMS;
}

/* Takes over the message. */
static void keep(struct problems *problems, char *message)
{
    bool wanted = problems->count < MAX_LISTED;
    for (size_t i = 0; i < problems->count; i++)
        wanted &= strcmp(problems->messages[i], message) != 0;
    if (!wanted) {
        free(message);
        return;
    }
    problems->messages =
        array_reserve(problems->messages, &problems->capacity, problems->count + 1, sizeof message);
    problems->messages[problems->count++] = message;
}

void problems_add(struct problems *problems, const char *file, int line, const char *cause)
{
    problems->total++;
    keep(problems, alloc_format("%s:%d: %s", file, line, cause));
}

void problems_add_message(struct problems *problems, const char *message)
{
    keep(problems, alloc_text(message));
}

void problems_add_all(struct problems *problems, const struct problems *others)
{
    for (size_t i = 0; i < others->count; i++)
        problems_add_message(problems, others->messages[i]);
}

bool problems_check(struct problems *problems, struct failure *failure)
{
    bool clean = problems->count == 0;
    if (!clean)
        fail(failure, FAILURE_BINDINGS, "%s", problems->messages[0]);
    for (size_t i = 1; i < problems->count; i++)
        failure_append(failure, "\n%s", problems->messages[i]);
    problems_finish(problems);
    return clean;
}

bool problems_check_causes(struct problems *problems, struct failure *failure)
{
    bool clean = problems->count == 0;
    if (!clean)
        fail(failure, FAILURE_BINDINGS, "%s", strstr(problems->messages[0], ": ") + 2);
    problems_finish(problems);
    return clean;
}

void problems_finish(struct problems *problems)
{
    for (size_t i = 0; i < problems->count; i++)
        free(problems->messages[i]);
    free(problems->messages);
    *problems = (struct problems){0};
}
