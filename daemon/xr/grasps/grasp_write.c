/* Writes a grasp back into the text that it was read from, so that all else stays byte for byte. */
#include "alloc.h"
#include "ascii.h"
#include "grasp_format.h"
#include "text_stream.h"
#include "utf8.h"

struct writer {
    const struct grasp *grasp;
    struct text_stream *out;
    size_t old_step_count;
    bool dropping; /* it is in the section of a step that the grasp no longer has */
};

static char *new_general_value(const struct writer *writer, const struct ini_line *line)
{
    const struct grasp *grasp = writer->grasp;
    if (strcmp(line->key, "numberofepisodes") == 0 && grasp->step_count != writer->old_step_count)
        return alloc_format("%zu", grasp->step_count);
    const char *text = line->value;
    if (strcmp(line->key, "name") == 0)
        text = grasp->name;
    else if (strcmp(line->key, "skeletalname") == 0)
        text = grasp->skeleton;
    if (strcmp(text, line->value) == 0)
        return NULL;
    return alloc_text(text);
}

/* Returns NULL for a line that stays as it is. */
static char *new_value(const struct writer *writer, const struct ini_line *line)
{
    if (ascii_case_equal(line->section, GENERAL_SECTION))
        return new_general_value(writer, line);
    enum rotation_set set;
    size_t step;
    const char *value;
    int bone = line_bone(writer->grasp, line, &value);
    if (bone == NO_BONE || !section_is_step(line->section, &set, &step) ||
        step >= writer->grasp->step_count)
        return NULL;
    struct rotator rotator = *grasp_rotator(writer->grasp, step, bone, set);
    struct rotator old;
    struct failure ignored;
    if (rotator_parse(value, &old, &ignored) && rotator_equal(old, rotator))
        return NULL;
    char text[ROTATOR_TEXT_SIZE];
    rotator_format(rotator, text);
    return alloc_text(text);
}

/* The old value ends the line, but for a closing quote, spaces and a comment. The rest is kept. */
static void put_line(const struct writer *writer, const struct ini_line *setting, const char *line,
                     size_t length, const char *value)
{
    const char *old = setting->value;
    if (!ascii_case_equal(setting->section, GENERAL_SECTION))
        line_bone(writer->grasp, setting, &old);
    struct line_span span = ini_locate(line, length, old);
    text_printf(writer->out, "%.*s%s%.*s", (int)span.start, line, value, (int)(length - span.end),
                line + span.end);
}

/* Unused sections of the old text would be in the way of new steps. */
static bool is_dropped(const struct writer *writer, const char *section)
{
    enum rotation_set set;
    size_t step;
    size_t count = writer->grasp->step_count;
    return count != writer->old_step_count && section_is_step(section, &set, &step) &&
           (step >= count || step >= writer->old_step_count);
}

static void put_old_lines(struct writer *writer)
{
    const struct ini_file *source = writer->grasp->source;
    const char *rest = utf8_skip_bom(source->text);
    text_put_bytes(writer->out, source->text, (size_t)(rest - source->text));
    size_t next_line = 0;
    size_t next_section = 0;
    for (int number = 1; *rest; number++) {
        const char *line = rest;
        size_t length = strcspn(line, "\r\n");
        rest += length;
        if (*rest == '\r')
            rest++;
        if (*rest == '\n')
            rest++;
        if (next_section < source->section_count && source->sections[next_section].line == number)
            writer->dropping = is_dropped(writer, source->sections[next_section++].name);
        bool is_setting = next_line < source->count && source->lines[next_line].line == number;
        char *value = NULL;
        if (is_setting)
            value = new_value(writer, &source->lines[next_line++]);
        if (value && !writer->dropping) {
            put_line(writer, &source->lines[next_line - 1], line, length, value);
            line += length;
        }
        if (!writer->dropping)
            text_put_bytes(writer->out, line, (size_t)(rest - line));
        free(value);
    }
}

static void put_new_step(const struct writer *writer, size_t step, const char *line_end)
{
    const struct grasp *grasp = writer->grasp;
    for (enum rotation_set set = 0; set < SET_COUNT; set++) {
        text_printf(writer->out, "%s[%s%zu]%s", line_end, set_sections[set], step, line_end);
        for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
            char text[ROTATOR_TEXT_SIZE];
            rotator_format(*grasp_rotator(grasp, step, bone, set), text);
            text_printf(writer->out, "%s=%s%s", grasp->bones[bone].name, text, line_end);
        }
    }
}

char *grasp_write(const struct grasp *grasp)
{
    const struct ini_file *source = grasp->source;
    double old_count;
    ini_to_number(ini_find(source, "generalinformations", "numberofepisodes")->value, &old_count,
                  NULL);
    struct writer writer = {
        .grasp = grasp,
        .out = text_open(),
        .old_step_count = (size_t)old_count,
    };
    put_old_lines(&writer);
    const char *line_end = strstr(source->text, "\r\n") ? "\r\n" : "\n";
    for (size_t step = writer.old_step_count; step < grasp->step_count; step++)
        put_new_step(&writer, step, line_end);
    return text_close(writer.out);
}
