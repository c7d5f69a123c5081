/* The games in Steam's libraries, each of which has a manifest for every game in it. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "found_game.h"
#include "game_proposal.h"
#include "game_sources.h"
#include "json.h"
#include "text.h"
#include "vdf.h"

/* Below the home folder. Most are links to one of the others. */
static const char *const steam_roots[] = {
    ".steam/steam",
    ".steam/root",
    ".steam/debian-installation",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
};

/* The folders of what Steam installs for games to use. "Proton Bus Simulator" is a game. */
static const char TOOL_FOLDERS[] = "^(SteamLinuxRuntime|Steamworks Shared$|SteamVR$|Proton "
                                   "([0-9]|- |Hotfix|Next|.* Runtime$))";

static bool is_tool(const char *folder, const char *name)
{
    g_autofree char *manifest = g_build_filename(folder, "toolmanifest.vdf", NULL);
    return g_regex_match_simple(TOOL_FOLDERS, name, G_REGEX_RAW, 0) ||
           g_file_test(manifest, G_FILE_TEST_EXISTS);
}

/* Steam has kept a game's icon in two ways. In the newer one, its name is its hash. */
static char *find_icon(const char *root, const char *id)
{
    g_autofree char *older = g_strdup_printf("%s/appcache/librarycache/%s_icon.jpg", root, id);
    if (g_file_test(older, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&older);
    g_autofree char *path = g_strdup_printf("%s/appcache/librarycache/%s", root, id);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_regex_match_simple("^[0-9a-f]{40}\\.jpg$", name, G_REGEX_RAW, 0))
            return g_build_filename(path, name, NULL);
    }
    return g_strdup_printf("steam_icon_%s", id);
}

/* If a link leads out of the library, the game's programs are seen where it leads. */
static void set_folder(json_t *game, const char *folder, const char *name)
{
    g_autofree char *within = g_strconcat(STEAM_GAMES_FOLDER, name, NULL);
    char *real = realpath(folder, NULL);
    found_game_set_match(game, "folder", !real || g_str_has_suffix(real, within) ? within : real);
    free(real);
}

static void add_game(json_t *games, const char *root, const char *library, const struct vdf *state)
{
    const char *id = vdf_text(state, "appid");
    const char *name = vdf_text(state, "installdir");
    bool is_number = *id && !id[strspn(id, "0123456789")];
    bool is_folder_name = *name && strcmp(name, ".") != 0 && !strstr(name, "..");
    if (!is_number || !is_folder_name || find_by(games, "steam_id", id))
        return;
    g_autofree char *folder = g_build_filename(library, STEAM_GAMES_FOLDER, name, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) || is_tool(folder, name))
        return;
    g_autofree char *icon = find_icon(root, id);
    json_t *game = found_game_create(nonempty_or(vdf_text(state, "name"), name), "steam", icon);
    json_object_set_new(game, "steam_id", json_string(id));
    set_folder(game, folder, name);
    json_array_append_new(games, game);
}

/* Steam may be writing a manifest just now, so one that cannot be read is passed over. */
static void add_library(json_t *games, const char *root, const char *library, GHashTable *seen)
{
    g_autofree char *path = g_build_filename(library, "steamapps", NULL);
    char *real = realpath(path, NULL);
    if (!real || !g_hash_table_add(seen, real))
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!starts_with(name, "appmanifest_") || !ends_with(name, ".acf"))
            continue;
        g_autofree char *file = g_build_filename(path, name, NULL);
        struct vdf *manifest = vdf_read_file(file, &(struct vdf_error){0});
        add_game(games, root, library, vdf_find(manifest, "AppState"));
        vdf_destroy(manifest);
    }
}

/* A library is a block with a path. Older files have only the path, under a number. */
static void add_listed_libraries(json_t *games, const char *root, const char *list_name,
                                 GHashTable *seen)
{
    g_autofree char *file = g_build_filename(root, list_name, NULL);
    struct vdf *list = vdf_read_file(file, &(struct vdf_error){0});
    const struct vdf *libraries = vdf_find(list, "libraryfolders");
    for (const struct vdf *node = libraries ? libraries->children : NULL; node; node = node->next) {
        const char *path = node->text ? node->text : vdf_text(node, "path");
        if (*path == '/')
            add_library(games, root, path, seen);
    }
    vdf_destroy(list);
}

static void add_installation(json_t *games, const char *root, GHashTable *seen)
{
    add_library(games, root, root, seen);
    add_listed_libraries(games, root, "steamapps/libraryfolders.vdf", seen);
    add_listed_libraries(games, root, "config/libraryfolders.vdf", seen);
}

void steam_games_add(json_t *games)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autofree char *usual = g_build_filename(g_get_user_data_dir(), "Steam", NULL);
    add_installation(games, usual, seen);
    for (size_t i = 0; i < G_N_ELEMENTS(steam_roots); i++) {
        g_autofree char *root = g_build_filename(g_get_home_dir(), steam_roots[i], NULL);
        add_installation(games, root, seen);
    }
}
