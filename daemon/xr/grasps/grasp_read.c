/* Reads a grasp file, and reports every mistake with its line. */
#include <stdarg.h>

#include "alloc.h"
#include "ascii.h"
#include "axes.h"
#include "c_numbers.h"
#include "grasp_format.h"
#include "mirror.h"

static const char NAMES_SECTION[] = "BoneNames";

/* The two sections that give each bone a number. */
static const struct {
    const char *section;
    int highest;
} numberings[] = {
    {"BoneToFingerTypeInformations", NO_FINGER},
    {"BoneTypeInformations", NO_BONE_TYPE},
};

enum {
    NUMBERINGS = COUNT_OF(numberings),
    MAX_TABLES = NUMBERINGS + MAX_GRASP_STEPS * SET_COUNT,
};

/* A table is a section with a line for each bone: the numberings, and then the steps. */
struct reader {
    struct grasp *grasp;
    const struct ini_file *source;
    struct problems *problems;
    int headers[MAX_TABLES];
    uint64_t bones_seen[MAX_TABLES];
};

__attribute__((format(printf, 3, 4))) static bool add_problem(struct reader *reader, int line,
                                                              const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line == 0)
        line = 1;
    problems_add(reader->problems, reader->source->file, line, cause);
    return false;
}

/* A key may be repeated, unless that makes it ambiguous. */
static const struct ini_line *find_line(struct reader *reader, const char *section, const char *key)
{
    const struct ini_file *source = reader->source;
    const struct ini_line *found = NULL;
    for (size_t i = 0; i < source->count; i++) {
        const struct ini_line *line = &source->lines[i];
        if (!ascii_case_equal(line->key, key) || !ascii_case_equal(line->section, section))
            continue;
        if (found && strcmp(found->value, line->value) != 0) {
            add_problem(reader, line->line, "%s has another value on line %d", key, found->line);
            break;
        }
        found = line;
    }
    return found;
}

static const struct ini_line *require_line(struct reader *reader, const char *section,
                                           const char *key)
{
    const struct ini_line *line = find_line(reader, section, key);
    if (line && *line->value)
        return line;
    int header = 0;
    for (size_t i = 0; i < reader->source->section_count; i++) {
        if (ascii_case_equal(reader->source->sections[i].name, section))
            header = reader->source->sections[i].line;
    }
    if (header && line)
        add_problem(reader, line->line, "[%s] lacks %s", section, key);
    else if (header)
        add_problem(reader, header, "[%s] lacks %s", section, key);
    else
        add_problem(reader, 0, "there is no section [%s], with %s", section, key);
    return NULL;
}

static bool read_whole(struct reader *reader, int line, const char *what, const char *text,
                       int lowest, int highest, int *out_number)
{
    double number;
    if (!ini_to_number(text, &number, NULL) || number < lowest || number > highest ||
        number != floor(number))
        return add_problem(reader, line, "%s must be a whole number from %d to %d, not \"%.128s\"",
                           what, lowest, highest, text);
    *out_number = (int)number;
    return true;
}

static size_t read_count(struct reader *reader, const char *key, int highest)
{
    const struct ini_line *line = require_line(reader, GENERAL_SECTION, key);
    int count = 0;
    if (line)
        read_whole(reader, line->line, key, line->value, 1, highest, &count);
    return (size_t)count;
}

static char *read_text(struct reader *reader, const char *key)
{
    const struct ini_line *line = require_line(reader, GENERAL_SECTION, key);
    if (!line)
        return alloc_text("");
    return alloc_text(line->value);
}

/* The name becomes a key, and a segment of a path. */
static void add_bone(struct reader *reader, const struct ini_line *line)
{
    struct grasp *grasp = reader->grasp;
    const char *name = line->value;
    if (strlen(name) > MAX_NAME || strpbrk(name, "/=[#\"'") || name[0] == ':')
        add_problem(reader, line->line,
                    "a bone's name has %d bytes at most, and none of / = [ # or quotes", MAX_NAME);
    for (size_t i = 0; i < grasp->bone_count; i++) {
        if (ascii_case_equal(grasp->bones[i].name, name))
            add_problem(reader, line->line, "the bone \"%.128s\" is listed twice", name);
    }
    grasp->bones[grasp->bone_count++] = (struct bone){
        .name = alloc_text(name),
        .mirrored_name = mirror_name(name),
        .finger = NO_FINGER,
        .type = NO_BONE_TYPE,
        .parent = NO_BONE,
    };
}

static void read_bones(struct reader *reader, size_t count)
{
    if (count == 0)
        return;
    char key[32];
    for (size_t i = 0; i < count; i++) {
        snprintf(key, sizeof key, "BoneName%zu", i);
        const struct ini_line *line = require_line(reader, NAMES_SECTION, key);
        if (line)
            add_bone(reader, line);
    }
    snprintf(key, sizeof key, "BoneName%zu", count);
    const struct ini_line *extra = find_line(reader, NAMES_SECTION, key);
    if (extra)
        message_list_add_line(&reader->grasp->warnings, reader->source->file, extra->line,
                              "this bone is past NumberOfBones, and is not used");
}

/* Returns MAX_TABLES for any other section. */
static size_t table_of(const struct reader *reader, const char *section)
{
    for (size_t i = 0; i < NUMBERINGS; i++) {
        if (ascii_case_equal(section, numberings[i].section))
            return i;
    }
    enum rotation_set set;
    size_t step;
    if (!section_is_step(section, &set, &step) || step >= reader->grasp->step_count)
        return MAX_TABLES;
    return NUMBERINGS + step * SET_COUNT + set;
}

