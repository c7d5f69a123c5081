#include "history.h"

#include "alloc.h"
#include "edit.h"
#include "history_record.h"
#include "mapping_file.h"
#include "user_files.h"

#define FOLDER "history"

/* Returns 0 for a file that is no record. */
static unsigned long number_of(const char *record_name)
{
    char *end;
    unsigned long number = strtoul(record_name, &end, 10);
    if (*end != '.')
        return 0;
    return number;
}

static unsigned long latest_number(char *const *records)
{
    unsigned long latest = 0;
    for (; *records; records++) {
        if (number_of(*records) > latest)
            latest = number_of(*records);
    }
    return latest;
}

static void remove_record(const struct store *store, const char *record_name)
{
    char *name = alloc_format(FOLDER "/%s", record_name);
    store->remove(store, name, &(struct failure){0});
    free(name);
}

/* Gives the change its number, and makes room for it. */
static void begin(struct change *change, const struct store *store)
{
    char **records = store->list(store, FOLDER);
    change->number = latest_number(records) + 1;
    for (char **record = records; *record; record++) {
        if (number_of(*record) > 0 && change->number - number_of(*record) >= MAX_HISTORY)
            remove_record(store, *record);
    }
    store_free_list(records);
}

/* Returns the name of the record's file, for the caller to free; or NULL. */
static char *write_record(struct change *change, const struct store *store,
                          const struct history_record *record, struct failure *failure)
{
    if (change->number == 0)
        begin(change, store);
    change->steps++;
    char *name = alloc_format(FOLDER "/%lu.%u", change->number, change->steps);
    char *text = history_record_format(record);
    struct failure cause;
    if (!store->write(store, name, text, &cause)) {
        fail(failure, cause.code, "cannot save %s/%s, since no copy can be kept: %.1024s",
             store->root, record->name, cause.message);
        free(name);
        name = NULL;
    }
    free(text);
    return name;
}

static void note_lines(struct change *change, const struct store *store, const char *name,
                       const char *before, const char *after)
{
    char *path = alloc_format("%s/%s", store->root, name);
    line_changes_find(&change->lines, path, before, after);
    free(path);
}

static void note_move(struct change *change, const struct store *store, const char *from,
                      const char *to)
{
    free(change->moved_from);
    free(change->moved_to);
    change->moved_from = alloc_format("%s/%s", store->root, from);
    change->moved_to = alloc_format("%s/%s", store->root, to);
}

static const char *text_or_stand_in(const char *text, const char *name)
{
    if (!text)
        return user_file_stand_in(name);
    return text;
}

/* What the change that is continued has done to one file. */
struct earlier_step {
    char *record_name;
    char *text; /* the record borrows it */
    struct history_record record;
};

static void earlier_step_finish(struct earlier_step *step)
{
    free(step->record_name);
    free(step->text);
    *step = (struct earlier_step){0};
}

/* Returns false for a move, and for a record that is damaged. The caller finishes the step. */
static bool read_earlier_step(const struct store *store, const char *record_name,
                              struct earlier_step *out_step)
{
    out_step->record_name = alloc_format(FOLDER "/%s", record_name);
    out_step->text = store->read(store, out_step->record_name, &(struct failure){0});
    if (!out_step->text || !history_record_parse(out_step->text, &out_step->record))
        return false;
    return out_step->record.kind != STEP_MOVED;
}

/*
 * Gives the change the number of the one that it continues, if the two can become one. Returns the
 * step that has already written this file then; else all zeros.
 */
static struct earlier_step resume(struct change *change, const struct store *store,
                                  const char *name, const char *old)
{
    char **records = store->list(store, FOLDER);
    bool can_resume = latest_number(records) == change->continued;
    struct earlier_step found = {0};
    unsigned last_step = 0;
    for (char **record = records; can_resume && *record; record++) {
        if (number_of(*record) != change->continued)
            continue;
        unsigned number = (unsigned)strtoul(strchr(*record, '.') + 1, NULL, 10);
        if (number > last_step)
            last_step = number;
        struct earlier_step step = {0};
        can_resume = read_earlier_step(store, *record, &step);
        if (can_resume && !found.text && strcmp(step.record.name, name) == 0) {
            can_resume = old && strcmp(old, step.record.after) == 0;
            found = step;
        } else {
            earlier_step_finish(&step);
        }
    }
    store_free_list(records);
    if (can_resume) {
        change->number = change->continued;
        change->steps = last_step;
    } else {
        earlier_step_finish(&found);
    }
    return found;
}

/*
 * `old` is NULL for a file that is not there yet. The new step takes the place of the earlier one,
 * so that a change has one record for each file, however often it is continued.
 */
