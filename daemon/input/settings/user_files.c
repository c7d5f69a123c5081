#include "user_files.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "mapping_file.h"
#include "profile_names.h"
#include "stock.h"

char *profile_file_name(const char *profile, const char *app)
{
    if (app)
        return alloc_format("profiles/%s/apps/%s.ini", profile, app);
    return alloc_format("profiles/%s/user.ini", profile);
}

static char *profile_script_name(const char *profile, const char *app)
{
    if (app)
        return alloc_format("profiles/%s/apps/%s.lua", profile, app);
    return alloc_format("profiles/%s/user.lua", profile);
}

bool user_file_is_script(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".lua") == 0;
}

const char *user_file_stand_in(const char *name)
{
    char profile[MAX_NAME + 1];
    int end = 0;
    if (sscanf(name, "profiles/%128[^/]/user.ini%n", profile, &end) != 1 || end == 0)
        return "";
    const struct stock_file *stock = stock_find(STOCK_PROFILES, profile);
    if (!stock)
        return "";
    return stock->text;
}

char *user_file_read(const struct store *store, const char *name, struct failure *failure)
{
    char *text = store->read(store, name, failure);
    if (text || failure->code != FAILURE_NONE)
        return text;
    return alloc_text(user_file_stand_in(name));
}

static struct ini_file *parse(const char *path, const char *text)
{
    if (user_file_is_script(path) || mapping_file_is_named(path))
        return ini_create(path, text);
    return ini_parse(path, text);
}

/* A file that cannot be read keeps the lines that it last had. */
static struct ini_file *parse_unreadable(const char *path, const struct ini_file *old,
                                         const struct failure *failure)
{
    const char *text = "";
    if (old)
        text = old->text;
    struct ini_file *file = parse(path, text);
    file->unreadable = true;
    problems_add_message(&file->problems, failure->message);
    return file;
}

/* The text is NULL if the file cannot be read now. */
static bool is_unchanged(const struct ini_file *old, const char *text)
{
    if (!text)
        return old->unreadable;
    return !old->unreadable && strcmp(text, old->text) == 0;
}

/* Takes over the reference to `old`, which may be NULL, and returns it if the file is unchanged. */
static struct ini_file *load(const struct store *store, const char *name, struct ini_file *old)
{
    struct failure failure;
    char *text = user_file_read(store, name, &failure);
    if (old && is_unchanged(old, text)) {
        free(text);
        return old;
    }

    char *path = alloc_format("%s/%s", store->root, name);
    struct ini_file *file;
    if (text)
        file = parse(path, text);
    else
        file = parse_unreadable(path, old, &failure);
    ini_unref(old);
    free(path);
    free(text);
    return file;
}

struct ini_file *user_files_get(struct user_files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->names[i], name) == 0)
            return ini_ref(files->files[i]);
    }
    size_t index = files->count++;
    files->names = array_reserve(files->names, &files->name_capacity, files->count, sizeof(char *));
    files->files =
        array_reserve(files->files, &files->file_capacity, files->count, sizeof(struct ini_file *));
    files->names[index] = alloc_text(name);
    files->files[index] = load(files->store, name, NULL);
    files->followed = false;
    return ini_ref(files->files[index]);
}

/* Takes over the name. */
static struct ini_file *get_named(struct user_files *files, char *name)
{
    struct ini_file *file = user_files_get(files, name);
    free(name);
    return file;
}

void user_files_push(struct user_files *files, const char *profile, const char *app,
                     struct layers *layers)
{
    layers_push(layers, user_files_get(files, "user.ini"));
    layers_push(layers, get_named(files, profile_file_name(profile, NULL)));
    layers->scripts[OWN_SCRIPT_FOR_ALL_GAMES] =
        get_named(files, profile_script_name(profile, NULL));
    if (!app)
        return;
    layers_push(layers, get_named(files, profile_file_name(profile, app)));
    layers->app_file = layers->files[layers->count - 1];
    layers->scripts[OWN_SCRIPT_FOR_ONE_GAME] = get_named(files, profile_script_name(profile, app));
}

bool user_files_is_current(const struct user_files *files, const struct ini_file *file)
{
    for (size_t i = 0; i < files->count; i++) {
        if (files->files[i] == file)
            return true;
    }
    return false;
}

bool user_files_refresh(struct user_files *files)
{
    bool changed = false;
    for (size_t i = 0; i < files->count; i++) {
        struct ini_file *old = ini_ref(files->files[i]);
        files->files[i] = load(files->store, files->names[i], old);
        changed |= files->files[i] != old;
        ini_unref(old);
    }
    return changed;
}

void user_files_follow_too(struct user_files *files, char **names)
{
    if (files->others)
        store_free_list(files->others);
    files->others = names;
    files->followed = false;
}

/* The store wants one list, so the other names are put in the spare room after our own. */
static void follow(struct user_files *files)
{
    size_t count = files->count;
    for (char **other = files->others; other && *other; other++) {
        files->names =
            array_reserve(files->names, &files->name_capacity, count + 1, sizeof(char *));
        files->names[count++] = *other;
    }
    files->store->follow(files->store, files->names, count);
}

void user_files_trim(struct user_files *files)
{
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (files->files[i]->references == 1) {
            ini_unref(files->files[i]);
            free(files->names[i]);
            files->followed = false;
        } else {
            files->files[kept] = files->files[i];
            files->names[kept++] = files->names[i];
        }
    }
    files->count = kept;
    if (!files->followed)
        follow(files);
    files->followed = true;
}

void user_files_finish(struct user_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        ini_unref(files->files[i]);
        free(files->names[i]);
    }
    user_files_follow_too(files, NULL);
    free(files->names);
    free(files->files);
}
