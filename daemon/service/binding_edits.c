#include "binding_edits.h"

#include "line_key.h"

/* True if the line has that key, or one that goes on from it after a dot. */
static bool is_under(const struct ini_line *line, const char *key)
{
    size_t length = strlen(key);
    if (strncmp(line->key, key, length) != 0)
        return false;
    return line->key[length] == '\0' || line->key[length] == '.';
}

static bool covers_binding(const struct edit *edit, const struct ini_line *line)
{
    if (strcmp(line->section, edit->section) != 0 || !is_under(line, edit->key))
        return false;
    return strcmp(line->key, edit->key) == 0 ||
           line_key_parse(line->section, line->key).kind == KEY_OF_BINDING;
}

struct edit binding_edit_set(const char *section, const char *key, const char *value)
{
    struct edit edit = {.section = section, .key = key, .value = value};
    if (device_class_find(section, NULL))
        edit.covers = covers_binding;
    return edit;
}

static bool is_named(const struct edit *edit, const struct ini_line *line)
{
    if (*edit->section && strcmp(line->section, edit->section) != 0)
        return false;
    return !*edit->key || is_under(line, edit->key);
}

/* Options, remaps and settings are how a person plays at all, so they go only when named. */
static bool covers_reset(const struct edit *edit, const struct ini_line *line)
{
    if (!is_named(edit, line))
        return false;
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.kind == KEY_OF_BINDING || strcmp(line->key, edit->key) == 0)
        return true;
    return !key.device_class && *edit->section;
}

static bool covers_options(const struct edit *edit, const struct ini_line *line)
{
    return is_named(edit, line) && line_key_parse(line->section, line->key).kind == KEY_OF_OPTION;
}

struct edit binding_edit_reset(const char *section, const char *key, bool options)
{
    struct edit edit = {.section = section, .key = key, .covers = covers_reset};
    if (options)
        edit.covers = covers_options;
    return edit;
}

static bool options_overlap(const struct line_key *a, const struct line_key *b)
{
    if (a->option != b->option)
        return false;
    if (a->device_class && b->device_class && a->device_class != b->device_class)
        return false;
    return line_key_is_for_all(a) || line_key_is_for_all(b) || strcmp(a->name, b->name) == 0;
}

bool binding_edit_is_hidden_by(const struct edit *edit, const struct ini_line *line,
                               bool is_same_file)
{
    struct line_key ours = line_key_parse(edit->section, edit->key);
    struct line_key theirs = line_key_parse(line->section, line->key);
    if (ours.kind == KEY_OF_BINDING || ours.kind != theirs.kind)
        return false;
    if (ours.kind == KEY_OF_OPTION) {
        if (is_same_file && line_key_rank(&theirs) <= line_key_rank(&ours))
            return false;
        return options_overlap(&ours, &theirs);
    }
    if (is_same_file)
        return false;
    return strcmp(line->section, edit->section) == 0 && strcmp(line->key, edit->key) == 0;
}
