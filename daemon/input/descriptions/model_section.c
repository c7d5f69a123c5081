#include "model_section.h"

#include <math.h>

#include "alloc.h"
#include "inputs.h"
#include "source_names.h"
#include "spelling.h"
#include "stock.h"

static const char RANGE_SUFFIX[] = ".range";

static const struct device_class *class_of(const char *section, struct failure *failure)
{
    size_t length = strcspn(section, " \t");
    fail(failure, FAILURE_INVALID, "[%.128s] is none of", section);
    const char *separator = " ";
    for (size_t i = 0; device_class_at(i); i++) {
        const struct device_class *device_class = device_class_at(i);
        if (!device_class->leading_input)
            continue;
        if (strlen(device_class->name) == length &&
            strncmp(section, device_class->name, length) == 0)
            return device_class;
        failure_append(failure, "%s[%s NAME]", separator, device_class->name);
        separator = ", ";
    }
    return NULL;
}

static struct described_input *find_input(const struct device_description *description,
                                          const char *name, size_t length)
{
    for (size_t i = 0; i < description->input_count; i++) {
        struct described_input *input = &description->inputs[i];
        if (strlen(input->name) == length && strncmp(input->name, name, length) == 0)
            return input;
    }
    return NULL;
}

static void drop_input(struct device_description *description, const struct described_input *input)
{
    if (input)
        array_remove(description->inputs, &description->input_count,
                     (size_t)(input - description->inputs), sizeof *input);
}

/* The failure already says that the key is no input. A misspelt other key gets a better message. */
static bool refuse_key(const char *key, struct failure *failure)
{
    struct spelling spelling = {.typed = key};
    spelling_offer(&spelling, "match");
    spelling_offer(&spelling, "layout");
    spelling_offer(&spelling, "force_gain");
    if (!spelling.nearest)
        return false;
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a key of a description", key);
    spelling_suggest(&spelling, failure);
    return false;
}

static bool read_input(struct device_description *description,
                       const struct device_class *device_class, const struct ini_line *line,
                       struct failure *failure)
{
    uint16_t index = input_find(device_class, line->key, strlen(line->key), failure);
    if (index == INPUT_NONE)
        return refuse_key(line->key, failure);
    const struct input *input = &device_class->inputs[index];
    if (input->type != VALUE_AXIS && input->type != VALUE_BUTTON)
        return fail(failure, FAILURE_INVALID, "\"%s\" is a pair; describe %s/x and %s/y", line->key,
                    line->key, line->key);
    bool is_signed = input->type == VALUE_AXIS && !(input->flags & INPUT_UNSIGNED);
    struct described_input described = {
        .is_button = input->type == VALUE_BUTTON,
        .is_signed = is_signed,
        .range = {-1, -1, 1},
        .line = line->line,
    };
    if (is_signed)
        described.range[1] = 0;
    snprintf(described.name, sizeof described.name, "%s", input->name);
    if (*line->value && !source_parse(line->value, &described.source, failure))
        return false;
    drop_input(description, find_input(description, line->key, strlen(line->key)));
    description->inputs = array_reserve(description->inputs, &description->input_capacity,
                                        description->input_count + 1, sizeof described);
    if (*line->value)
        description->inputs[description->input_count++] = described;
    return true;
}

static bool parse_range(struct described_input *input, const char *text, struct failure *failure)
{
    double positions[3];
    size_t count;
    if (!ini_to_range(text, positions, &count, failure))
        return false;
    if (input->is_signed && count != 3)
        return fail(failure, FAILURE_INVALID,
                    "the range of \"%s\" is three positions: left, centre, right", input->name);
    if (!input->is_signed && count != 2)
        return fail(failure, FAILURE_INVALID, "the range of \"%s\" is two positions: rest, full",
                    input->name);
    /* Two positions are those at which the input reads 0 and 1, which come last. */
    memcpy(input->range + 3 - count, positions, count * sizeof positions[0]);
    return true;
}

/* An input whose range is bad is left out: a pedal the wrong way round is a stuck throttle. */
static bool read_range(struct device_description *description, const struct ini_line *line,
                       struct failure *failure)
{
    int length = (int)(strlen(line->key) - strlen(RANGE_SUFFIX));
    struct described_input *input = find_input(description, line->key, (size_t)length);
    if (!input)
        return fail(failure, FAILURE_INVALID, "the section has no good line for \"%.*s\"",
                    length < MAX_NAME ? length : MAX_NAME, line->key);
    if (parse_range(input, line->value, failure))
        return true;
    drop_input(description, input);
    return false;
}