static bool replace(struct change *change, const struct store *store, const char *name,
                    const char *old, const char *text, const struct earlier_step *earlier,
                    struct failure *failure)
{
    struct history_record record = {.kind = STEP_CREATED, .after = text};
    snprintf(record.name, sizeof record.name, "%s", name);
    if (earlier->text) {
        record = earlier->record;
        record.after = text;
    } else if (old) {
        record.kind = STEP_EDITED;
        record.before = old;
        record.before_length = strlen(old);
    }
    char *record_name = write_record(change, store, &record, failure);
    if (!record_name)
        return false;
    bool is_written = store->update(store, name, old, text, failure);
    if (is_written)
        note_lines(change, store, name, text_or_stand_in(old, name), text);
    else
        store->remove(store, record_name, &(struct failure){0});
    if (is_written && earlier->text)
        store->remove(store, earlier->record_name, &(struct failure){0});
    free(record_name);
    return is_written;
}

bool change_write(struct change *change, const struct store *store, const char *name,
                  const char *original, const char *text, struct failure *failure)
{
    char *old = store->read(store, name, failure);
    if (!old && failure->code != FAILURE_NONE)
        return false;
    if (original && strcmp(text_or_stand_in(old, name), original) != 0) {
        free(old);
        return store_fail_as_edited(store, name, failure);
    }
    bool is_done = strcmp(text_or_stand_in(old, name), text) == 0;
    if (!is_done) {
        struct earlier_step earlier = {0};
        if (change->continued > 0)
            earlier = resume(change, store, name, old);
        is_done = replace(change, store, name, old, text, &earlier, failure);
        earlier_step_finish(&earlier);
    }
    free(old);
    return is_done;
}

bool change_move(struct change *change, const struct store *store, const char *from, const char *to,
                 const char *back, struct failure *failure)
{
    struct history_record record = {.kind = STEP_MOVED};
    snprintf(record.name, sizeof record.name, "%s", back);
    snprintf(record.target, sizeof record.target, "%s", to);
    char *record_name = write_record(change, store, &record, failure);
    if (!record_name)
        return false;
    bool is_moved = store->move(store, from, to, failure);
    if (!is_moved)
        store->remove(store, record_name, &(struct failure){0});
    else if (strcmp(from, back) == 0)
        note_move(change, store, from, to);
    free(record_name);
    return is_moved;
}

/* True if the key reads in the file as it did right after the change. */
static bool is_untouched(const struct changed_line *line, const struct ini_file *after,
                         const struct ini_file *now)
{
    const struct ini_line *then = ini_find(after, line->section, line->key);
    const struct ini_line *current = ini_find(now, line->section, line->key);
    if (!then || !current)
        return then == current;
    return strcmp(then->value, current->value) == 0;
}

static char *apply_edit(char *text, const struct changed_line *line, const char *value)
{
    struct edit edit = {.section = line->section, .key = line->key, .value = value};
    char *edited = edit_apply(&edit, text);
    free(text);
    return edited;
}

/* Returns the current text with the step's lines taken back, for the caller to free. */
static char *take_back_lines(struct change *change, const char *path, const char *before,
                             const char *after, const char *current)
{
    struct line_changes step = {0};
    line_changes_find(&step, path, before, after);
    struct ini_file *old = ini_parse("", before);
    struct ini_file *then = ini_parse("", after);
    struct ini_file *now = ini_parse("", current);
    char *text = alloc_text(current);
    for (size_t i = 0; i < step.added.count; i++) {
        const struct changed_line *line = &step.added.lines[i];
        if (is_untouched(line, then, now) && !ini_find(old, line->section, line->key))
            text = apply_edit(text, line, NULL);
    }
    for (size_t i = 0; i < step.removed.count; i++) {
        const struct changed_line *line = &step.removed.lines[i];
        if (is_untouched(line, then, now))
            text = apply_edit(text, line, line->value);
        else
            line_list_add(&change->kept, line);
    }
    ini_unref(old);
    ini_unref(then);
    ini_unref(now);
    line_changes_finish(&step);
    return text;
}

static bool has_same_mapping(const char *first, const char *second, const char *guid)
{
    char *a = mapping_file_find(first, guid);
    char *b = mapping_file_find(second, guid);
    bool is_same = a == b || (a && b && strcmp(a, b) == 0);
    free(a);
    free(b);
    return is_same;
}

/* Takes over the text. */
static char *set_mapping(char *text, const char *guid, const char *mapping)
{
    char *edited = mapping_file_set(text, guid, mapping);
    free(text);
    return edited;
}

