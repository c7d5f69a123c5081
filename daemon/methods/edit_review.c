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

/* The profile's file for the game may hide the new line; that is told as a conflict with itself. */
static void write_binding_conflicts(struct review *review, struct binding_view *game, size_t layer)
{
    struct writer *result = review->result;
    const struct line_key *key = &review->key;
    const struct action *action = action_list_find(&game->actions, key->name, NULL);
    review->is_known |= action != NULL;
    if (!action || key->kind != KEY_OF_BINDING)
        return;
    binding_view_edit(game, layer, review->edit);
    const struct table_entry *entry =
        binding_table_entry(&game->table, (size_t)(action - game->actions.actions),
                            (size_t)(key->device_class - device_class_at(0)));
    const struct bound_line *line = &entry->parts[key->part];
    const struct ini_file *top = game->layers.files[game->layers.count - 1];
    if (line->file == game->layers.files[layer]) {
        write_each_conflict(result, game, game->scope.app, action, line);
        return;
    }
    /* A line for the whole action hides those for its parts. */
    enum part part = line->file ? key->part : PART_WHOLE;
    if (entry->parts[part].file != top)
        return;
    writer_begin_map(result, NULL);
    writer_text(result, "app", game->scope.app);
    write_action_key(result, action, part);
    write_chords(result, &entry->parts[part].chords, key->device_class);
    writer_bool(result, "overrides", true);
    writer_end(result);
}

static void review_in_game(void *review, struct binding_view *game)
{
    if (!game->stock)
        write_binding_conflicts(review, game, game->layers.count - 2);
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
        write_binding_conflicts(review, view, top);
    else
        write_hiding_app_files(review, view);
    if (!*view->scope.app && names_action(&review->key))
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
