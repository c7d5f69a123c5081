#include "game_proposal.h"

#include "alloc.h"
#include "ascii.h"

enum {
    MAX_PROPOSED_ID = 48,
    LATIN_1_LETTERS = 0xc3, /* the first byte of U+00C0 to U+00FF */
};

static bool is_among(const char *name, const char *const *names)
{
    for (; *names; names++) {
        if (ascii_case_equal(name, *names))
            return true;
    }
    return false;
}

bool is_game_launcher(const char *name)
{
    static const char *const launchers[] = {
        "steam",
        "steam-runtime",
        "steam-native",
        "com.valvesoftware.Steam",
        "lutris",
        "net.lutris.Lutris",
        "heroic",
        "com.heroicgameslauncher.hgl",
        "bottles",
        "bottles-cli",
        "com.usebottles.bottles",
        "itch",
        "io.itch.itch",
        "minigalaxy",
        "io.github.sharkwouter.Minigalaxy",
        "playonlinux",
        "prismlauncher",
        "org.prismlauncher.PrismLauncher",
        NULL,
    };
    return is_among(name, launchers);
}

/* Returns the letter without its accent, "-" between words, or 0 for what is only left out. */
static char id_character(const unsigned char *at)
{
    static const char plain[] = "aaaaaaaceeeeiiiidnooooo-ouuuuyts"
                                "aaaaaaaceeeeiiiidnooooo-ouuuuyty";
    if (ascii_is_alnum(*at))
        return ascii_to_lower((char)*at);
    if (*at == LATIN_1_LETTERS && at[1] >= 0x80 && at[1] < 0xc0)
        return plain[at[1] - 0x80];
    if (*at == '\'' || *at >= 0x80)
        return '\0';
    return '-';
}

void game_propose_id(const char *name, char out_id[MAX_NAME + 1])
{
    size_t used = 0;
    for (; *name && used < MAX_PROPOSED_ID; name++) {
        char c = id_character((const unsigned char *)name);
        bool follows_word = used > 0 && out_id[used - 1] != '-';
        if (c && (c != '-' || follows_word))
            out_id[used++] = c;
    }
    if (used > 0 && out_id[used - 1] == '-')
        used--;
    out_id[used] = '\0';
    if (used == 0 || strcmp(out_id, DESKTOP_APP) == 0)
        snprintf(out_id, MAX_NAME + 1, "game");
}

/* Steam's runtimes lie among the games, and run many of them. */
static bool propose_steam_folder(const char *path, struct game_proposal *proposal)
{
    const char *folder = path ? ascii_case_find(path, STEAM_GAMES_FOLDER) : NULL;
    if (!folder)
        return false;
    const char *name = folder + strlen(STEAM_GAMES_FOLDER);
    if (ascii_case_starts_with(name, "SteamLinuxRuntime"))
        return false;
    int length = (int)strcspn(name, "/");
    snprintf(proposal->name, sizeof proposal->name, "%.*s", length, name);
    snprintf(proposal->value, sizeof proposal->value, "%.*s", (int)(name - folder) + length,
             folder);
    proposal->key = "folder";
    return true;
}

/* A file such as main.py says less than the folder that it is in. */
static void name_after_path(const char *path, char out_name[MAX_NAME + 1])
{
    static const char *const extensions[] = {".exe",    ".py",       ".jar", ".love", ".lua",
                                             ".sh",     ".dll",      ".bin", ".x86",  ".x64",
                                             ".x86_64", ".AppImage", NULL};
    static const char *const vague[] = {"main",  "__main__", "game",   "start",    "run",
                                        "index", "nw",       "runner", "launcher", NULL};
    const char *base = path_base_name(path);
    snprintf(out_name, MAX_NAME + 1, "%s", base);
    char *dot = strrchr(out_name, '.');
    if (dot && dot > out_name && is_among(dot, extensions))
        *dot = '\0';
    if (!is_among(out_name, vague) || base - path < 2)
        return;
    char *folder = alloc_format("%.*s", (int)(base - path - 1), path);
    snprintf(out_name, MAX_NAME + 1, "%s", path_base_name(folder));
    free(folder);
}

/* These paths are different after each update, or at each start. */
static bool is_passing_path(const char *path)
{
    return ascii_case_starts_with(path, "/nix/store/") || ascii_case_starts_with(path, "/snap/") ||
           ascii_case_starts_with(path, "/gnu/store/") || strstr(path, "/.mount_");
}

struct game_proposal game_propose(const struct window_program *program)
{
    struct game_proposal proposal = {0};
    if (propose_steam_folder(program->script, &proposal) ||
        (!program->is_windows && propose_steam_folder(program->executable, &proposal)))
        return proposal;
    if (program->flatpak && !program->is_windows && !is_game_launcher(program->flatpak)) {
        const char *dot = strrchr(program->flatpak, '.');
        snprintf(proposal.name, sizeof proposal.name, "%s", dot ? dot + 1 : program->flatpak);
        snprintf(proposal.value, sizeof proposal.value, "%s", program->flatpak);
        proposal.key = "flatpak";
        return proposal;
    }
    const char *path = program->script ? program->script : program->executable;
    if (!path || !*path_base_name(path))
        return proposal;
    name_after_path(path, proposal.name);
    if (is_passing_path(path) || strlen(path) > MAX_PATH_LENGTH)
        path = path_base_name(path);
    snprintf(proposal.value, sizeof proposal.value, "%s", path);
    proposal.key = "program";
    return proposal;
}
