/* The games that have a desktop entry, and what its command says about their programs. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "found_game.h"
#include "game_proposal.h"
#include "game_sources.h"
#include "json.h"
#include "text.h"

#define GROUP G_KEY_FILE_DESKTOP_GROUP
#define STEAM_LINK "steam://rungameid/"

enum {
    MAX_DEPTH = 5, /* of folders below "applications" */
};

struct entry {
    GKeyFile *file;
    const char *name; /* of the file, without ".desktop" */
    char **words;     /* of its command, from the program on */
};

static char *text_of(const struct entry *entry, const char *key)
{
    return g_key_file_get_string(entry->file, GROUP, key, NULL);
}

static bool is_shown_game(GKeyFile *file)
{
    static const char *const hiding[] = {"Hidden", "NoDisplay", "Terminal"};
    for (size_t i = 0; i < G_N_ELEMENTS(hiding); i++) {
        if (g_key_file_get_boolean(file, GROUP, hiding[i], NULL))
            return false;
    }
    g_auto(GStrv) categories = g_key_file_get_string_list(file, GROUP, "Categories", NULL, NULL);
    if (!categories || !g_strv_contains((const char *const *)categories, "Game"))
        return false;
    g_autofree char *needed = g_key_file_get_string(file, GROUP, "TryExec", NULL);
    g_autofree char *found = needed ? g_find_program_in_path(needed) : NULL;
    return !needed || found;
}

static bool is_named(const char *word, const char *const *names)
{
    return g_strv_contains(names, path_base_name(word));
}

/* Skips what only sets the scene, and then runs the rest of the command in its own place. */
static char **skip_prefixes(char **words)
{
    static const char *const prefixes[] = {"env",     "gamemoderun", "mangohud",  "prime-run",
                                           "optirun", "primusrun",   "steam-run", NULL};
    while (*words && (is_named(*words, prefixes) || (strchr(*words, '=') && **words != '/')))
        words++;
    return words;
}

/* A placeholder for files, or a plain switch such as --fullscreen, does not choose a game. */
static bool has_choosing_word(char **words)
{
    for (; *words; words++) {
        bool is_placeholder = **words == '%' || starts_with(*words, "@@");
        bool is_switch = **words == '-' && !strchr(*words, '=');
        if (!is_placeholder && !is_switch)
            return true;
    }
    return false;
}

static const char *find_word_with(char **words, const char *part)
{
    for (; *words; words++) {
        if (strstr(*words, part))
            return *words;
    }
    return NULL;
}

/* Returns the words from the app's id on, or NULL if the command is not "flatpak run". */
static char **find_flatpak_id(char **words)
{
    if (strcmp(path_base_name(words[0]), "flatpak") != 0 || g_strcmp0(words[1], "run") != 0)
        return NULL;
    for (words += 2; *words; words++) {
        if (**words != '-')
            return words;
    }
    return NULL;
}

static void leave_to_window(json_t *game)
{
    json_object_set_new(game, "source", json_string("launcher"));
    json_object_set_new(game, "notice",
                        json_string("Its shortcut does not say which program it is. Start the "
                                    "game, and add it by its window."));
}

/* Returns what an interpreter or Wine is told to run, for the caller to free; or NULL. */
static char *find_script(const struct entry *entry)
{
    if (starts_with(path_base_name(entry->words[0]), "wine")) {
        const char *program = find_word_with(entry->words, ".exe");
        return program ? format_text("%s", path_base_name(program)) : NULL;
    }
    GString *words = g_string_new(NULL);
    for (char **word = entry->words; *word && **word != '%'; word++)
        g_string_append_len(words, *word, (gssize)strlen(*word) + 1);
    g_autofree char *folder = text_of(entry, "Path");
    struct command_line line = {words->str, words->len, text_or(folder, g_get_home_dir())};
    char *script = command_line_script(&line, entry->words[0]);
    g_string_free(words, true);
    return script;
}

/* A program that is told which game to play, as an emulator or a browser is, plays others too. */
static void describe_program(json_t *game, const struct entry *entry)
{
    char *script = find_script(entry);
    json_t *program = NULL;
    if (script)
        found_game_set_match(game, "program", script);
    else if (!has_choosing_word(entry->words + 1))
        program = found_game_of_program(entry->words[0]);
    json_object_update(json_object_get(game, "match"), json_object_get(program, "match"));
    if (!script && !program)
        json_object_set_new(game, "notice",
                            json_string("It is known only while your desktop's menu has started "
                                        "it. If it is not found, add it by its window."));
    found_game_set_match(game, "entry", entry->name);
    json_decref(program);
    free(script);
}

