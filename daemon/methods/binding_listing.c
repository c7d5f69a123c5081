#include "binding_listing.h"

#include "binding_details.h"
#include "results.h"

enum {
    MAX_LISTED_CONFLICTS = 8, /* of each line, or a listing could grow as the square of its lines */
};

/* What a caller has asked for. An empty section or key stands for all. */
struct listing {
    struct writer *result;
    const struct binding_view *view;
    const char *section;
    const char *key;
    bool details;
};

void write_origin(struct writer *result, const struct binding_view *view,
                  const struct ini_file *file, int line)
{
    bool custom = false;
    for (size_t i = view->layers.game_count; i < view->layers.count; i++)
        custom |= view->layers.files[i] == file;
    writer_bool(result, "custom", custom);
    write_text_hiding(result, "file", file->file, view->scope.hidden_folder);
    writer_integer(result, "line", line);
}

static void write_binding(const struct listing *listing, const struct table_place *place)
{
    struct writer *result = listing->result;
    const struct bound_line *line = place->line;
    writer_begin_map(result, NULL);
    write_line(result, &listing->view->table, place);
    write_origin(result, listing->view, line->file, line->line);
    if (listing->details) {
        writer_begin_list(result, "slots");
        write_each_slot(result, &line->chords, place->device_class);
        writer_end(result);
        writer_begin_list(result, "conflicts");
        write_each_conflict(result, listing->view, place->action, line, MAX_LISTED_CONFLICTS);
        writer_end(result);
    }
    writer_end(result);
}

static bool is_wanted(const struct listing *listing, const struct table_place *place)
{
    const struct command *command = command_of(place->action);
    if (command && command->kind == COMMAND_MODE)
        return false;
    if (*listing->section && strcmp(listing->section, place->device_class->name) != 0)
        return false;
    return !*listing->key || strcmp(listing->key, place->action->key) == 0;
}

static void write_rows(const struct listing *listing, const char *name, size_t first, size_t end)
{
    const struct binding_table *table = &listing->view->table;
    writer_begin_list(listing->result, name);
    for (size_t i = first * table->class_count; i < end * table->class_count; i++) {
        const struct table_entry *entry = &table->entries[i];
        struct table_place place = {
            .action = binding_table_action(table, i / table->class_count),
            .device_class = device_class_at(i % table->class_count),
        };
        for (size_t line = 0; line < entry->line_count && is_wanted(listing, &place); line++) {
            place.line = &entry->lines[line];
            write_binding(listing, &place);
        }
    }
    writer_end(listing->result);
}

/* A mode's line is kept in parts, one in the entry of each class. */
static void write_mode_details(const struct listing *listing, const struct action *mode)
{
    const struct binding_table *table = &listing->view->table;
    const struct table_entry *entries = binding_table_entry_of(table, mode, device_class_at(0));
    writer_begin_list(listing->result, "slots");
    for (size_t i = 0; i < table->class_count && entries[i].line_count > 0; i++)
        write_each_slot(listing->result, &entries[i].lines->chords, NULL);
    writer_end(listing->result);
    writer_begin_list(listing->result, "conflicts");
    for (size_t i = 0; i < table->class_count && entries[i].line_count > 0; i++)
        write_each_conflict(listing->result, listing->view, mode, entries[i].lines,
                            MAX_LISTED_CONFLICTS);
    writer_end(listing->result);
}

static void write_definitions(const struct listing *listing, const char *name,
                              enum command_kind kind)
{
    struct writer *result = listing->result;
    const struct commands *commands = &listing->view->table.commands;
    writer_begin_list(result, name);
    for (size_t i = 0; i < commands->count; i++) {
        const struct command *command = &commands->list[i];
        if (command->kind != kind)
            continue;
        writer_begin_map(result, NULL);
        writer_text(result, "name", command->name);
        if (command->file) {
            writer_text(result, "value", command->line->value);
            write_origin(result, listing->view, command->file, command->line->line);
        }
        if (kind == COMMAND_MACRO)
            writer_bool(result, "runs", command->macro.step_count > 0);
        if (kind == COMMAND_MACRO && listing->details)
            write_macro_steps(result, command->line->value);
        if (kind == COMMAND_MODE && listing->details)
            write_mode_details(listing, &command->action);
        writer_end(result);
    }
    writer_end(result);
}

static bool is_in_table(const struct binding_view *view, const struct ini_line *line)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.kind != KEY_OF_BINDING)
        return false;
    return binding_view_knows_game(view) || binding_table_find(&view->table, key.name);
}

/* Options, remaps, settings, modes and macros; and the bindings of a game that is not known. */
static void write_other_lines(struct writer *result, const struct binding_view *view)
{
    writer_begin_list(result, "settings");
    for (size_t layer = 0; layer < view->layers.count; layer++) {
        const struct ini_file *file = view->layers.files[layer];
        for (size_t i = 0; i < file->count; i++) {
            const struct ini_line *line = &file->lines[i];
            if (is_in_table(view, line))
                continue;
            writer_begin_map(result, NULL);
            writer_text(result, "section", line->section);
            writer_text(result, "key", line->key);
            writer_text(result, "value", line->value);
            write_origin(result, view, file, line->line);
            writer_end(result);
        }
    }
    writer_end(result);
}

void write_scope(struct writer *result, const struct binding_scope *scope)
{
    if (*scope->app)
        writer_text(result, "app", scope->app);
    writer_text(result, "profile", scope->profile);
}

void write_listing(struct writer *result, struct binding_view *view, const char *section,
                   const char *key, bool details)
{
    writer_begin_map(result, NULL);
    write_scope(result, &view->scope);
    write_actions(result, &view->actions);
    struct listing listing = {result, view, section, key, details};
    write_rows(&listing, "bindings", 0, view->actions.count);
    write_rows(&listing, "commands", view->actions.count, view->table.row_count);
    write_definitions(&listing, "modes", COMMAND_MODE);
    write_definitions(&listing, "macros", COMMAND_MACRO);
    write_other_lines(result, view);
    if (details)
        write_options(result, view);
    write_problems(result, &view->problems, view->scope.hidden_folder);
    writer_end(result);
}
