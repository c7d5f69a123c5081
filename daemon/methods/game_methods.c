/* The methods that change games.ini. */
#include "alloc.h"
#include "game_listing.h"
#include "method_tables.h"
#include "save.h"
#include "spelling.h"

/* What a call wants written into one game's section. */
struct game_edits {
    char section[sizeof "game " + MAX_NAME];
    char name[MAX_NAME + 1];
    struct edit edits[GAME_KEY_COUNT];
    size_t count;
};

static struct ini_file *parse_games(const char *text)
{
    struct ini_file *ini = ini_create(GAMES_FILE, text);
    ini->free_values = true;
    ini_read(ini);
    return ini;
}

static bool reads_back(const char *value)
{
    char *text = alloc_format("[game]\nkey = %s", value);
    struct ini_file *ini = parse_games(text);
    bool is_same = ini->count == 1 && strcmp(ini->lines[0].value, value) == 0;
    ini_unref(ini);
    free(text);
    return is_same;
}

/* A name is not refused for its spaces and quotes. "Episode #1" is saved as "Episode#1". */
static void make_name_writable(const char *given, char out_name[MAX_NAME + 1])
{
    char *copy = alloc_text(given);
    ini_join_spaces(copy);
    const char *name = ini_unquote(copy);
    size_t used = 0;
    for (; *name && used < MAX_NAME; name++) {
        if (name[0] != ' ' || (name[1] != '#' && name[1] != ';'))
            out_name[used++] = *name;
    }
    out_name[used] = '\0';
    free(copy);
}

/* Returns the value as the file has it, or NULL if the call does not give it. */
static const char *given_value(const struct call *call, enum game_key key, struct game_edits *edits)
{
    const char *name = game_keys[key].name;
    if (!parameters_has(call->parameters, name))
        return NULL;
    if (key == GAME_ON)
        return parameters_bool(call->parameters, name) ? "yes" : "no";
    if (key == GAME_START)
        return starting_point_names[parameters_choice(call->parameters, name,
                                                      starting_point_names)];
    if (key != GAME_NAME)
        return parameters_text(call->parameters, name);
    make_name_writable(parameters_text(call->parameters, name), edits->name);
    return edits->name;
}

static bool check_value(struct call *call, const char *app, enum game_key key, const char *value)
{
    if (!game_value_check(app, key, value, call->failure))
        return false;
    if (!reads_back(value))
        return fail(call->failure, FAILURE_INVALID,
                    "\"%s = %s\" cannot be a line of " GAMES_FILE
                    ": it has quotes or spaces around "
                    "it, or a comment sign after a space",
                    game_keys[key].name, value);
    const struct game_list *list = &call->service->games;
    for (size_t i = 0; key < MATCH_KEY_COUNT && i < list->count; i++) {
        const struct listed_game *other = &list->games[i];
        if (other->match[key] && strcmp(other->match[key], value) == 0 &&
            strcmp(other->app, app) != 0)
            return fail(call->failure, FAILURE_EXISTS, "that game is listed already, as %s",
                        other->app);
    }
    return true;
}

static bool read_edits(struct call *call, const char *app, struct game_edits *edits)
{
    static const enum game_key order[GAME_KEY_COUNT] = {
        GAME_NAME,   GAME_START, GAME_ON,      GAME_PROGRAM,
        GAME_FOLDER, GAME_ENTRY, GAME_FLATPAK, GAME_WINDOW,
    };
    snprintf(edits->section, sizeof edits->section, "game %s", app);
    for (size_t i = 0; i < GAME_KEY_COUNT; i++) {
        const char *value = given_value(call, order[i], edits);
        if (!value)
            continue;
        if (*value && !check_value(call, app, order[i], value))
            return false;
        edits->edits[edits->count++] =
            (struct edit){edits->section, game_keys[order[i]].name, .value = *value ? value : NULL};
    }
    return true;
}

/* Returns where a line starts, counting from 1; or the end of the text. */
static char *find_line(char *text, int number)
{
    for (; number > 1; number--) {
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
    }
    return text;
}

static void cut_lines(char *text, int first, int last)
{
    const char *rest = find_line(text, last + 1);
    memmove(find_line(text, first), rest, strlen(rest) + 1);
}

/* An edit would take a sign within the old value for the start of a comment, and keep the rest. */
static void cut_values_with_signs(char *text, const struct save_request *request)
{
    struct ini_file *ini = parse_games(text);
    for (size_t i = ini->count; i-- > 0;) {
        const struct ini_line *line = &ini->lines[i];
        bool is_edited = false;
        for (size_t j = 0; j < request->edit_count; j++)
            is_edited |= strcmp(line->section, request->edits[j].section) == 0 &&
                         strcmp(line->key, request->edits[j].key) == 0;
        if (is_edited && strpbrk(line->value, ";#"))
            cut_lines(text, line->line, line->line);
    }
    ini_unref(ini);
}

