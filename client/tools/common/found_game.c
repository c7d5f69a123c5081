#include "found_game.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "checked.h"
#include "game_proposal.h"
#include "text.h"
#include "utf8.h"

json_t *found_game_create(const char *name, const char *source, const char *icon)
{
    char *printable = format_text("%s", name);
    utf8_make_printable(printable);
    size_t length = utf8_valid_length(printable, MIN(strlen(printable), MAX_NAME));
    char id[MAX_NAME + 1];
    game_propose_id(printable, id);
    json_t *game = checked(
        json_pack("{ssss%sss{}}", "app", id, "name", printable, length, "source", source, "match"));
    if (icon && *icon)
        json_object_set_new(game, "icon", json_string(icon));
    free(printable);
    return game;
}

void found_game_set_match(json_t *game, const char *key, const char *value)
{
    json_object_set_new(json_object_get(game, "match"), key, json_string(value));
}

static bool is_script(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char start[3] = "";
    bool has_interpreter = fgets(start, sizeof start, file) && strcmp(start, "#!") == 0;
    fclose(file);
    return has_interpreter;
}

/* Returns the whole path of a file that is there, for g_free(); or NULL. */
static char *find_file(const char *path)
{
    char *found = NULL;
    if (!strchr(path, '/'))
        found = g_find_program_in_path(path);
    if (!found && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        found = g_strdup(path);
    if (!found && !strchr(path, '/'))
        found = g_build_filename("/usr/games", path, NULL);
    char *whole = NULL;
    if (found && g_file_test(found, G_FILE_TEST_IS_REGULAR))
        whole = g_canonicalize_filename(found, NULL);
    g_free(found);
    return whole;
}

/* The kernel shows an executable with its links resolved, and a script as it was called. */
json_t *found_game_of_program(const char *path)
{
    char *found = find_file(path);
    char *real = found ? realpath(found, NULL) : NULL;
    json_t *game = NULL;
    if (real) {
        struct window_program program = {.executable = is_script(real) ? found : real};
        /* A link to a program that does many jobs, as snap does, is known by its own name. */
        if (strcmp(path_base_name(real), "snap") == 0)
            program.executable = found;
        struct game_proposal proposal = game_propose(&program);
        game = found_game_create(proposal.name, "desktop", NULL);
        found_game_set_match(game, proposal.key, proposal.value);
    }
    free(real);
    g_free(found);
    return game;
}
