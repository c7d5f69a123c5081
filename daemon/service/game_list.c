#include "game_list.h"

#include "alloc.h"
#include "ascii.h"
#include "spelling.h"
#include "utf8.h"

const char *const starting_point_names[] = {
    [START_PAD] = "pad",   [START_KEYS] = "keys",       [START_KEYBOARD] = "keyboard",
    [START_GYRO] = "gyro", [START_DESKTOP] = "desktop", NULL,
};

const struct setting game_keys[GAME_KEY_COUNT] = {
    [GAME_PROGRAM] = {.name = "program", .type = SETTING_TEXT, .label = "Program"},
    [GAME_FOLDER] = {.name = "folder", .type = SETTING_TEXT, .label = "Folder"},
    [GAME_ENTRY] = {.name = "entry", .type = SETTING_TEXT, .label = "Desktop entry"},
    [GAME_FLATPAK] = {.name = "flatpak", .type = SETTING_TEXT, .label = "Flatpak"},
    [GAME_WINDOW] = {.name = "window", .type = SETTING_TEXT, .label = "App id of its window"},
    [GAME_NAME] = {.name = "name", .type = SETTING_TEXT, .label = "Name"},
    [GAME_START] =
        {
            .name = "start",
            .type = SETTING_CHOICE,
            .choices = starting_point_names,
            .label = "Starting point",
        },
    [GAME_ON] = {.name = "on", .type = SETTING_BOOLEAN, .label = "Play it through Interact"},
};

/* These are without a slash at either end. */
static const char *const shared_folders[] = {
    "",          "~",           ".",         "app",           "bin",       "home",
    "lib",       "opt",         "snap",      "usr",           "usr/bin",   "usr/lib",
    "usr/lib64", "usr/libexec", "usr/local", "usr/local/bin", "usr/share",
};