static void read_table_line(struct reader *reader, size_t table, const struct ini_line *line)
{
    const char *value;
    int index = line_bone(reader->grasp, line, &value);
    if (index == NO_BONE)
        return;
    struct bone *bone = &reader->grasp->bones[index];
    bool differs = false;
    if (table < NUMBERINGS) {
        int *number = table == 0 ? &bone->finger : &bone->type;
        int old = *number;
        read_whole(reader, line->line, bone->name, value, 0, numberings[table].highest, number);
        differs = old != *number;
    } else {
        struct rotator *rotator = grasp_rotator(reader->grasp, (table - NUMBERINGS) / SET_COUNT,
                                                index, (table - NUMBERINGS) % SET_COUNT);
        struct rotator old = *rotator;
        struct failure failure;
        if (!rotator_parse(value, rotator, &failure))
            add_problem(reader, line->line, "%s: %s", bone->name, failure.message);
        differs = !rotator_equal(old, *rotator);
    }
    if (differs && reader->bones_seen[table] >> index & 1)
        add_problem(reader, line->line, "%s is in this section twice, with two values", bone->name);
    reader->bones_seen[table] |= (uint64_t)1 << index;
}

static void check_table(struct reader *reader, size_t table)
{
    const struct grasp *grasp = reader->grasp;
    size_t step = (table - NUMBERINGS) / SET_COUNT;
    char *section;
    if (table < NUMBERINGS)
        section = alloc_text(numberings[table].section);
    else
        section = alloc_format("%s%zu", set_sections[(table - NUMBERINGS) % SET_COUNT], step);
    if (!reader->headers[table] && table < NUMBERINGS)
        add_problem(reader, 0, "there is no section [%s]", section);
    else if (!reader->headers[table])
        add_problem(reader, find_line(reader, GENERAL_SECTION, "NumberOfEpisodes")->line,
                    "NumberOfEpisodes is %zu, but step %zu has no section [%s]", grasp->step_count,
                    step, section);
    for (size_t bone = 0; reader->headers[table] && bone < grasp->bone_count; bone++) {
        if (!(reader->bones_seen[table] >> bone & 1))
            add_problem(reader, reader->headers[table], "[%s] lacks the bone %s", section,
                        grasp->bones[bone].name);
    }
    free(section);
}

static void read_tables(struct reader *reader)
{
    struct grasp *grasp = reader->grasp;
    const struct ini_file *source = reader->source;
    grasp->rotators = alloc_zeroed(grasp->step_count * grasp->bone_count, sizeof *grasp->rotators);
    for (const struct ini_section *section = source->sections;
         section < source->sections + source->section_count; section++) {
        size_t table = table_of(reader, section->name);
        enum rotation_set set;
        size_t step;
        if (table < MAX_TABLES)
            reader->headers[table] = section->line;
        else if (section_is_step(section->name, &set, &step) && set == SET_BEFORE)
            message_list_add_line(&grasp->warnings, source->file, section->line,
                                  "this step is past NumberOfEpisodes, and is not used");
    }
    for (size_t i = 0; i < source->count && !problems_overwhelm(reader->problems); i++) {
        size_t table = table_of(reader, source->lines[i].section);
        if (table < MAX_TABLES)
            read_table_line(reader, table, &source->lines[i]);
    }
    for (size_t table = 0; table < NUMBERINGS + grasp->step_count * SET_COUNT; table++)
        check_table(reader, table);
}

static void read_axes(struct reader *reader)
{
    static const char *const keys[] = {"Bone", "Forward", "Palm", "Thumb"};
    struct axes *axes = &reader->grasp->axes;
    vec3s *directions[] = {&axes->bone, &axes->forward, &axes->palm, &axes->thumb};
    size_t count = 0; /* none, Bone alone, or all */
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (find_line(reader, "Axes", keys[i]))
            count = i == 0 ? 1 : COUNT_OF(keys);
    }
    for (size_t i = 0; i < count; i++) {
        const struct ini_line *line = require_line(reader, "Axes", keys[i]);
        if (!line)
            continue;
        if (!axis_parse(line->value, directions[i]))
            add_problem(reader, line->line, "%s must be X, Y, Z, -X, -Y or -Z, not \"%.128s\"",
                        keys[i], line->value);
        for (size_t other = 1; other < i; other++) {
            if (glms_vec3_dot(*directions[i], *directions[other]) != 0)
                add_problem(reader, line->line, "%s and %s lie on one axis", keys[other], keys[i]);
        }
    }
    if (count < COUNT_OF(keys))
        *axes = axes_infer(reader->grasp, axes->bone);
}

struct grasp *grasp_read(const char *file, const char *text, struct problems *problems)
{
    struct grasp *grasp = alloc_zeroed(1, sizeof *grasp);
    grasp->references = 1;
    grasp->source = ini_parse(file, text);
    struct problems found = {0};
    problems_add_all(&found, &grasp->source->problems);
    struct reader reader = {.grasp = grasp, .source = grasp->source, .problems = &found};
    if (found.mistakes.count == 0) {
        grasp->name = read_text(&reader, "Name");
        grasp->skeleton = read_text(&reader, "SkeletalName");
        grasp->step_count = read_count(&reader, "NumberOfEpisodes", MAX_GRASP_STEPS);
        read_bones(&reader, read_count(&reader, "NumberOfBones", MAX_BONES));
    }
    if (found.mistakes.count == 0)
        read_tables(&reader);
    if (found.mistakes.count == 0) {
        grasp_complete(grasp);
        read_axes(&reader);
    }
    if (found.mistakes.count > 0) {
        grasp_unref(grasp);
        grasp = NULL;
    }
    problems_add_all(problems, &found);
    problems_finish(&found);
    return grasp;
}
