#include "declared_settings.h"

#include <math.h>

#include "alloc.h"
#include "ascii.h"
#include "c_numbers.h"
#include "service_settings.h"
#include "utf8.h"

enum {
    MAX_HELP = 512, /* bytes */
};

static const double FARTHEST = 1e9; /* that a range may reach */

/* A dot would read as an option in a user file. */
static bool check_name(const struct declared_settings *list, const char *name,
                       struct failure *failure)
{
    if (!name_is_file_name(name) || strchr(name, '.'))
        return fail(failure, FAILURE_INVALID,
                    "\"%.128s\" cannot name a setting; use up to %d letters, digits, \"_\" and "
                    "\"-\"",
                    name, MAX_NAME);
    enum service_setting taken = service_setting_find(name);
    if (taken != SERVICE_SETTING_COUNT && !(service_settings[taken].flags & SETTING_IS_SHARED))
        return fail(failure, FAILURE_EXISTS,
                    "\"%s\" is a setting of the service; read it with interact.setting(\"%s\"), or "
                    "choose another name",
                    name, name);
    if (declared_settings_find(list, name))
        return fail(failure, FAILURE_EXISTS, "the setting \"%s\" is already declared", name);
    if (list->count == MAX_DECLARED_SETTINGS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d settings", MAX_DECLARED_SETTINGS);
    return true;
}

static bool check_text(const char *text, const char *noun, size_t longest, struct failure *failure)
{
    if (!text)
        return true;
    if (strlen(text) > longest)
        return fail(failure, FAILURE_LIMIT, "the %s is longer than the limit of %zu bytes", noun,
                    longest);
    if (utf8_valid_length(text, strlen(text)) != strlen(text))
        return fail(failure, FAILURE_INVALID, "the %s is not UTF-8", noun);
    return true;
}

/* The tests are negated as a whole, so that NaN fails each of them. */
static bool check_range(const struct setting *row, struct failure *failure)
{
    const struct slider *slider = &row->slider;
    if (!(row->lowest < row->highest && row->lowest >= -FARTHEST && row->highest <= FARTHEST))
        return fail(failure, FAILURE_INVALID,
                    "a number needs \"min\" and a greater \"max\", both within %g of 0", FARTHEST);
    if (!(slider->lowest >= row->lowest && slider->lowest < slider->highest &&
          slider->highest <= row->highest))
        return fail(failure, FAILURE_INVALID, "\"slider\" must be a part of the range");
    if (!(slider->step > 0 && slider->step <= row->highest - row->lowest))
        return fail(failure, FAILURE_INVALID, "\"step\" must be above 0, and fit the range");
    if (row->type == SETTING_INTEGER && slider->step != floor(slider->step))
        return fail(failure, FAILURE_INVALID, "an integer's \"step\" must be a whole number");
    return true;
}

static bool check_choices(const char *const *choices, struct failure *failure)
{
    if (!choices || !choices[0])
        return fail(failure, FAILURE_INVALID, "a choice needs \"choices\", a list of words");
    for (size_t i = 0; choices[i]; i++) {
        if (!name_is_file_name(choices[i]))
            return fail(failure, FAILURE_INVALID, "each choice must be " FILE_NAME_RULE);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (ascii_case_equal(choices[earlier], choices[i]))
                return fail(failure, FAILURE_INVALID, "\"%s\" is among the choices twice",
                            choices[i]);
        }
    }
    return true;
}

static bool check_row(const struct setting *row, struct failure *failure)
{
    if (!check_text(row->label, "label", MAX_NAME, failure) ||
        !check_text(row->help, "help", MAX_HELP, failure) ||
        !check_text(row->unit, "unit", MAX_NAME, failure) ||
        !check_text(row->initial, "default", MAX_NAME, failure))
        return false;
    if (setting_is_numeric(row) && !check_range(row, failure))
        return false;
    if (row->type == SETTING_CHOICE && !check_choices(row->choices, failure))
        return false;
    struct failure cause;
    if (!setting_parse(row, row->initial, &(struct setting_value){0}, &cause))
        return fail(failure, FAILURE_INVALID, "the default is no good: %.1024s", cause.message);
    return true;
}

/* A slider gets between 20 and 200 steps of a power of ten. */
static void complete_slider(struct setting *row)
{
    struct slider *slider = &row->slider;
    if (slider->lowest == 0 && slider->highest == 0) {
        slider->lowest = row->lowest;
        slider->highest = row->highest;
    }
    if (slider->step != 0)
        return;
    slider->step = pow(10, floor(log10((slider->highest - slider->lowest) / 20)));
    if (row->type == SETTING_INTEGER)
        slider->step = fmax(slider->step, 1);
}

static void format_usual_default(const struct setting *row, char out_text[MAX_NAME + 1])
{
    const char *text = "";
    if (row->type == SETTING_BOOLEAN)
        text = "no";
    if (row->type == SETTING_COLOR)
        text = "#ffffff";
    if (row->choices && row->choices[0])
        text = row->choices[0];
    if (setting_is_numeric(row))
        c_snprintf(out_text, MAX_NAME + 1, "%.17g", fmin(fmax(0, row->lowest), row->highest));
    else
        snprintf(out_text, MAX_NAME + 1, "%s", text);
}

static const char *const *copy_choices(const char *const *choices)
{
    if (!choices)
        return NULL;
    size_t count = 0;
    while (choices[count])
        count++;
    char **copy = alloc_zeroed(count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = alloc_text(choices[i]);
    return (const char *const *)copy;
}

bool declared_settings_add(struct declared_settings *list, const struct setting *given,
                           struct failure *failure)
{
    char name[MAX_NAME + 2];
    snprintf(name, sizeof name, "%s", given->name);
    ini_lower(name);
    char usual_default[MAX_NAME + 1];
    format_usual_default(given, usual_default);

    struct setting row = *given;
    row.name = name;
    if (!row.label)
        row.label = given->name;
    if (!row.initial)
        row.initial = usual_default;
    if (setting_is_numeric(&row))
        complete_slider(&row);
    if (!check_name(list, name, failure) || !check_row(&row, failure))
        return false;

    row.name = alloc_text(name);
    row.initial = alloc_text(row.initial);
    row.choices = copy_choices(row.choices);
    row.group = "This game";
    row.label = alloc_text(row.label);
    row.help = alloc_text(row.help);
    row.unit = alloc_text(row.unit);
    list->rows = array_reserve(list->rows, &list->capacity, list->count + 1, sizeof row);
    list->rows[list->count++] = row;
    return true;
}

const struct setting *declared_settings_find(const struct declared_settings *list, const char *name)
{
    size_t index = setting_find(list->rows, list->count, name);
    if (index == list->count)
        return NULL;
    return &list->rows[index];
}

void declared_settings_finish(struct declared_settings *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct setting *row = &list->rows[i];
        for (const char *const *choice = row->choices; choice && *choice; choice++)
            free((char *)*choice);
        free((void *)row->choices);
        free((char *)row->name);
        free((char *)row->initial);
        free((char *)row->label);
        free((char *)row->help);
        free((char *)row->unit);
    }
    free(list->rows);
    *list = (struct declared_settings){0};
}
