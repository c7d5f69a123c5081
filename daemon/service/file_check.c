#include "file_check.h"

#include "alloc.h"
#include "known_apps.h"
#include "line_fit.h"
#include "merge_layers.h"
#include "profile_names.h"

enum {
    MAX_DOUBTS = 4096,
    MAX_SEARCHES = 200, /* for the nearest name, in each game; they are slow */
};

/* A line that names something which the view's game lacks, and what other games make of it. */
struct doubt {
    const struct ini_line *line;
    struct line_key key;
    struct spelling spelling;
    char nearest[MAX_NAME + 1]; /* a copy of the spelling's, which must outlive its game */
    bool is_slip_here;          /* it looks like a typo for a name that the view's game has */

    bool fits;               /* some game can use the line */
    char *refusal;           /* why the first game that has the name cannot use the line */
    bool is_refused_by_game; /* rather than by a stock script */
    bool is_refusal_firm;    /* it is a mistake, and not only worth a warning */
};

struct check {
    struct ini_file *file;
    struct problems *problems;
    bool is_for_one_game;
    bool has_game;
    bool may_be_read; /* some game in question may read a setting that it has not declared */
    struct doubt *doubts;
    size_t doubt_count;
};

/* A game with the file on top of its layers. It must not move. */
struct trial {
    struct layers layers;
    struct binding_table table;
    struct game_names names;
};

static void trial_init(struct trial *trial, const struct binding_view *game, struct ini_file *file)
{
    trial->layers = game->stage->files.add_default_bindings(&game->layers, &game->actions);
    layers_push(&trial->layers, file);
    struct problems unused = {0};
    merge_layers(&trial->table, &game->actions, &trial->layers, NULL, &unused);
    problems_finish(&unused);
    game_names_init(&trial->names, &trial->table, &game->settings, &trial->layers);
}

static void trial_finish(struct trial *trial)
{
    game_names_finish(&trial->names);
    binding_table_finish(&trial->table);
}

static void report(const struct check *check, const struct ini_line *line, bool is_mistake,
                   const char *cause)
{
    if (is_mistake)
        problems_add(check->problems, check->file->file, line->line, cause);
    else
        problems_warn(check->problems, check->file->file, line->line, cause);
}

static void search_nearest(struct doubt *doubt, const struct game_names *game)
{
    game_names_offer(game, &doubt->key, &doubt->spelling);
    if (!doubt->spelling.nearest || doubt->spelling.nearest == doubt->nearest)
        return;
    snprintf(doubt->nearest, sizeof doubt->nearest, "%s", doubt->spelling.nearest);
    doubt->spelling.nearest = doubt->nearest;
}

static void add_doubt(struct check *check, const struct ini_line *line,
                      const struct game_names *game)
{
    if (check->doubt_count == MAX_DOUBTS)
        return;
    struct doubt *doubt = &check->doubts[check->doubt_count++];
    doubt->line = line;
    doubt->key = line_unknown_key(game, line);
    doubt->spelling = line_spelling(line, &doubt->key);
    if (check->doubt_count <= MAX_SEARCHES)
        search_nearest(doubt, game);
    doubt->is_slip_here = check->has_game && spelling_is_slip(&doubt->spelling);
}

static void check_profile(const struct check *check, const struct binding_view *view,
                          const struct binding_table *table, const struct ini_line *line)
{
    struct line_key key = line_key_parse(line->section, line->key);
    const struct command *command = commands_find(&table->commands, key.name);
    if (key.kind != KEY_OF_BINDING || !command || command->kind != COMMAND_PROFILE || !*line->value)
        return;
    char found[MAX_NAME + 1];
    struct failure failure;
    if (!profile_find_in(view->files.store, command->name, found, &failure))
        report(check, line, true, failure.message);
}

static void try_own_game(struct check *check, const struct binding_view *view)
{
    struct trial trial;
    trial_init(&trial, view, check->file);
    for (size_t i = 0; i < check->file->count && !problems_overwhelm(check->problems); i++) {
        const struct ini_line *line = &check->file->lines[i];
        struct failure failure;
        enum line_fit fit = line_fit(&trial.names, line, &failure);
        if (fit == FIT_UNKNOWN)
            add_doubt(check, line, &trial.names);
        else if (fit != FIT_GOOD)
            report(check, line, fit != FIT_UNBOUND, failure.message);
        else
            check_profile(check, view, &trial.table, line);
    }
    trial_finish(&trial);
}

static void note_refusal(struct doubt *doubt, const struct binding_view *game, enum line_fit fit,
                         const char *cause)
{
    if (doubt->refusal)
        return;
    doubt->is_refused_by_game = !game->stock;
    bool is_setting = doubt->key.kind == KEY_OF_SETTING;
    /* The actions of a stock script say little about a game that has yet to run. */
    doubt->is_refusal_firm = fit != FIT_UNBOUND && (!game->stock || is_setting);
    if (!game->stock)
        doubt->refusal = alloc_format("in %s, %s", game->scope.app, cause);
    else if (is_setting)
        doubt->refusal = alloc_text(cause);
    else
        doubt->refusal = alloc_format("in the stock script %s, %s", game->stock, cause);
}

