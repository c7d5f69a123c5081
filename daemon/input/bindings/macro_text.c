#include "macro_text.h"

#include "alloc.h"
#include "ini_values.h"
#include "time_text.h"

static const char WAIT[] = "wait";

static bool add_press(struct macro *macro, char *name, struct failure *failure)
{
    if (macro->press_count == MAX_MACRO_PRESSES)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d presses in a macro",
                    MAX_MACRO_PRESSES);
    if (strchr(name, ' '))
        return fail(failure, FAILURE_INVALID,
                    "expected \",\" (one after the other) or \"+\" (together) in \"%.128s\"", name);
    struct macro_press press = {.step = macro->step_count};
    char *dot = strchr(name, '.');
    if (dot) {
        *dot = '\0';
        press.part = part_find(dot + 1);
        if (press.part == PART_COUNT)
            return fail(failure, FAILURE_INVALID, "\"%.128s\" is not a part, such as \"up\"",
                        dot + 1);
    }
    if (strlen(name) > MAX_NAME)
        return fail(failure, FAILURE_LIMIT, "an action's name is at most %d bytes long", MAX_NAME);
    snprintf(press.key, sizeof press.key, "%s", name);
    macro->presses =
        array_reserve(macro->presses, &macro->press_capacity, macro->press_count + 1, sizeof press);
    macro->presses[macro->press_count++] = press;
    return true;
}

static bool add_presses(struct macro *macro, char *names, struct failure *failure)
{
    size_t count_before = macro->press_count;
    for (char *name = ini_next_item(&names, "+"); name; name = ini_next_item(&names, "+")) {
        if (!add_press(macro, name, failure))
            return false;
    }
    if (macro->press_count == count_before)
        return fail(failure, FAILURE_INVALID, "an action is missing beside \"+\"");
    return true;
}

static bool add_step(struct macro *macro, char *text, struct failure *failure)
{
    if (macro->step_count == MAX_MACRO_STEPS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d steps in a macro",
                    MAX_MACRO_STEPS);
    ini_join_spaces(text);
    char *space = strrchr(text, ' ');
    if (!space || !time_text_is_number(space + 1))
        return fail(failure, FAILURE_INVALID,
                    "the step \"%.128s\" needs its seconds, as in \"jump 0.1\" or \"wait 0.05\"",
                    text);
    double seconds;
    if (!time_text_parse(space + 1, strlen(space + 1), &seconds, failure))
        return false;
    *space = '\0';
    if (strcmp(text, WAIT) != 0 && !add_presses(macro, text, failure))
        return false;
    macro->durations[macro->step_count++] = from_seconds(seconds);
    return true;
}

static bool add_steps(struct macro *macro, char *rest, struct failure *failure)
{
    ini_lower(rest);
    time_text_replace_commas(rest, false, failure);
    nanoseconds length = 0;
    for (char *step = ini_next_item(&rest, ","); step; step = ini_next_item(&rest, ",")) {
        if (!add_step(macro, step, failure))
            return false;
        length += macro->durations[macro->step_count - 1];
    }
    if (length > MAX_MACRO_SECONDS * SECOND)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d seconds for a macro",
                    MAX_MACRO_SECONDS);
    return true;
}

bool macro_parse(struct macro *macro, const char *text, struct failure *failure)
{
    char *copy = alloc_text(text);
    bool parsed = add_steps(macro, copy, failure);
    free(copy);
    return parsed;
}

void macro_finish(struct macro *macro)
{
    free(macro->presses);
    *macro = (struct macro){0};
}

const char *macro_find_unknown(const struct macro *macro, const struct action_list *actions)
{
    for (size_t i = 0; i < macro->press_count; i++) {
        if (!action_list_find(actions, macro->presses[i].key, NULL))
            return macro->presses[i].key;
    }
    return NULL;
}

static bool check_press(const struct macro_press *press, const struct action *action,
                        struct failure *failure)
{
    if (!part_check(press->part, action, failure))
        return false;
    if (press->part != PART_WHOLE || value_width(action->type) == 1)
        return true;
    fail(failure, FAILURE_INVALID, "a macro cannot press \"%s\" (%s)", action->name,
         value_type_names[action->type]);
    if (value_width(action->type) == 2)
        failure_append(failure, "; name a part, such as \"%s.up\"", action->name);
    return false;
}

bool macro_check_fit(const struct macro *macro, const struct action_list *actions,
                     struct failure *failure)
{
    for (size_t i = 0; i < macro->press_count; i++) {
        const struct action *action = action_list_find(actions, macro->presses[i].key, NULL);
        if (action && !check_press(&macro->presses[i], action, failure))
            return false;
    }
    return true;
}
