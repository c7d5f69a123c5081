#include "game_match.h"

#include "ascii.h"

#define ENTRY_EXTENSION ".desktop"

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static const char *skip_separators(const char *text)
{
    return text + strspn(text, "/\\");
}

/*
 * Returns the rest of the path after the pattern's names, or NULL if it does not start with them.
 */
static const char *skip_names(const char *path, const char *pattern, bool ignores_case)
{
    for (pattern = skip_separators(pattern); *pattern; pattern = skip_separators(pattern)) {
        path = skip_separators(path);
        size_t length = strcspn(pattern, "/\\");
        if (strcspn(path, "/\\") != length)
            return NULL;
        if (ignores_case && ascii_case_compare(path, pattern, length) != 0)
            return NULL;
        if (!ignores_case && strncmp(path, pattern, length) != 0)
            return NULL;
        path += length;
        pattern += length;
    }
    return skip_separators(path);
}

/* A pattern that starts with a slash must fit from the top. Any other may start at any folder. */
static bool path_fits(const char *path, const char *pattern, bool is_folder, bool ignores_case)
{
    if (!path || !pattern)
        return false;
    bool is_whole = is_separator(*pattern);
    if (is_whole && !is_separator(*path))
        return false;
    if ((pattern[0] == '~' || pattern[0] == '.') && is_separator(pattern[1]))
        pattern += 2;
    for (path = skip_separators(path); *path; path = skip_separators(path)) {
        const char *rest = skip_names(path, pattern, ignores_case);
        if (rest && (is_folder || !*rest))
            return true;
        if (is_whole)
            return false;
        path += strcspn(path, "/\\");
    }
    return false;
}

static bool has_path(const struct window_program *program, const char *pattern, bool is_folder)
{
    return path_fits(program->executable, pattern, is_folder, false) ||
           path_fits(program->command, pattern, is_folder, program->is_windows) ||
           path_fits(program->script, pattern, is_folder, program->is_windows);
}

static bool has_wrapper(const struct window_program *program, const char *pattern)
{
    for (size_t i = 0; i < MAX_WRAPPERS; i++) {
        if (path_fits(program->wrappers[i], pattern, false, false))
            return true;
    }
    return false;
}

static bool is_same_name(const char *wanted, const char *name)
{
    return wanted && name && ascii_case_equal(wanted, name);
}

static bool is_same_entry(const char *wanted, const char *entry)
{
    if (!wanted || !entry || !ascii_case_starts_with(wanted, entry))
        return false;
    const char *rest = wanted + strlen(entry);
    return !*rest || ascii_case_equal(rest, ENTRY_EXTENSION);
}

bool game_matches_program(const struct listed_game *game, const struct window_program *program)
{
    return has_path(program, game->match[GAME_PROGRAM], false) ||
           has_wrapper(program, game->match[GAME_PROGRAM]) ||
           has_path(program, game->match[GAME_FOLDER], true) ||
           is_same_entry(game->match[GAME_ENTRY], program->entry) ||
           is_same_name(game->match[GAME_FLATPAK], program->flatpak);
}

bool game_matches_app_id(const struct listed_game *game, const char *app_id)
{
    return is_same_name(game->match[GAME_WINDOW], app_id) ||
           is_same_name(game->match[GAME_FLATPAK], app_id) ||
           is_same_entry(game->match[GAME_ENTRY], app_id);
}
