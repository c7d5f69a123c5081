#include "doubtful_lines.h"

#include "line_fit.h"

enum {
    MAX_DOUBTS = 200, /* in one file; finding the nearest name is slow */
};

/* Returns true, with the failure completed, if a name that the game lacks is worth a warning. */
static bool is_suspect(const struct game_names *game, const struct ini_line *line,
                       bool is_for_this_game, struct failure *failure)
{
    struct line_key key = line_unknown_key(game, line);
    if (!line_check_stray_option(line, &key, failure))
        return true;
    struct spelling spelling = line_spelling(line, &key);
    game_names_offer(game, &key, &spelling);
    spelling_suggest(&spelling, failure);
    if (spelling_is_slip(&spelling))
        return true;
    if (key.kind == KEY_OF_SETTING && game->settings->may_read_user_file)
        return false;
    return is_for_this_game;
}

static void review_file(const struct game_names *game, const struct ini_file *file,
                        bool is_for_this_game, struct problems *problems)
{
    size_t doubts = 0;
    for (size_t i = 0; i < file->count && doubts < MAX_DOUBTS; i++) {
        const struct ini_line *line = &file->lines[i];
        struct failure failure;
        enum line_fit fit = line_fit(game, line, &failure);
        if (fit != FIT_GOOD)
            doubts++;
        if (fit == FIT_IDLE ||
            (fit == FIT_UNKNOWN && is_suspect(game, line, is_for_this_game, &failure)))
            problems_warn(problems, file->file, line->line, failure.message);
    }
}

void doubtful_lines_warn(const struct player_config *config, const struct script_settings *settings,
                         struct problems *problems)
{
    const struct layers *layers = &config->layers;
    /* A tool's session has no actions, and every name would be unknown to it. */
    if (config->table.actions->count == 0)
        return;
    struct game_names game;
    game_names_init(&game, &config->table, settings, layers);
    for (size_t i = layers->game_count; i < layers->count; i++)
        review_file(&game, layers->files[i], layers->files[i] == layers->app_file, problems);
    game_names_finish(&game);
}