static bool read_match(struct model_section *section, const struct ini_line *line, bool is_repeat,
                       struct failure *failure)
{
    model_match_finish(&section->match);
    bool is_good = model_match_parse(&section->match, line->value, failure);
    section->has_bad_match |= !is_good || is_repeat;
    return is_good;
}

static bool read_layout(struct device_description *description, const struct ini_line *line,
                        struct failure *failure)
{
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", line->value);
    ini_lower(name);
    const struct stock_file *file = stock_require("config/layouts", name, "layout", failure);
    if (!file)
        return false;
    description->layout = file->name;
    return true;
}

static bool read_gain(struct model_section *section, const struct ini_line *line,
                      struct failure *failure)
{
    double gain;
    if (!model_section_is_wheel(section))
        return fail(failure, FAILURE_INVALID, "only a wheel has a force_gain");
    if (!ini_to_number(line->value, &gain, failure))
        return false;
    if (fabs(gain) > 1)
        return fail(failure, FAILURE_INVALID, "force_gain must be from -1 to 1, not %g", gain);
    section->description.force_gain = gain;
    section->has_gain = true;
    return true;
}

static bool is_range(const struct ini_line *line)
{
    const char *dot = strrchr(line->key, '.');
    return dot && strcmp(dot, RANGE_SUFFIX) == 0;
}

/* Sections may share a name, so a key that the file has twice need not be twice in this one. */
static int find_earlier_line(const struct ini_line *first, const struct ini_line *line)
{
    if (!line->earlier_line)
        return 0;
    for (; first < line; first++) {
        if (strcmp(first->key, line->key) == 0)
            return first->line;
    }
    return 0;
}

static bool read_line(struct model_section *section, const struct device_class *device_class,
                      const struct ini_line *first, const struct ini_line *line,
                      struct failure *failure)
{
    struct ini_line in_section = *line;
    in_section.earlier_line = find_earlier_line(first, line);
    bool is_good;
    if (is_range(line))
        is_good = read_range(&section->description, line, failure);
    else if (strcmp(line->key, "match") == 0)
        is_good = read_match(section, line, in_section.earlier_line, failure);
    else if (strcmp(line->key, "layout") == 0)
        is_good = read_layout(&section->description, line, failure);
    else if (strcmp(line->key, "force_gain") == 0)
        is_good = read_gain(section, line, failure);
    else
        is_good = read_input(&section->description, device_class, line, failure);
    return is_good && ini_check_unique(&in_section, failure);
}

static void note_mistake(struct model_section *section, int line, const char *cause,
                         struct problems *problems)
{
    problems_add(problems, section->description.file, line, cause);
    if (!section->bad_line)
        section->bad_line = line;
}

static bool has_unread_line(const struct ini_file *file, int header)
{
    for (size_t i = 0; i < file->section_count; i++) {
        if (file->sections[i].line == header)
            return file->sections[i].has_unread_line;
    }
    return false;
}

bool model_section_read(struct model_section *section, const struct ini_file *file,
                        const struct ini_line *first, const struct ini_line *end,
                        struct problems *problems)
{
    struct failure failure;
    const struct device_class *device_class = class_of(first->section, &failure);
    if (!device_class) {
        problems_add(problems, file->file, first->section_line, failure.message);
        return false;
    }
    *section = (struct model_section){
        .description =
            {
                .class_name = device_class->name,
                .file = alloc_text(file->file),
                .force_gain = 1,
            },
        .line = first->section_line,
    };
    /* A range may stand before its input, so ranges have a second round. */
    for (int round = 0; round < 2; round++) {
        for (const struct ini_line *line = first; line < end; line++) {
            if (is_range(line) != round || problems_overwhelm(problems))
                continue;
            if (!read_line(section, device_class, first, line, &failure))
                note_mistake(section, line->line, failure.message, problems);
        }
    }
    if (section->match.count == 0 && !section->has_bad_match) {
        section->has_bad_match = true;
        note_mistake(section, section->line,
                     "the section needs \"match\": USB ids such as 046d:c29b, which are in the "
                     "device's id in `interactctl devices`",
                     problems);
    }
    /* With nothing but its match, it says that the model is to be left alone. */
    bool says_more = section->has_gain || section->description.layout || section->bad_line ||
                     has_unread_line(file, section->line);
    section->adjusts = section->description.input_count == 0 && says_more;
    return true;
}

void model_section_finish(struct model_section *section)
{
    free(section->description.file);
    free(section->description.inputs);
    model_match_finish(&section->match);
}
