#include "edit_review.h"

#include "alloc.h"
#include "binding_details.h"
#include "binding_edits.h"
#include "binding_listing.h"
#include "file_check.h"
#include "results.h"

struct review {
    struct writer *result;
    const struct edit *edit;
    struct line_key key;
    bool is_known; /* some game that has run has the action */
};

/* The app is "" for a line that holds in every game. */
static void write_hiding_lines(const struct review *review, const struct ini_file *file,
                               const char *app, bool is_same_file)
{
    struct writer *result = review->result;
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (!binding_edit_is_hidden_by(review->edit, line, is_same_file))
            continue;
        writer_begin_map(result, NULL);
        writer_text(result, "app", app);
        writer_text(result, "class", line->section);
        writer_text(result, "action", line->key);
        writer_text(result, "inputs", line->value);
        writer_bool(result, "overrides", true);
        writer_end(result);
    }
}

static void write_mode_conflicts(const struct review *review, struct binding_view *game,
                                 size_t layer)
{
    binding_view_edit(game, layer, review->edit);
    const struct command *mode = commands_find_mode(&game->table.commands, review->edit->key);
    for (size_t i = 0; mode && device_class_at(i); i++) {
        const struct bound_line *line = table_entry_line(
            binding_table_entry_of(&game->table, &mode->action, device_class_at(i)), NO_MODE,
            PART_WHOLE);
        if (line && line->file == game->layers.files[layer])
            write_each_conflict(review->result, game, &mode->action, line, SIZE_MAX);
    }
}

/* The profile's file for the game may hide the new line; that is told as a conflict with itself. */
static void write_binding_conflicts(const struct review *review, struct binding_view *game,
                                    size_t layer)
{
    const struct line_key *key = &review->key;
    binding_view_edit(game, layer, review->edit);
    struct table_place place = {
        .action = binding_table_find(&game->table, key->name),
        .device_class = key->device_class,
    };
    if (!place.action)
        return;
    const struct table_entry *entry =
        binding_table_entry_of(&game->table, place.action, key->device_class);
    mode_id mode = binding_table_find_mode(&game->table, key->mode);
    place.line = table_entry_line(entry, mode, key->part);
    if (place.line && place.line->file == game->layers.files[layer]) {
        write_each_conflict(review->result, game, place.action, place.line, SIZE_MAX);
        return;
    }
    /* A line for the whole action hides those for its parts. */
    if (!place.line)
        place.line = table_entry_line(entry, mode, PART_WHOLE);
    if (!place.line || place.line->file != game->layers.files[game->layers.count - 1])
        return;
    writer_begin_map(review->result, NULL);
    writer_text(review->result, "app", game->scope.app);
    write_line(review->result, &game->table, &place);
    writer_bool(review->result, "overrides", true);
    writer_end(review->result);
}

/* The edit goes into that layer of the game. */
static void write_game_conflicts(struct review *review, struct binding_view *game, size_t layer)
{
    if (review->key.kind == KEY_OF_MODE)
        write_mode_conflicts(review, game, layer);
    if (review->key.kind == KEY_OF_BINDING)
        write_binding_conflicts(review, game, layer);
    review->is_known |= binding_table_find(&game->table, review->key.name) != NULL;
}

static void review_in_game(void *review, struct binding_view *game)
{
    if (!game->stock)
        write_game_conflicts(review, game, game->layers.count - 2);
}

/* A profile may have a file for a game that has yet to run, so these are found by their names. */
static void write_hiding_app_files(const struct review *review, struct binding_view *view)
{
    const struct store *store = view->files.store;
    char *folder = alloc_format("profiles/%s/apps", view->scope.profile);
    char **names = store->list(store, folder);
    for (char **name = names; *name; name++) {
        char *dot = strrchr(*name, '.');
        if (!dot || strcmp(dot, ".ini") != 0)
            continue;
        *dot = '\0';
        char *file_name = profile_file_name(view->scope.profile, *name);
        struct ini_file *file = user_files_get(&view->files, file_name);
        write_hiding_lines(review, file, *name, false);
        ini_unref(file);
        free(file_name);
    }
    store_free_list(names);
    free(folder);
}

static bool names_action(const struct line_key *key)
{
    return key->kind == KEY_OF_BINDING || (key->kind == KEY_OF_OPTION && !line_key_is_for_all(key));
}

static void write_conflicts(struct review *review, struct binding_view *view)
{
    size_t top = view->layers.count - 1;
    writer_begin_list(review->result, "conflicts");
    write_hiding_lines(review, view->layers.files[top], view->scope.app, true);
    if (*view->scope.app)
        write_game_conflicts(review, view, top);
    else
        write_hiding_app_files(review, view);
    if (!*view->scope.app && (names_action(&review->key) || review->key.kind == KEY_OF_MODE))
        binding_view_for_each_game(view, review_in_game, review);
    writer_end(review->result);
}

/* The save makes the profile, which is right unless its name is a slip in interactd.ini. */
static void warn_of_new_profile(const struct binding_view *view, struct problems *problems)
{
    char found[MAX_NAME + 1];
    struct failure failure;
    if (view->scope.session ||
        profile_find_in(view->files.store, view->scope.profile, found, &failure))
        return;
    fail(&failure, FAILURE_NOT_FOUND, "there was no profile \"%s\", so this makes it",
         view->scope.profile);
    problems_warn(problems, "", 0, failure.message);
}

static bool check_line(struct writer *result, struct binding_view *view, const struct edit *edit,
                       struct failure *failure)
{
    char *text = edit_apply(edit, "");
    struct ini_file *file = ini_parse("", text);
    struct problems problems = {0};
    file_check(view, file, *view->scope.app, &problems);
    warn_of_new_profile(view, &problems);
    write_warnings(result, &problems, view->scope.hidden_folder);
    ini_unref(file);
    free(text);
    return problems_check(&problems, failure);
}

bool edit_review(struct writer *result, struct binding_view *view, const struct edit *edit,
                 struct failure *failure)
{
    if (!check_line(result, view, edit, failure))
        return false;
    write_scope(result, &view->scope);
    write_text_hiding(result, "file", view->layers.files[view->layers.count - 1]->file,
                      view->scope.hidden_folder);
    char *line = alloc_format("[%s] %s = %s", edit->section, edit->key, edit->value);
    writer_text(result, "line", line);
    free(line);

    struct review review = {result, edit, line_key_parse(edit->section, edit->key), false};
    write_conflicts(&review, view);
    writer_bool(result, "known", review.is_known || !names_action(&review.key));
    return true;
}
