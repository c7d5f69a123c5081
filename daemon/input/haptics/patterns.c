#include "patterns.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "name_limits.h"
#include "stock.h"

enum {
    MAX_PATTERNS = 256
};

static const char SEPARATORS[] = " \t=";

static bool parse_pulse(char *text, struct effect *effect, struct failure *failure)
{
    struct pulse *pulse = effect_add_step(effect, failure);
    if (!pulse)
        return false;
    char *rest;
    for (char *field = strtok_r(text, SEPARATORS, &rest); field;
         field = strtok_r(NULL, SEPARATORS, &rest)) {
        const char *value = strtok_r(NULL, SEPARATORS, &rest);
        double number = NAN;
        if (ascii_is_digit(*field))
            return fail(failure, FAILURE_INVALID,
                        "\"%.128s\" needs a name before it, as in \"duration 0.1\"", field);
        if (value && ini_to_number(value, &number, NULL))
            value = NULL;
        if (!pulse_set(pulse, field, value, number, failure))
            return false;
    }
    return true;
}

/* A pulse starts with a word, so a comma between two digits can only be a decimal one. */
static void mend_decimal_commas(char *text)
{
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > text && ascii_is_digit(comma[-1]) && ascii_is_digit(comma[1]))
            *comma = '.';
    }
}

/* "duration 0.05, delay 0.1 amplitude 0.5". Without a pulse, the pattern is switched off. */
static bool parse(const char *text, struct effect *effect, struct failure *failure)
{
    if (!*text)
        text = "duration 0";
    char copy[MAX_INI_LINE + 1];
    snprintf(copy, sizeof copy, "%s", text);
    ini_lower(copy);
    mend_decimal_commas(copy);
    char *rest = copy;
    for (char *pulse = ini_next_item(&rest, ","); pulse; pulse = ini_next_item(&rest, ",")) {
        if (!parse_pulse(pulse, effect, failure))
            return false;
    }
    if (effect->step_count == 0)
        return fail(failure, FAILURE_INVALID, "the pattern has no pulse");
    return true;
}

static struct pattern *find(const struct patterns *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++) {
        if (ascii_case_equal(patterns->list[i].name, name))
            return &patterns->list[i];
    }
    return NULL;
}

static bool apply_line(struct patterns *patterns, const struct ini_line *line,
                       struct failure *failure)
{
    struct effect effect = {0};
    if (!name_is_file_name(line->key))
        return fail(failure, FAILURE_INVALID, "a pattern's name must be " FILE_NAME_RULE);
    if (!parse(line->value, &effect, failure))
        return false;
    struct pattern *pattern = find(patterns, line->key);
    if (!pattern && patterns->count == MAX_PATTERNS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d patterns", MAX_PATTERNS);
    if (!pattern) {
        patterns->list = array_reserve(patterns->list, &patterns->capacity, patterns->count + 1,
                                       sizeof *pattern);
        pattern = &patterns->list[patterns->count++];
    }
    *pattern = (struct pattern){line->key, line->value};
    return true;
}

static void apply_file(struct patterns *patterns, const struct ini_file *file,
                       struct problems *problems)
{
    for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
        struct failure failure;
        if (strcmp(file->lines[i].section, "haptics") == 0 &&
            !apply_line(patterns, &file->lines[i], &failure))
            problems_add(problems, file->file, file->lines[i].line, failure.message);
    }
}

void patterns_init(struct patterns *patterns, const struct layers *layers,
                   struct problems *problems)
{
    *patterns = (struct patterns){0};
    apply_file(patterns, stock_ini("config/haptics", "patterns"), problems);
    for (size_t i = 0; i < layers->count; i++)
        apply_file(patterns, layers->files[i], problems);
}

void patterns_finish(struct patterns *patterns)
{
    free(patterns->list);
}

bool patterns_fill(const struct patterns *patterns, const char *name, struct effect *effect,
                   struct failure *failure)
{
    const struct pattern *pattern = find(patterns, name);
    if (pattern && effect->step_count > 0)
        return fail(failure, FAILURE_INVALID, "give \"pattern\" or \"sequence\", not both");
    if (pattern)
        return parse(pattern->text, effect, failure);
    fail(failure, FAILURE_NOT_FOUND, "there is no haptic pattern \"%.128s\"", name);
    for (size_t i = 0; i < patterns->count; i++)
        failure_append_choice(failure, i, patterns->list[i].name);
    return false;
}
