#include <stdarg.h>

#include "alloc.h"
#include "axes.h"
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

__attribute__((format(printf, 3, 4))) static bool complain(struct reader *reader, int line,
                                                           const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    problems_add(reader->problems, reader->source->file, line ? line : 1, cause);
    return false;
}

/* A key may be repeated, unless that makes it ambiguous. */
static const struct ini_line *find_line(struct reader *reader, const char *section, const char *key)
{
    const struct ini_file *source = reader->source;
    const struct ini_line *found = NULL;
    for (size_t i = 0; i < source->count; i++) {
        const struct ini_line *line = &source->lines[i];
        if (strcasecmp(line->key, key) != 0 || strcasecmp(line->section, section) != 0)
            continue;
        if (found && strcmp(found->value, line->value) != 0) {
            complain(reader, line->line, "%s has another value on line %d", key, found->line);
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
        if (strcasecmp(reader->source->sections[i].name, section) == 0)
            header = reader->source->sections[i].line;
    }
    if (header)
        complain(reader, line ? line->line : header, "[%s] lacks %s", section, key);
    else
        complain(reader, 0, "there is no section [%s], with %s", section, key);
    return NULL;
}

static bool read_whole(struct reader *reader, int line, const char *what, const char *text,
                       int lowest, int highest, int *out_number)
{
    double number;
    if (!ini_to_number(text, &number, NULL) || number < lowest || number > highest ||
        number != floor(number))
        return complain(reader, line, "%s must be a whole number from %d to %d, not \"%.128s\"",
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
    return alloc_text(line ? line->value : NULL);
}

/* The name becomes a key, and a segment of a path. */
static void add_bone(struct reader *reader, const struct ini_line *line)
{
    struct grasp *grasp = reader->grasp;
    const char *name = line->value;
    if (strlen(name) > MAX_NAME || strpbrk(name, "/=[#\"'") || name[0] == ':')
        complain(reader, line->line,
                 "a bone's name has %d bytes at most, and none of / = [ # or quotes", MAX_NAME);
    for (size_t i = 0; i < grasp->bone_count; i++) {
        if (strcasecmp(grasp->bones[i].name, name) == 0)
            complain(reader, line->line, "the bone \"%.128s\" is listed twice", name);
    }
    grasp->bones[grasp->bone_count++] =
        (struct bone){alloc_text(name), mirror_name(name), NO_FINGER, NO_BONE_TYPE, NO_BONE};
}

static void read_bones(struct reader *reader, size_t count)
{
    for (size_t i = 0; count > 0 && i <= count; i++) {
        char key[32];
        snprintf(key, sizeof key, "BoneName%zu", i);
        const struct ini_line *line =
            (i < count ? require_line : find_line)(reader, NAMES_SECTION, key);
        if (line && i < count)
            add_bone(reader, line);
        else if (line)
            message_list_add_line(&reader->grasp->warnings, reader->source->file, line->line,
                                  "this bone is past NumberOfBones, and is not used");
    }
}

/* Returns MAX_TABLES for any other section. */
static size_t table_of(const struct reader *reader, const char *section)
{
    for (size_t i = 0; i < NUMBERINGS; i++) {
        if (strcasecmp(section, numberings[i].section) == 0)
            return i;
    }
    enum rotation_set set;
    size_t step;
    return section_is_step(section, &set, &step) && step < reader->grasp->step_count
               ? NUMBERINGS + step * SET_COUNT + set
               : MAX_TABLES;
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
            complain(reader, line->line, "%s: %s", bone->name, failure.message);
        differs = !rotator_equal(old, *rotator);
    }
    if (differs && reader->bones_seen[table] >> index & 1)
        complain(reader, line->line, "%s is in this section twice, with two values", bone->name);
    reader->bones_seen[table] |= (uint64_t)1 << index;
}

static void check_table(struct reader *reader, size_t table)
{
    const struct grasp *grasp = reader->grasp;
    size_t step = (table - NUMBERINGS) / SET_COUNT;
    char *section =
        table < NUMBERINGS
            ? alloc_text(numberings[table].section)
            : alloc_format("%s%zu", set_sections[(table - NUMBERINGS) % SET_COUNT], step);
    if (!reader->headers[table] && table < NUMBERINGS)
        complain(reader, 0, "there is no section [%s]", section);
    else if (!reader->headers[table])
        complain(reader, find_line(reader, GENERAL_SECTION, "NumberOfEpisodes")->line,
                 "NumberOfEpisodes is %zu, but step %zu has no section [%s]", grasp->step_count,
                 step, section);
    for (size_t bone = 0; reader->headers[table] && bone < grasp->bone_count; bone++) {
        if (!(reader->bones_seen[table] >> bone & 1))
            complain(reader, reader->headers[table], "[%s] lacks the bone %s", section,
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
    bool given = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        given |= find_line(reader, "Axes", keys[i]) != NULL;
    if (!given)
        *axes = axes_infer(reader->grasp);
    for (size_t i = 0; given && i < COUNT_OF(keys); i++) {
        const struct ini_line *line = require_line(reader, "Axes", keys[i]);
        if (line && !axis_parse(line->value, directions[i]))
            complain(reader, line->line, "%s must be X, Y, Z, -X, -Y or -Z, not \"%.128s\"",
                     keys[i], line->value);
        for (size_t other = 1; line && other < i; other++) {
            if (glms_vec3_dot(*directions[i], *directions[other]) != 0)
                complain(reader, line->line, "%s and %s lie on one axis", keys[other], keys[i]);
        }
    }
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