/* Cuts each section of the game, from its header to its last key. Later comments stay. */
static void cut_sections(char *text, const char *app)
{
    struct ini_file *ini = parse_games(text);
    for (size_t i = ini->section_count; i-- > 0;) {
        const char *id = ini_section_name(ini->sections[i].name, "game");
        if (!id || strcmp(id, app) != 0)
            continue;
        int last = ini->sections[i].line;
        for (size_t j = 0; j < ini->count; j++) {
            if (ini->lines[j].section_line == ini->sections[i].line)
                last = ini->lines[j].line;
        }
        const char *next = find_line(text, last + 1);
        bool has_blank_line_after = *next == '\r' || *next == '\n';
        cut_lines(text, ini->sections[i].line, last + has_blank_line_after);
    }
    ini_unref(ini);
}

static bool check_is_listed(const struct game_list *list, const char *app, struct failure *failure)
{
    if (game_list_find(list, app))
        return true;
    fail(failure, FAILURE_NOT_FOUND, "no listed game has the id \"%s\"", app);
    struct spelling spelling = {.typed = app};
    for (size_t i = 0; i < list->count; i++)
        spelling_offer(&spelling, list->games[i].app);
    spelling_suggest(&spelling, failure);
    return false;
}

static bool check_is_new(const struct game_list *list, const char *app, struct failure *failure)
{
    if (game_list_find(list, app))
        return fail(failure, FAILURE_EXISTS, "a game with the id \"%s\" is listed already", app);
    if (list->count == MAX_LISTED_GAMES)
        return fail(failure, FAILURE_LIMIT, GAMES_FILE " has reached the limit of %d games",
                    MAX_LISTED_GAMES);
    return true;
}

typedef bool list_check(const struct game_list *list, const char *app, struct failure *failure);

/* Returns the file's text as it is under the lock, for the caller to free; or NULL. */
static char *read_checked(const struct save *save, const struct store *store, list_check *check,
                          struct failure *failure)
{
    char *text = user_file_read(store, GAMES_FILE, failure);
    if (!text)
        return NULL;
    struct game_list list = {0};
    game_list_parse(&list, GAMES_FILE, text);
    bool is_good = check(&list, save->request.name, failure);
    game_list_finish(&list);
    if (is_good)
        return text;
    free(text);
    return NULL;
}

static bool write_edited(struct save *save, const struct store *store, list_check *check,
                         bool removes_game, struct failure *failure)
{
    char *old = read_checked(save, store, check, failure);
    if (!old)
        return false;
    char *rest = alloc_text(old);
    if (removes_game)
        cut_sections(rest, save->request.name);
    cut_values_with_signs(rest, &save->request);
    char *text = edits_apply(save->request.edits, save->request.edit_count, rest);
    bool is_saved = false;
    if (strlen(text) > MAX_FILE_SIZE)
        fail(failure, FAILURE_LIMIT, "%s/" GAMES_FILE " would be larger than the limit of 1 MiB",
             store->root);
    else
        is_saved = change_write(&save->change, store, GAMES_FILE, old, text, failure);
    free(text);
    free(rest);
    free(old);
    return is_saved;
}

static bool add_section(struct save *save, const struct store *store, struct failure *failure)
{
    return write_edited(save, store, check_is_new, false, failure);
}

static bool edit_section(struct save *save, const struct store *store, struct failure *failure)
{
    return write_edited(save, store, check_is_listed, false, failure);
}

static bool remove_section(struct save *save, const struct store *store, struct failure *failure)
{
    return write_edited(save, store, check_is_listed, true, failure);
}

static bool save_game(struct call *call, save_work *work, const char *app,
                      const struct game_edits *edits)
{
    writer_begin_map(call->result, NULL);
    writer_text(call->result, "app", app);
    struct save_request request = {
        .work = work,
        .name = app,
        .edits = edits->edits,
        .edit_count = edits->count,
    };
    return call_save(call, request);
}

static bool has_value(const struct game_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->edits[i].value)
            return true;
    }
    return false;
}

static bool game_add(struct call *call)
{
    char free_id[MAX_NAME + 1];
    const char *app = parameters_text(call->parameters, "app");
    if (!app) {
        if (!parameters_require(call->parameters, "name"))
            return false;
        game_list_free_id(&call->service->games, parameters_text(call->parameters, "name"),
                          free_id);
        app = free_id;
    }
    struct game_edits edits = {0};
    if (!game_id_check(app, call->failure) || !read_edits(call, app, &edits))
        return false;
    /* A section comes into being with its first line. */
    if (!has_value(&edits)) {
        edits.edits[0] = (struct edit){edits.section, "on", .value = "yes"};
        edits.count = 1;
    }
    return save_game(call, add_section, app, &edits);
}

static bool game_set(struct call *call)
{
    const char *app = parameters_text(call->parameters, "app");
    struct game_edits edits = {0};
    if (!read_edits(call, app, &edits))
        return false;
    return save_game(call, edit_section, app, &edits);
}

static bool game_remove(struct call *call)
{
    const char *app = parameters_text(call->parameters, "app");
    return save_game(call, remove_section, app, &(struct game_edits){0});
}

const struct method game_methods[] = {
    {"game.list", list_games},
    {"game.add", game_add},
    {"game.set", game_set},
    {"game.remove", game_remove},
    {"window.list", list_windows},
    {"app.list", list_apps},
    {0},
};
