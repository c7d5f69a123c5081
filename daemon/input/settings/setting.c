#include "setting.h"

#include <assert.h>
#include <math.h>

#include "alloc.h"
#include "ascii.h"
#include "spelling.h"
#include "stock.h"

const char *const setting_type_names[] = {
    [SETTING_BOOLEAN] = "boolean", [SETTING_NUMBER] = "number",
    [SETTING_INTEGER] = "integer", [SETTING_CHOICE] = "choice",
    [SETTING_COLOR] = "color",     [SETTING_TEXT] = "text",
    [SETTING_GRASP] = "grasp",     NULL,
};

const char *setting_choice_at(const struct setting *setting, size_t index)
{
    if (setting->choices)
        return setting->choices[index];
    if (!setting->stock_choices)
        return NULL;
    const struct stock_file *file = stock_next(setting->stock_choices, NULL);
    for (; file && index > 0; index--)
        file = stock_next(setting->stock_choices, file);
    if (!file)
        return NULL;
    return file->name;
}

static bool parse_boolean(const char *text, struct setting_value *value, struct failure *failure)
{
    bool yes;
    if (!ini_to_bool(text, &yes, failure))
        return false;
    value->number = yes;
    return true;
}

/* Where a range starts at 0, "off" stands for that. */
static bool parse_number(const struct setting *setting, const char *text,
                         struct setting_value *value, struct failure *failure)
{
    bool yes;
    double number = 0;
    bool is_off = setting->lowest == 0 && ini_to_bool(text, &yes, NULL) && !yes;
    if (!is_off && !ini_to_number(text, &number, failure)) {
        failure_append(failure, "; %s is from %g to %g", setting->name, setting->lowest,
                       setting->highest);
        return false;
    }
    if (number < setting->lowest || number > setting->highest)
        return fail(failure, FAILURE_INVALID, "%s must be from %g to %g, not %g", setting->name,
                    setting->lowest, setting->highest, number);
    if (setting->type == SETTING_INTEGER && number != floor(number))
        return fail(failure, FAILURE_INVALID, "%s must be a whole number, not %g", setting->name,
                    number);
    value->number = number;
    return true;
}

/* Any word for yes or no will do for a choice such as "on" or "off". */
static const char *find_choice(const struct setting *setting, const char *text)
{
    const char *found = NULL;
    bool typed_yes;
    bool is_yes_or_no = ini_to_bool(text, &typed_yes, NULL);
    for (size_t i = 0; setting_choice_at(setting, i); i++) {
        const char *choice = setting_choice_at(setting, i);
        bool yes;
        if (ascii_case_equal(choice, text))
            return choice;
        if (is_yes_or_no && ini_to_bool(choice, &yes, NULL) && yes == typed_yes)
            found = choice;
    }
    return found;
}

static bool parse_choice(const struct setting *setting, const char *text,
                         struct setting_value *value, struct failure *failure)
{
    const char *choice = find_choice(setting, text);
    if (choice) {
        snprintf(value->text, sizeof value->text, "%s", choice);
        return true;
    }
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a choice of %s", text, setting->name);
    struct spelling spelling = {.typed = text};
    for (size_t i = 0; setting_choice_at(setting, i); i++)
        spelling_offer(&spelling, setting_choice_at(setting, i));
    if (spelling.nearest) {
        spelling_suggest(&spelling, failure);
        return false;
    }
    for (size_t i = 0; setting_choice_at(setting, i); i++)
        failure_append_choice(failure, i, setting_choice_at(setting, i));
    return false;
}

/* The "#" may be left out. */
static bool parse_color(const struct setting *setting, const char *text,
                        struct setting_value *value, struct failure *failure)
{
    const char *digits = text + (*text == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != 6 || digits[6])
        return fail(failure, FAILURE_INVALID, "%s must be a colour such as #ff8800, not \"%.128s\"",
                    setting->name, text);
    snprintf(value->text, sizeof value->text, "#%s", digits);
    ini_lower(value->text);
    return true;
}