bool game_id_check(const char *app, struct failure *failure)
{
    if (strchr(app, '.') || strstr(app, "--"))
        return fail(failure, FAILURE_INVALID,
                    "the id \"%.128s\" has a \".\" or a \"--\", which are kept for sandboxed "
                    "games; write \"-\" instead",
                    app);
    if (!name_is_file_name(app) || strpbrk(app, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        return fail(failure, FAILURE_INVALID,
                    "\"%.128s\" is no id for a game; use up to %d small letters, digits, \"_\" and "
                    "\"-\", as in hollow-knight",
                    app, MAX_NAME);
    return true;
}

static bool is_shared_folder(const char *folder)
{
    folder += strspn(folder, "/\\");
    size_t length = strlen(folder);
    while (length > 0 && strchr("/\\", folder[length - 1]))
        length--;
    size_t user = strlen("home/");
    if (length > user && strncmp(folder, "home/", user) == 0 &&
        !memchr(folder + user, '/', length - user))
        return true;
    for (size_t i = 0; i < COUNT_OF(shared_folders); i++) {
        if (strlen(shared_folders[i]) == length && strncmp(folder, shared_folders[i], length) == 0)
            return true;
    }
    return false;
}

static bool has_control_character(const char *text)
{
    for (; *text; text++) {
        if (utf8_control_length(text) > 0)
            return true;
    }
    return false;
}

static bool check_text(enum game_key key, const char *value, struct failure *failure)
{
    const char *name = game_keys[key].name;
    size_t length = strlen(value);
    size_t limit = MAX_NAME;
    if (key == GAME_PROGRAM || key == GAME_FOLDER)
        limit = MAX_PATH_LENGTH;
    if (length == 0)
        return fail(failure, FAILURE_INVALID, "%s has no value; give it one, or take the line out",
                    name);
    if (length > limit)
        return fail(failure, FAILURE_LIMIT, "%s is longer than the limit of %zu bytes", name,
                    limit);
    if (utf8_valid_length(value, length) != length || has_control_character(value))
        return fail(failure, FAILURE_INVALID, "%s must be UTF-8 text without control characters",
                    name);
    if (key == GAME_FOLDER && is_shared_folder(value))
        return fail(failure, FAILURE_INVALID,
                    "the folder \"%s\" holds other programs too, which would get the game's keys; "
                    "name the game's own folder, or its program",
                    value);
    return true;
}

bool game_value_check(const char *app, enum game_key key, const char *value,
                      struct failure *failure)
{
    if (key < MATCH_KEY_COUNT && strcmp(app, DESKTOP_APP) == 0)
        return fail(failure, FAILURE_INVALID,
                    "the desktop is every window that is no game's, so it takes no %s",
                    game_keys[key].name);
    if (game_keys[key].type == SETTING_TEXT)
        return check_text(key, value, failure);
    struct setting_value parsed;
    return setting_parse(&game_keys[key], value, &parsed, failure);
}

static bool find_key(const char *name, enum game_key *out_key, struct failure *failure)
{
    *out_key = setting_find(game_keys, GAME_KEY_COUNT, name);
    if (*out_key < GAME_KEY_COUNT)
        return true;
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a key of a game", name);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < GAME_KEY_COUNT; i++)
        spelling_offer(&spelling, game_keys[i].name);
    spelling_suggest(&spelling, failure);
    for (size_t i = 0; i < GAME_KEY_COUNT && !spelling.nearest; i++)
        failure_append_choice(failure, i, game_keys[i].name);
    return false;
}

static bool is_desktop(const struct listed_game *game)
{
    return strcmp(game->app, DESKTOP_APP) == 0;
}

static bool read_line(struct listed_game *game, const struct ini_line *line,
                      struct failure *failure)
{
    enum game_key key;
    if (!find_key(line->key, &key, failure) || !ini_check_unique(line, failure) ||
        !game_value_check(game->app, key, line->value, failure))
        return false;
    if (key < MATCH_KEY_COUNT) {
        game->match[key] = alloc_text(line->value);
    } else if (key == GAME_NAME) {
        free(game->name);
        game->name = alloc_text(line->value);
    } else if (key == GAME_START) {
        game->start = spelling_choose(starting_point_names, line->value, "a start", failure);
    } else {
        ini_to_bool(line->value, &game->is_on, NULL);
    }
    return true;
}

/* Returns NULL for a section that cannot be a game's. */
static struct listed_game *add_game(struct game_list *list, const struct ini_section *section,
                                    struct failure *failure)
{
    const char *app = ini_section_name(section->name, "game");
    if (!app || !*app) {
        fail(failure, FAILURE_INVALID,
             "[%.128s] is not a section of this file; each is \"game\" and an id, as in "
             "[game hollow-knight]",
             section->name);
        return NULL;
    }
    if (!game_id_check(app, failure))
        return NULL;
    const struct listed_game *earlier = game_list_find(list, app);
    if (earlier) {
        fail(failure, FAILURE_EXISTS, "line %d lists %s too; keep one of the two sections",
             earlier->line, app);
        return NULL;
    }
    if (list->count == MAX_LISTED_GAMES) {
        fail(failure, FAILURE_LIMIT, "there are more games than the limit of %d", MAX_LISTED_GAMES);
        return NULL;
    }
    struct listed_game *game = &list->games[list->count++];
    *game = (struct listed_game){.app = alloc_text(app), .is_on = true, .line = section->line};
    if (is_desktop(game)) {
        game->start = START_DESKTOP;
        game->name = alloc_text("Desktop");
    } else {
        game->name = alloc_text(app);
    }
    return game;
}

static bool has_match_key(const struct listed_game *game)
{
    for (size_t key = 0; key < MATCH_KEY_COUNT; key++) {
        if (game->match[key])
            return true;
    }
    return false;
}

/* Any line that is left out may have been meant to turn the game off, so that does turn it off. */
static void read_section(struct game_list *list, const struct ini_file *ini,
                         const struct ini_section *section, size_t first, size_t end)
{
    struct failure failure;
    struct listed_game *game = add_game(list, section, &failure);
    if (!game) {
        problems_add(&list->problems, ini->file, section->line, failure.message);
        return;
    }
    bool has_mistake = section->has_unread_line;
    for (size_t i = first; i < end && !problems_overwhelm(&list->problems); i++) {
        if (read_line(game, &ini->lines[i], &failure))
            continue;
        problems_add(&list->problems, ini->file, ini->lines[i].line, failure.message);
        has_mistake = true;
    }
    if (has_mistake) {
        game->is_on = false;
        fail(&failure, FAILURE_INVALID, "%s is off until its section has no mistake", game->app);
        problems_warn(&list->problems, ini->file, section->line, failure.message);
    } else if (!is_desktop(game) && !has_match_key(game)) {
        problems_warn(&list->problems, ini->file, section->line,
                      "nothing says which windows are this game's, so only \"interactctl emulate\" "
                      "plays it; add a line such as \"program = NAME\"");
    }
}

void game_list_parse(struct game_list *list, const char *file, const char *text)
{
    struct ini_file *ini = ini_create(file, text);
    ini->free_values = true; /* names such as "Steins;Gate" */
    ini_read(ini);
    problems_add_all(&list->problems, &ini->problems);
    list->games = alloc_zeroed(MAX_LISTED_GAMES, sizeof *list->games);
    size_t first = 0;
    for (size_t i = 0; i < ini->section_count && !problems_overwhelm(&list->problems); i++) {
        size_t end = first;
        while (end < ini->count && ini->lines[end].section_line == ini->sections[i].line)
            end++;
        read_section(list, ini, &ini->sections[i], first, end);
        first = end;
    }
    ini_unref(ini);
}

bool game_list_follow(struct game_list *list, struct user_files *files)
{
    struct ini_file *file = user_files_get(files, GAMES_FILE);
    if (file == list->file) {
        ini_unref(file);
        return false;
    }
    game_list_finish(list);
    list->file = file;
    if (file->unreadable)
        problems_add_all(&list->problems, &file->problems);
    game_list_parse(list, file->file, file->text);
    return true;
}

void game_list_finish(struct game_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        struct listed_game *game = &list->games[i];
        for (size_t key = 0; key < MATCH_KEY_COUNT; key++)
            free(game->match[key]);
        free(game->app);
        free(game->name);
    }
    free(list->games);
    problems_finish(&list->problems);
    ini_unref(list->file);
    *list = (struct game_list){0};
}

const struct listed_game *game_list_find(const struct game_list *list, const char *app)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->games[i].app, app) == 0)
            return &list->games[i];
    }
    return NULL;
}

void game_list_free_id(const struct game_list *list, const char *name, char out_id[MAX_NAME + 1])
{
    game_propose_id(name, out_id);
    size_t length = strlen(out_id);
    for (int number = 2; game_list_find(list, out_id); number++)
        snprintf(out_id + length, MAX_NAME + 1 - length, "-%d", number);
}