/* The same for the file of pads' mappings. */
static char *take_back_mappings(struct change *change, const char *path, const char *before,
                                const char *after, const char *current)
{
    struct line_changes step = {0};
    line_changes_find(&step, path, before, after);
    char *text = alloc_text(current);
    for (size_t i = 0; i < step.added.count; i++) {
        if (has_same_mapping(after, current, step.added.lines[i].key))
            text = set_mapping(text, step.added.lines[i].key, NULL);
    }
    for (size_t i = 0; i < step.removed.count; i++) {
        const struct changed_line *line = &step.removed.lines[i];
        if (has_same_mapping(after, current, line->key))
            text = set_mapping(text, line->key, line->value);
        else
            line_list_add(&change->kept, line);
    }
    line_changes_finish(&step);
    return text;
}

/* Returns what the file held before the step, for the caller to free. */
static char *text_before(const struct history_record *record)
{
    if (record->kind == STEP_CREATED)
        return alloc_text(user_file_stand_in(record->name));
    return alloc_format("%.*s", (int)record->before_length, record->before);
}

/* Returns a name beside the file that nothing has yet, for the caller to free. */
static char *spare_name(const struct store *store, const char *name)
{
    for (unsigned number = 1;; number++) {
        char *spare = alloc_format("%s.edited-%u", name, number);
        char *text = store->read(store, spare, &(struct failure){0});
        if (!text)
            return spare;
        free(text);
        free(spare);
    }
}

/*
 * Two versions of a script cannot be merged line by line. So that neither is lost, the edited one
 * is kept under another name. It stays in place if there was no script before it.
 */
static bool undo_edited_script(struct change *change, const struct store *store, const char *name,
                               const char *before, const char *stored, struct failure *failure)
{
    const char *current = text_or_stand_in(stored, name);
    if (!*before || strcmp(before, current) == 0)
        return true;
    if (*current) {
        char *spare = spare_name(store, name);
        bool is_kept = store->write(store, spare, current, failure);
        if (is_kept)
            note_move(change, store, name, spare);
        free(spare);
        if (!is_kept)
            return false;
    }
    return store->update(store, name, stored, before, failure);
}

static bool undo_write(struct change *change, const struct store *store,
                       const struct history_record *record, struct failure *failure)
{
    const char *name = record->name;
    char *stored = store->read(store, name, failure);
    if (!stored && failure->code != FAILURE_NONE)
        return false;
    const char *current = text_or_stand_in(stored, name);
    char *before = text_before(record);
    bool is_as_left = strcmp(current, record->after) == 0;
    if (!is_as_left && user_file_is_script(name)) {
        bool is_back = undo_edited_script(change, store, name, before, stored, failure);
        free(before);
        free(stored);
        return is_back;
    }

    char *path = alloc_format("%s/%s", store->root, name);
    char *text;
    if (is_as_left)
        text = alloc_text(before);
    else if (mapping_file_is_named(name))
        text = take_back_mappings(change, path, before, record->after, current);
    else
        text = take_back_lines(change, path, before, record->after, current);

    bool is_undone = true;
    if (is_as_left && record->kind == STEP_CREATED)
        is_undone = store->remove(store, name, failure);
    else if (strcmp(text, current) != 0)
        is_undone = store->update(store, name, stored, text, failure);
    if (is_undone)
        line_changes_find(&change->lines, path, current, text);
    free(text);
    free(before);
    free(path);
    free(stored);
    return is_undone;
}

/*
 * A record stays if its file cannot be written just now. One that is damaged, or whose folder
 * cannot be moved, goes after its failure, or it would stand in the way of all older ones.
 */
static bool undo_step(struct change *change, const struct store *store, const char *record_name,
                      struct failure *failure)
{
    char *name = alloc_format(FOLDER "/%s", record_name);
    char *text = store->read(store, name, failure);
    struct history_record record;
    bool is_undone = false;
    bool stays = false;
    if (!text || !history_record_parse(text, &record)) {
        fail(failure, FAILURE_FILE, "%s/%s is damaged, so that change cannot be taken back",
             store->root, name);
    } else if (record.kind == STEP_MOVED) {
        is_undone = store->move(store, record.target, record.name, failure);
        note_move(change, store, record.target, record.name);
    } else {
        is_undone = undo_write(change, store, &record, failure);
        stays = !is_undone;
    }
    if (!stays)
        remove_record(store, record_name);
    free(text);
    free(name);
    return is_undone;
}

bool change_undo(struct change *change, const struct store *store, struct failure *failure)
{
    char **records = store->list(store, FOLDER);
    unsigned long latest = latest_number(records);
    bool is_undone = latest > 0;
    if (!is_undone)
        fail(failure, FAILURE_NOT_FOUND, "there is nothing to undo");
    for (char **record = records; is_undone && *record; record++) {
        if (number_of(*record) == latest)
            is_undone = undo_step(change, store, *record, failure);
    }
    store_free_list(records);
    return is_undone;
}

void change_finish(struct change *change)
{
    line_changes_finish(&change->lines);
    line_list_finish(&change->kept);
    free(change->moved_from);
    free(change->moved_to);
}