/* Stock scripts come last, and count only for a name that no game of the user's has. */
static void try_other_game(void *data, struct binding_view *game)
{
    struct check *check = data;
    if (!check->has_game && game->settings.may_read_user_file)
        check->may_be_read = true;
    struct trial trial;
    trial_init(&trial, game, check->file);
    size_t searches = 0;
    for (struct doubt *doubt = check->doubts; doubt < check->doubts + check->doubt_count; doubt++) {
        if (game->stock && (doubt->fits || doubt->is_refused_by_game))
            continue;
        struct failure failure;
        enum line_fit fit = line_fit(&trial.names, doubt->line, &failure);
        if (fit == FIT_GOOD) {
            doubt->fits = true;
        } else if (fit != FIT_UNKNOWN) {
            note_refusal(doubt, game, fit, failure.message);
        } else if (!doubt->fits && searches < MAX_SEARCHES) {
            searches++;
            search_nearest(doubt, &trial.names);
        }
    }
    trial_finish(&trial);
}

static bool is_unknown_name_a_mistake(const struct check *check, const struct doubt *doubt,
                                      bool is_stray_option)
{
    bool is_setting = doubt->key.kind == KEY_OF_SETTING;
    if (is_setting && check->may_be_read)
        return false;
    if (check->is_for_one_game || doubt->is_slip_here || is_stray_option)
        return true;
    return is_setting && spelling_is_slip(&doubt->spelling);
}

static void report_unknown_name(const struct check *check, const struct doubt *doubt)
{
    struct failure failure;
    bool is_stray_option = !line_check_stray_option(doubt->line, &doubt->key, &failure);
    if (!is_stray_option) {
        const char *noun = doubt->key.kind == KEY_OF_SETTING ? "setting" : "action";
        if (check->has_game)
            fail(&failure, FAILURE_NOT_FOUND, "the game declares no %s \"%.128s\"", noun,
                 doubt->spelling.typed);
        else
            fail(&failure, FAILURE_NOT_FOUND, "no game that has run has the %s \"%.128s\"", noun,
                 doubt->spelling.typed);
        spelling_suggest(&doubt->spelling, &failure);
    }
    report(check, doubt->line, is_unknown_name_a_mistake(check, doubt, is_stray_option),
           failure.message);
}

static void report_doubt(const struct check *check, const struct doubt *doubt)
{
    if (!doubt->fits && !doubt->refusal)
        report_unknown_name(check, doubt);
    else if (!doubt->fits)
        report(check, doubt->line, doubt->is_refusal_firm, doubt->refusal);
    else if (doubt->is_refused_by_game && doubt->is_refusal_firm)
        report(check, doubt->line, false, doubt->refusal);
}

/* Where the game has its own setting by a name of the service's, the form of any text is good. */
static struct declared_settings shared_names_of(const struct binding_view *view)
{
    struct declared_settings shared = {0};
    for (size_t i = FIRST_SHARED_SETTING; i < END_OF_SHARED_SETTINGS; i++) {
        struct setting row = {.name = service_settings[i].name, .type = SETTING_TEXT};
        if (declared_settings_find(&view->settings.declared, row.name))
            declared_settings_add(&shared, &row, &(struct failure){0});
    }
    return shared;
}

/* This is all that can be said of the file without a game. */
static void check_form(struct binding_view *view, struct ini_file *file, struct problems *problems)
{
    static const struct action_list no_actions;
    struct declared_settings shared = shared_names_of(view);
    struct ini_file *service_file = user_files_get(&view->files, SERVICE_FILE);
    struct player_config config = {.layers = {.files = {ini_ref(file)}, .count = 1},
                                   .stage = view->stage};
    player_config_read_settings(&config, service_file, problems);
    player_config_bind(&config, &no_actions, &shared, service_file, problems);
    view->stage->files.check_settings(config.settings.service, view->files.store, problems);
    player_config_finish(&config);
    declared_settings_finish(&shared);
    ini_unref(service_file);
}

void file_check(struct binding_view *view, struct ini_file *file, bool is_for_one_game,
                struct problems *problems)
{
    bool has_game = view->running || binding_view_knows_game(view);
    size_t most_doubts = file->count < MAX_DOUBTS ? file->count : MAX_DOUBTS;
    struct check check = {
        .file = file,
        .problems = problems,
        .is_for_one_game = is_for_one_game && has_game,
        .has_game = has_game,
        .may_be_read = has_game && view->settings.may_read_user_file,
        .doubts = alloc_zeroed(most_doubts, sizeof(struct doubt)),
    };
    if (*view->scope.app && !has_game)
        known_apps_warn_of_absence(view->files.store, view->scope.app, file->file, problems);
    check_form(view, file, problems);
    try_own_game(&check, view);
    if (check.doubt_count > 0 && !check.is_for_one_game)
        binding_view_for_each_game(view, try_other_game, &check);
    for (size_t i = 0; i < check.doubt_count; i++) {
        report_doubt(&check, &check.doubts[i]);
        free(check.doubts[i].refusal);
    }
    free(check.doubts);
}
