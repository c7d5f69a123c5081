#include "binding_listing.h"

#include "binding_details.h"
#include "results.h"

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

static void write_bindings(struct writer *result, const struct binding_view *view,
                           const char *section, const char *key, bool details)
{
    const struct binding_table *table = &view->table;
    writer_begin_list(result, "bindings");
    for (size_t i = 0; i < view->actions.count * table->class_count; i++) {
        const struct action *action = &view->actions.actions[i / table->class_count];
        const struct device_class *device_class = device_class_at(i % table->class_count);
        bool wanted = (!*section || strcmp(section, device_class->name) == 0) &&
                      (!*key || strcmp(key, action->key) == 0);
        for (enum part part = 0; wanted && part < PART_COUNT; part++) {
            const struct bound_line *line = &table->entries[i].parts[part];
            if (!line->file)
                continue;
            writer_begin_map(result, NULL);
            write_action_key(result, action, part);
            write_chords(result, &line->chords, device_class);
            write_origin(result, view, line->file, line->line);
            if (details)
                write_line_conflicts(result, view, action, line);
            writer_end(result);
        }
    }
    writer_end(result);
}

/*
 * Options, remaps and settings; and for a game that is not known, its bindings as they are written.
 */
static void write_other_lines(struct writer *result, const struct binding_view *view)
{
    writer_begin_list(result, "settings");
    for (size_t layer = 0; layer < view->layers.count; layer++) {
        const struct ini_file *file = view->layers.files[layer];
        for (size_t i = 0; i < file->count; i++) {
            const struct ini_line *line = &file->lines[i];
            if (binding_view_knows_game(view) &&
                line_key_parse(line->section, line->key).kind == KEY_OF_BINDING)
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
    write_bindings(result, view, section, key, details);
    write_other_lines(result, view);
    if (details)
        write_options(result, view);
    write_problems(result, &view->problems, view->scope.hidden_folder);
    writer_end(result);
}