static void describe(json_t *game, const struct entry *entry)
{
    char **flatpak = find_flatpak_id(entry->words);
    g_autofree char *snap = text_of(entry, "X-SnapInstanceName");
    bool is_shortcut = find_word_with(entry->words, "://") ||
                       find_word_with(entry->words, ".lnk") ||
                       is_game_launcher(path_base_name(entry->words[0]));
    if (is_shortcut || (flatpak && has_choosing_word(flatpak + 1))) {
        leave_to_window(game);
    } else if (flatpak) {
        json_object_set_new(game, "source", json_string("flatpak"));
        found_game_set_match(game, "flatpak", *flatpak);
    } else if (snap) {
        g_autofree char *folder = g_strconcat("/snap/", snap, NULL);
        json_object_set_new(game, "source", json_string("snap"));
        found_game_set_match(game, "folder", folder);
    } else {
        describe_program(game, entry);
    }
}

/* The entries of Steam and Lutris themselves are in the category too. */
static bool is_launchers_own(char **words)
{
    char **flatpak = find_flatpak_id(words);
    if (flatpak)
        words = flatpak;
    return is_game_launcher(path_base_name(words[0])) && !has_choosing_word(words + 1);
}

static bool is_known_to_steam(const json_t *games, char **words)
{
    const char *word = find_word_with(words, STEAM_LINK);
    return word && find_by(games, "steam_id", strstr(word, STEAM_LINK) + strlen(STEAM_LINK));
}

static void add_entry(json_t *games, const char *path)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL) || !is_shown_game(file))
        return;
    const char *base = path_base_name(path);
    g_autofree char *id = g_strndup(base, strlen(base) - strlen(".desktop"));
    struct entry entry = {.file = file, .name = id};
    g_autofree char *command = text_of(&entry, "Exec");
    g_auto(GStrv) words = NULL;
    if (!command || !g_shell_parse_argv(command, NULL, &words, NULL))
        return;
    entry.words = skip_prefixes(words);
    if (!*entry.words || is_launchers_own(entry.words) || is_known_to_steam(games, entry.words))
        return;

    g_autofree char *name = g_key_file_get_locale_string(file, GROUP, "Name", NULL, NULL);
    g_autofree char *icon = text_of(&entry, "Icon");
    json_t *game = found_game_create(nonempty_or(text_or(name, ""), id), "desktop", icon);
    describe(game, &entry);
    json_array_append_new(games, game);
}

/* Of the entries with one id, the first counts, even if it is only there to hide the others. */
static void add_folder(json_t *games, const char *path, const char *id_start, int depth,
                       GHashTable *seen)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        g_autofree char *id = g_strconcat(id_start, "-", name, NULL);
        if (depth < MAX_DEPTH && g_file_test(child, G_FILE_TEST_IS_DIR))
            add_folder(games, child, id, depth + 1, seen);
        else if (g_str_has_suffix(name, ".desktop") && g_file_test(child, G_FILE_TEST_IS_REGULAR) &&
                 g_hash_table_add(seen, g_steal_pointer(&id)))
            add_entry(games, child);
    }
}

static void add_data_folder(json_t *games, const char *folder, GHashTable *seen)
{
    g_autofree char *path = g_build_filename(folder, "applications", NULL);
    add_folder(games, path, "", 0, seen);
}

void desktop_games_add(json_t *games)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_data_folder(games, g_get_user_data_dir(), seen);
    for (const char *const *folder = g_get_system_data_dirs(); *folder; folder++)
        add_data_folder(games, *folder, seen);

    /* These are in XDG_DATA_DIRS only from the login after Flatpak or Snap was installed. */
    g_autofree char *own = g_build_filename(g_get_user_data_dir(), "flatpak/exports/share", NULL);
    add_data_folder(games, own, seen);
    add_data_folder(games, "/var/lib/flatpak/exports/share", seen);
    add_data_folder(games, "/var/lib/snapd/desktop", seen);
}
