#include "declared_actions.h"

#include <stdio.h>

#include "alloc.h"
#include "ascii.h"
#include "section.h"
#include "spelling.h"
#include "utf8.h"

/*
 * Goes through the lines of a file that declare actions. The INI reader gives names in lower case,
 * and ends a value at any ";". So this follows along in the file's text, where a name has its
 * capitals and a label is whole.
 */
struct reader {
    const struct ini_file *file; /* may be NULL */
    size_t next_index;
    const char *text; /* from the start of the line `text_line` */
    int text_line;

    /* The current declaration. Each has room for one byte past the limit, which is then refused. */
    const struct ini_line *line;
    char name[MAX_NAME + 2];
    char set[MAX_NAME + 2];
    char type[MAX_NAME + 2];
    char label[MAX_NAME + 2];
};

static struct reader reader_of(const struct ini_file *file)
{
    if (!file)
        return (struct reader){0};
    return (struct reader){.file = file, .text = utf8_skip_bom(file->text), .text_line = 1};
}

/* Copies a line as it was written. It cannot go back to an earlier one. */
static void copy_written_line(struct reader *reader, int line, char out_text[MAX_INI_LINE + 1])
{
    for (; reader->text_line < line; reader->text_line++) {
        reader->text += strcspn(reader->text, "\r\n");
        if (*reader->text == '\r')
            reader->text++;
        if (*reader->text == '\n')
            reader->text++;
    }
    snprintf(out_text, MAX_INI_LINE + 1, "%.*s", (int)strcspn(reader->text, "\r\n"), reader->text);
}

/* Copies a name with the capitals that it has in the text. */
static void copy_written_name(const char *text, const char *name, char out_name[MAX_NAME + 2])
{
    const char *written = ascii_case_find(text, name);
    if (!written)
        written = name;
    snprintf(out_name, MAX_NAME + 2, "%.*s", (int)strlen(name), written);
}

static void read_set(struct reader *reader)
{
    char header[MAX_INI_LINE + 1];
    copy_written_line(reader, reader->line->section_line, header);
    const char *after_word = ascii_case_find(header, ACTIONS_SECTION) + strlen(ACTIONS_SECTION);
    copy_written_name(after_word, ini_section_name(reader->line->section, ACTIONS_SECTION),
                      reader->set);
}

static bool is_end_of_line(const char *text)
{
    while (ini_space_length(text) > 0)
        text += ini_space_length(text);
    return !*text || *text == ';' || *text == '#';
}

/* Takes the label from between its quotes in the line. Returns false if they are not closed. */
static bool read_quoted_label(struct reader *reader, const char *written_line,
                              const struct ini_quotes *quotes)
{
    const char *value = strpbrk(written_line, "=:");
    const char *label = strstr(value, quotes->opening) + strlen(quotes->opening);
    for (const char *end = strstr(label, quotes->closing); end;
         end = strstr(end + 1, quotes->closing)) {
        if (is_end_of_line(end + strlen(quotes->closing))) {
            snprintf(reader->label, sizeof reader->label, "%.*s", (int)(end - label), label);
            return true;
        }
    }
    return false;
}

/* The value is a type, and then perhaps a label. */
static void read_value(struct reader *reader, const char *written_line)
{
    const char *value = reader->line->value;
    size_t type_length = strcspn(value, ", \t");
    snprintf(reader->type, sizeof reader->type, "%.*s", (int)type_length, value);

    const char *label = value + type_length + strspn(value + type_length, ", \t");
    const struct ini_quotes *quotes = ini_quotes_at(label);
    if (!quotes || !read_quoted_label(reader, written_line, quotes))
        snprintf(reader->label, sizeof reader->label, "%s", label);
}

/* Moves on to the next declaration. Returns false after the last. */
static bool read_next(struct reader *reader)
{
    while (reader->file && reader->next_index < reader->file->count) {
        const struct ini_line *line = &reader->file->lines[reader->next_index++];
        bool is_in_same_section = reader->line && reader->line->section == line->section;
        if (!is_in_same_section && section_parse(line->section).kind != SECTION_ACTIONS)
            continue;
        reader->line = line;
        if (!is_in_same_section)
            read_set(reader);
        char written[MAX_INI_LINE + 1];
        copy_written_line(reader, line->line, written);
        copy_written_name(written, line->key, reader->name);
        read_value(reader, written);
        return true;
    }
    return false;
}

