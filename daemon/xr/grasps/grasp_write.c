#include "alloc.h"
#include "grasp_format.h"
#include "utf8.h"

struct scribe {
    const struct grasp *grasp;
    FILE *out;
    size_t old_step_count;
    bool dropping; /* the section of a step that it no longer has */
};

static char *new_general_value(const struct scribe *scribe, const struct ini_line *line)
{
    const struct grasp *grasp = scribe->grasp;
    if (strcmp(line->key, "numberofepisodes") == 0 && grasp->step_count != scribe->old_step_count)
        return alloc_format("%zu", grasp->step_count);
    const char *text = strcmp(line->key, "name") == 0           ? grasp->name
                       : strcmp(line->key, "skeletalname") == 0 ? grasp->skeleton
                                                                : line->value;
    return strcmp(text, line->value) == 0 ? NULL : alloc_text(text);
}

/* Returns NULL for a line that stays as it is. */
static char *new_value(const struct scribe *scribe, const struct ini_line *line)
{
    if (strcasecmp(line->section, GENERAL_SECTION) == 0)
        return new_general_value(scribe, line);
    enum rotation_set set;
    size_t step;
    const char *value;
    int bone = line_bone(scribe->grasp, line, &value);
    if (bone == NO_BONE || !section_is_step(line->section, &set, &step) ||
        step >= scribe->grasp->step_count)
        return NULL;
    struct rotator rotator = *grasp_rotator(scribe->grasp, step, bone, set);
    struct rotator old;
    struct failure ignored;
    if (rotator_parse(value, &old, &ignored) && rotator_equal(old, rotator))
        return NULL;
    char text[ROTATOR_TEXT_SIZE];
    rotator_format(rotator, text);
    return alloc_text(text);
}

/* The old value ends the line, but for a closing quote, spaces and a comment. The rest is kept. */
static void put_line(const struct scribe *scribe, const struct ini_line *setting, const char *line,
                     size_t length, const char *value)
{
    const char *old = setting->value;
    if (strcasecmp(setting->section, GENERAL_SECTION) != 0)
        line_bone(scribe->grasp, setting, &old);
    struct line_span span = ini_locate(line, length, old);
    fprintf(scribe->out, "%.*s%s%.*s", (int)span.start, line, value, (int)(length - span.end),
            line + span.end);
}

/* Unused sections of the old text would be in the way of new steps. */
static bool is_dropped(const struct scribe *scribe, const char *section)
{
    enum rotation_set set;
    size_t step;
    size_t count = scribe->grasp->step_count;
    return count != scribe->old_step_count && section_is_step(section, &set, &step) &&
           (step >= count || step >= scribe->old_step_count);
}

static void put_old_lines(struct scribe *scribe)
{
    const struct ini_file *source = scribe->grasp->source;
    const char *rest = utf8_skip_bom(source->text);
    fwrite(source->text, 1, (size_t)(rest - source->text), scribe->out);
    size_t next_line = 0;
    size_t next_section = 0;
    for (int number = 1; *rest; number++) {
        const char *line = rest;
        size_t length = strcspn(line, "\r\n");
        rest += length + (strncmp(line + length, "\r\n", 2) == 0 ? 2 : line[length] != '\0');
        if (next_section < source->section_count && source->sections[next_section].line == number)
            scribe->dropping = is_dropped(scribe, source->sections[next_section++].name);
        bool is_setting = next_line < source->count && source->lines[next_line].line == number;
        char *value = is_setting ? new_value(scribe, &source->lines[next_line++]) : NULL;
        if (value && !scribe->dropping) {
            put_line(scribe, &source->lines[next_line - 1], line, length, value);
            line += length;
        }
        if (!scribe->dropping)
            fwrite(line, 1, (size_t)(rest - line), scribe->out);
        free(value);
    }
}

static void put_new_step(const struct scribe *scribe, size_t step, const char *line_end)
{
    const struct grasp *grasp = scribe->grasp;
    for (enum rotation_set set = 0; set < SET_COUNT; set++) {
        fprintf(scribe->out, "%s[%s%zu]%s", line_end, set_sections[set], step, line_end);
        for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
            char text[ROTATOR_TEXT_SIZE];
            rotator_format(*grasp_rotator(grasp, step, bone, set), text);
            fprintf(scribe->out, "%s=%s%s", grasp->bones[bone].name, text, line_end);
        }
    }
}

char *grasp_write(const struct grasp *grasp)
{
    const struct ini_file *source = grasp->source;
    double old_count;
    ini_to_number(ini_find(source, "generalinformations", "numberofepisodes")->value, &old_count,
                  NULL);
    char *text = NULL;
    size_t size;
    struct scribe scribe = {grasp, alloc_stream(&text, &size), (size_t)old_count, false};
    put_old_lines(&scribe);
    for (size_t step = scribe.old_step_count; step < grasp->step_count; step++)
        put_new_step(&scribe, step, strstr(source->text, "\r\n") ? "\r\n" : "\n");
    fclose(scribe.out);
    return text;
}
