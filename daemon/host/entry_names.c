#include "entry_names.h"

#include "alloc.h"
#include "files.h"
#include "name_limits.h"
#include "utf8.h"

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

/* Returns the value of the key in the entry's first group, for the caller to free; or NULL. */
static char *find_value(const char *text, const char *key)
{
    const char *line = strstr(text, "[Desktop Entry]");
    while (line && (line = strchr(line, '\n')) && *++line != '[') {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *value = line + strlen(key) + strspn(line + strlen(key), " ");
        if (*value != '=')
            continue;
        value += 1 + strspn(value + 1, " ");
        size_t length = strcspn(value, "\r\n");
        length = utf8_valid_length(value, length < MAX_NAME ? length : MAX_NAME);
        if (length > 0)
            return alloc_format("%.*s", (int)length, value);
    }
    return NULL;
}

/* With the locale pt_BR.UTF-8, it tries Name[pt_BR], Name[pt] and Name. */
static char *find_name(const char *text)
{
    const char *locale =
        variable_or("LC_ALL", variable_or("LC_MESSAGES", variable_or("LANG", "C")));
    static const char *const ends[] = {".@", "_.@"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char *key = alloc_format("Name[%.*s]", (int)strcspn(locale, ends[i]), locale);
        char *name = find_value(text, key);
        free(key);
        if (name)
            return name;
    }
    return find_value(text, "Name");
}

/* A service that starts before the desktop lacks Flatpak's folders in XDG_DATA_DIRS. */
static char *list_data_folders(void)
{
    char *usual = alloc_format("%s/.local/share", variable_or("HOME", ""));
    const char *own = variable_or("XDG_DATA_HOME", usual);
    char *folders =
        alloc_format("%s:%s:%s/flatpak/exports/share:/var/lib/flatpak/exports/share", own,
                     variable_or("XDG_DATA_DIRS", "/usr/local/share:/usr/share"), own);
    free(usual);
    return folders;
}

char *entry_name_find(const char *id)
{
    if (!name_is_file_name(id))
        return NULL;
    char *folders = list_data_folders();
    char *name = NULL;
    for (char *rest = folders; rest && !name;) {
        char *path = alloc_format("%s/applications/%s.desktop", strsep(&rest, ":"), id);
        char *text = files_read(path);
        if (text)
            name = find_name(text);
        free(text);
        free(path);
    }
    free(folders);
    return name;
}
