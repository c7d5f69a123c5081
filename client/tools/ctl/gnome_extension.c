/*
 * `gnome-extensions enable` refuses an extension that the running Shell has not seen at its start,
 * so the Shell's lists are edited through `gsettings`.
 */
#include "gnome_extension.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"
#include "programs.h"
#include "user_paths.h"

#define SCHEMA "org.gnome.shell"
#define ENABLED "enabled-extensions"
#define DISABLED "disabled-extensions"

/* As gsettings prints it in a list, which is ['a', 'b'], or @as [] when it is empty. */
#define ITEM "'" GNOME_EXTENSION "'"

#include "extension_files.inc"

/* The metadata comes last, since it makes the folder an extension. */
static const struct extension_file {
    const char *name;
    const char *text;
} files[] = {{"extension.js", extension_js}, {"metadata.json", metadata_json}};

enum {
    FILE_COUNT = sizeof files / sizeof *files
};

long gnome_version(void)
{
    char *line = program_output((const char *[]){"gnome-shell", "--version", NULL});
    if (!line)
        return 0;
    long version = strtol(line + strcspn(line, "0123456789"), NULL, 10);
    free(line);
    return version;
}

char *gnome_extension_folder(void)
{
    return user_path("XDG_DATA_HOME", ".local/share", "gnome-shell/extensions/" GNOME_EXTENSION);
}

static char *path_of(const struct extension_file *file)
{
    char *folder = gnome_extension_folder();
    char *path = format_text("%s/%s", folder, file->name);
    free(folder);
    return path;
}

bool gnome_extension_is_installed(void)
{
    char *path = path_of(&files[0]);
    bool is_there = access(path, F_OK) == 0;
    free(path);
    return is_there;
}

/* Returns NULL if there is no gsettings, or no such setting. */
static char *read_setting(const char *key)
{
    return program_output((const char *[]){"gsettings", "get", SCHEMA, key, NULL});
}

static bool setting_has(const char *key, const char *text)
{
    char *value = read_setting(key);
    bool is_found = value && strstr(value, text);
    free(value);
    return is_found;
}

bool gnome_extension_is_enabled(void)
{
    return setting_has(ENABLED, ITEM) && !setting_has(DISABLED, ITEM);
}

bool gnome_blocks_extensions(void)
{
    return setting_has("disable-user-extensions", "true");
}

static char *with_item(const char *list)
{
    if (strcmp(list, "@as []") == 0)
        return format_text("[" ITEM "]");
    return format_text("%.*s, " ITEM "]", (int)strlen(list) - 1, list);
}

static char *without_item(const char *list)
{
    char *shorter = format_text("%s", list);
    for (char *start = strstr(shorter, ITEM); start; start = strstr(shorter, ITEM)) {
        const char *end = start + strlen(ITEM);
        if (strncmp(end, ", ", 2) == 0)
            end += 2;
        else if (start - shorter > 2)
            start -= 2;
        memmove(start, end, strlen(end) + 1);
    }
    return shorter;
}

/* gsettings can fail to save and still exit with 0, so the list is read again. */
static bool set_listed(const char *key, bool is_wanted)
{
    char *list = read_setting(key);
    if (!list)
        return !is_wanted;
    if ((strstr(list, ITEM) != NULL) == is_wanted) {
        free(list);
        return true;
    }
    char *changed;
    if (is_wanted)
        changed = with_item(list);
    else
        changed = without_item(list);
    free(program_output((const char *[]){"gsettings", "set", SCHEMA, key, changed, NULL}));
    free(changed);
    free(list);
    return setting_has(key, ITEM) == is_wanted;
}

static char *settings_problem(void)
{
    return format_text("`gsettings` cannot change the list of extensions in " SCHEMA "; run this "
                       "again in a terminal of your GNOME session");
}

char *gnome_extension_install(void)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        char *path = path_of(&files[i]);
        char *problem = NULL;
        if (!replace_file(path, files[i].text))
            problem = format_text("cannot write %s: %s", path, strerror(errno));
        free(path);
        if (problem)
            return problem;
    }
    if (!set_listed(ENABLED, true) || !set_listed(DISABLED, false))
        return settings_problem();
    return NULL;
}

char *gnome_extension_remove(void)
{
    if (!set_listed(ENABLED, false) || !set_listed(DISABLED, false))
        return settings_problem();
    for (size_t i = 0; i < FILE_COUNT; i++) {
        char *path = path_of(&files[i]);
        char *problem = NULL;
        if (unlink(path) != 0 && errno != ENOENT)
            problem = format_text("cannot remove %s: %s", path, strerror(errno));
        free(path);
        if (problem)
            return problem;
    }
    /* It stays if the user has put something else into it. */
    char *folder = gnome_extension_folder();
    rmdir(folder);
    free(folder);
    return NULL;
}
