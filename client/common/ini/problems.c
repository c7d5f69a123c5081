#include "problems.h"

#include <string.h>

#include "alloc.h"

enum {
    MAX_PROBLEMS = 1000,
};

bool problems_overwhelm(const struct problems *problems)
{
    return problems->total >= MAX_PROBLEMS;
}

void message_list_add(struct message_list *list, const char *message)
{
    if (list->count == MAX_LISTED_MESSAGES)
        return;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->messages[i], message) == 0)
            return;
    }
    list->messages =
        array_reserve(list->messages, &list->capacity, list->count + 1, sizeof(char *));
    list->messages[list->count++] = alloc_text(message);
}

void message_list_add_line(struct message_list *list, const char *file, int line, const char *cause)
{
    if (!*file) {
        message_list_add(list, cause);
        return;
    }
    char *message = alloc_format("%s:%d: %s", file, line, cause);
    message_list_add(list, message);
    free(message);
}

void message_list_finish(struct message_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->messages[i]);
    free(list->messages);
    *list = (struct message_list){0};
}

void problems_add(struct problems *problems, const char *file, int line, const char *cause)
{
    problems->total++;
    message_list_add_line(&problems->mistakes, file, line, cause);
}

void problems_warn(struct problems *problems, const char *file, int line, const char *cause)
{
    char *warning = alloc_format("warning: %s", cause);
    message_list_add_line(&problems->warnings, file, line, warning);
    free(warning);
}

void problems_add_message(struct problems *problems, const char *message)
{
    message_list_add(&problems->mistakes, message);
}

void problems_add_all(struct problems *problems, const struct problems *others)
{
    for (size_t i = 0; i < others->mistakes.count; i++)
        message_list_add(&problems->mistakes, others->mistakes.messages[i]);
    for (size_t i = 0; i < others->warnings.count; i++)
        message_list_add(&problems->warnings, others->warnings.messages[i]);
}

bool problems_check(struct problems *problems, struct failure *failure)
{
    const struct message_list *mistakes = &problems->mistakes;
    bool is_clean = mistakes->count == 0;
    if (!is_clean)
        fail(failure, FAILURE_BINDINGS, "%s", mistakes->messages[0]);
    for (size_t i = 1; i < mistakes->count; i++)
        failure_append(failure, "\n%s", mistakes->messages[i]);
    problems_finish(problems);
    return is_clean;
}

void problems_finish(struct problems *problems)
{
    message_list_finish(&problems->mistakes);
    message_list_finish(&problems->warnings);
    *problems = (struct problems){0};
}
