#include "binding_edits.h"

#include "alloc.h"
#include "binding_text.h"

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
    if (section_parse(section).kind == SECTION_OF_CLASS)
        edit.covers = covers_binding;
    return edit;
}

/* Without a key, a section stands for its modes too. */
static bool is_in_section(const struct edit *edit, const struct ini_line *line)
{
    size_t length = strlen(edit->section);
    if (length == 0 || strcmp(line->section, edit->section) == 0)
        return true;
    return !*edit->key && strncmp(line->section, edit->section, length) == 0 &&
           line->section[length] == ' ';
}

static bool is_named(const struct edit *edit, const struct ini_line *line)
{
    if (!is_in_section(edit, line))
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

/* Appends the chords of the slots from `first` to `last`. */
static void copy_slots(struct chord_list *target, const struct chord_list *source, size_t first,
                       size_t last)
{
    size_t slot = 0;
    for (size_t i = 0; i < source->count; i++) {
        slot += !source->chords[i].is_variant;
        if (slot >= first && slot <= last)
            chord_list_add(target, &source->chords[i]);
    }
}

static bool can_take_style(const struct chord *chord)
{
    enum value_type type = chord_last(chord)->input->type;
    return press_style_is_plain(&chord->style) && (type == VALUE_BUTTON || type == VALUE_AXIS);
}

static bool splice(const struct chord_list *old, const struct line_key *key, size_t slot,
                   const char *inputs, struct chord_list *out_chords, struct failure *failure)
{
    copy_slots(out_chords, old, 1, slot - 1);
    size_t first_new = out_chords->count;
    if (!chord_list_parse(out_chords, key->device_class, inputs, failure))
        return false;
    const struct chord *replaced = chord_list_slot(old, slot);
    for (size_t i = first_new; replaced && i < out_chords->count; i++) {
        if (can_take_style(&out_chords->chords[i]))
            out_chords->chords[i].style = replaced->style;
    }
    copy_slots(out_chords, old, slot + 1, SIZE_MAX);
    return true;
}

char *binding_edit_replace_slot(const struct binding_table *table, const struct edit *edit,
                                size_t slot, struct failure *failure)
{
    struct line_key key = line_key_parse(edit->section, edit->key);
    if (key.kind != KEY_OF_BINDING) {
        fail(failure, FAILURE_INVALID, "only the binding of an action has slots");
        return NULL;
    }
    const struct action *action = binding_table_find(table, key.name);
    if (!action) {
        fail(failure, FAILURE_NOT_FOUND,
             "a slot needs a game that has run and has the action \"%s\", since the other slots "
             "may be that game's defaults",
             key.name);
        return NULL;
    }
    mode_id mode = binding_table_find_mode(table, key.mode);
    const struct bound_line *line =
        table_entry_line(binding_table_entry_of(table, action, key.device_class), mode, key.part);
    struct chord_list old = {0};
    if (line && (mode != NO_MODE || !key.mode))
        old = line->chords;

    struct chord_list chords = {0};
    char *text = NULL;
    if (splice(&old, &key, slot, edit->value, &chords, failure))
        text = chord_list_format(&chords, key.device_class);
    chord_list_finish(&chords);
    return text;
}

static bool options_overlap(const struct line_key *a, const struct line_key *b)
{
    if (a->option != b->option || !a->mode != !b->mode)
        return false;
    if (a->mode && strcmp(a->mode, b->mode) != 0)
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