static bool parse_text(const struct setting *setting, const char *text, struct setting_value *value,
                       struct failure *failure)
{
    if (strlen(text) > MAX_NAME)
        return fail(failure, FAILURE_LIMIT, "%s is longer than the limit of %d bytes",
                    setting->name, MAX_NAME);
    if (setting->type == SETTING_GRASP && *text && !name_is_file_name(text))
        return fail(failure, FAILURE_INVALID, "%s must be " FILE_NAME_RULE, setting->name);
    snprintf(value->text, sizeof value->text, "%s", text);
    return true;
}

static bool parse_by_type(const struct setting *setting, const char *text,
                          struct setting_value *value, struct failure *failure)
{
    if (setting->type == SETTING_TEXT || setting->type == SETTING_GRASP)
        return parse_text(setting, text, value, failure);
    if (!*text)
        return fail(failure, FAILURE_INVALID, "%s has no value; give it one, or take the line out",
                    setting->name);
    if (setting->type == SETTING_BOOLEAN)
        return parse_boolean(text, value, failure);
    if (setting->type == SETTING_CHOICE)
        return parse_choice(setting, text, value, failure);
    if (setting->type == SETTING_COLOR)
        return parse_color(setting, text, value, failure);
    return parse_number(setting, text, value, failure);
}

bool setting_parse(const struct setting *setting, const char *text, struct setting_value *value,
                   struct failure *failure)
{
    if (!parse_by_type(setting, text, value, failure))
        return false;
    value->is_set = true;
    return true;
}

struct setting_value setting_default(const struct setting *setting)
{
    struct setting_value value = {0};
    struct failure failure;
    if (setting->initial)
        setting_parse(setting, setting->initial, &value, &failure);
    assert(value.is_set == (setting->initial != NULL));
    return value;
}

bool setting_values_equal(const struct setting_value *a, const struct setting_value *b)
{
    return a->is_set == b->is_set && a->number == b->number && strcmp(a->text, b->text) == 0;
}

size_t setting_find(const struct setting *rows, size_t count, const char *name)
{
    size_t index = 0;
    while (index < count && strcmp(rows[index].name, name) != 0)
        index++;
    return index;
}

static void read_line(const struct setting *setting, const struct ini_file *file,
                      const struct ini_line *line, bool is_in_defaults, struct setting_value *value,
                      struct problems *problems)
{
    struct failure failure;
    value->last_line = line;
    if (is_in_defaults && (setting->flags & SETTING_IS_USERS)) {
        problems_warn(problems, file->file, line->line, "only the player can set this");
    } else if (setting_parse(setting, line->value, value, &failure)) {
        value->file = file;
        value->line = line;
        value->is_players = !is_in_defaults;
    } else if (is_in_defaults && (setting->flags & (SETTING_IS_FOR_XR | SETTING_IS_SHARED))) {
        problems_warn(problems, file->file, line->line, failure.message);
    } else {
        problems_add(problems, file->file, line->line, failure.message);
    }
}

static void follow_earlier_rows(const struct setting *rows, size_t count,
                                struct setting_value *values)
{
    for (size_t i = 0; i < count; i++) {
        if (values[i].is_set || !rows[i].follows)
            continue;
        size_t leader = setting_find(rows, i, rows[i].follows);
        assert(leader < i);
        values[i].is_set = values[leader].is_set;
        values[i].number = values[leader].number;
    }
}

void settings_read(const struct setting *rows, size_t count, const struct layers *layers,
                   struct setting_value *out_values, struct problems *problems)
{
    for (size_t i = 0; i < count; i++)
        out_values[i] = setting_default(&rows[i]);
    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            const struct ini_line *line = &file->lines[i];
            if (strcmp(line->section, "settings") != 0)
                continue;
            size_t index = setting_find(rows, count, line->key);
            if (index < count)
                read_line(&rows[index], file, line, layer < layers->game_count, &out_values[index],
                          problems);
        }
    }
    follow_earlier_rows(rows, count, out_values);
}