bool declared_actions_exist(const struct layers *layers)
{
    for (size_t i = 0; i < layers->game_count; i++) {
        struct reader reader = reader_of(layers->files[i]);
        if (read_next(&reader))
            return true;
    }
    return false;
}

/* As everywhere in an INI file, letter case makes no difference. Returns NULL if there is none. */
static struct action_set *find_set(const struct action_list *list, const char *name)
{
    for (size_t i = 0; i < list->set_count; i++) {
        if (ascii_case_equal(list->sets[i].name, name))
            return &list->sets[i];
    }
    return NULL;
}

static bool parse_type(const char *word, enum value_type *out_type, struct failure *failure)
{
    const char *names[VALUE_POINTS + 1] = {0};
    memcpy(names, value_type_names, VALUE_POINTS * sizeof *names);
    if (!*word)
        return fail(failure, FAILURE_INVALID, "an action needs a type, as in \"jump = button\"");
    int index = spelling_choose(names, word, "a type of action", failure);
    if (index < 0)
        return false;
    *out_type = (enum value_type)index;
    return true;
}

static bool add_action(const struct reader *reader, struct action_list *list,
                       struct path_tree *tree, struct failure *failure)
{
    struct action_declaration declaration = {.name = reader->name, .file = reader->file->file};
    if (*reader->label)
        declaration.label = reader->label;
    const struct action_set *known_set = find_set(list, reader->set);
    if (known_set)
        declaration.set = known_set->name;
    else if (*reader->set)
        declaration.set = reader->set;
    if (!parse_type(reader->type, &declaration.type, failure))
        return false;
    return action_list_add(list, tree, &declaration, failure);
}

bool declared_actions_add(const struct layers *layers, struct action_list *list,
                          struct path_tree *tree, struct failure *failure)
{
    struct problems problems = {0};
    for (size_t i = 0; i < layers->game_count; i++) {
        struct reader reader = reader_of(layers->files[i]);
        while (read_next(&reader) && !problems_overwhelm(&problems)) {
            struct failure cause;
            if (add_action(&reader, list, tree, &cause))
                continue;
            problems_add(&problems, reader.file->file, reader.line->line, cause.message);
            if (list->count == MAX_ACTIONS)
                break;
        }
    }
    return problems_check(&problems, failure);
}

static bool switch_set(const struct ini_line *line, bool is_strict, struct action_list *list,
                       struct failure *failure)
{
    bool is_on;
    if (!ini_check_unique(line, failure) || !ini_to_bool(line->value, &is_on, failure))
        return false;
    struct action_set *set = find_set(list, line->key);
    if (!set && is_strict)
        return action_list_find_set(list, line->key, failure);
    if (set)
        action_list_start_set(list, set, is_on);
    return true;
}

bool declared_actions_switch_sets(const struct layers *layers, struct action_list *list,
                                  struct failure *failure)
{
    struct problems problems = {0};
    for (size_t layer = 0; layer < layers->game_count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(&problems); i++) {
            const struct ini_line *line = &file->lines[i];
            struct failure cause;
            if (strcmp(line->section, SETS_SECTION) == 0 &&
                !switch_set(line, layer < layers->strict_count, list, &cause))
                problems_add(&problems, file->file, line->line, cause.message);
        }
    }
    return problems_check(&problems, failure);
}

bool declared_actions_agree(const struct ini_file *a, const struct ini_file *b)
{
    struct reader first = reader_of(a);
    struct reader second = reader_of(b);
    while (read_next(&first)) {
        if (!read_next(&second))
            return false;
        if (strcmp(first.name, second.name) != 0 || strcmp(first.set, second.set) != 0 ||
            !ascii_case_equal(first.type, second.type) || strcmp(first.label, second.label) != 0)
            return false;
    }
    return !read_next(&second);
}
