#include "user_files.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "profile_names.h"
#include "stock.h"

bool store_list_has(char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

void store_free_list(char **names)
{
    for (char **name = names; *name; name++)
        free(*name);
    free(names);
}

char *profile_file_name(const char *profile, const char *app)
{
    return app ? alloc_format("profiles/%s/apps/%s.ini", profile, app)
               : alloc_format("profiles/%s/user.ini", profile);
}

const char *user_file_stand_in(const char *name)
{
    char profile[MAX_NAME + 1];
    int end = 0;
    if (sscanf(name, "profiles/%128[^/]/user.ini%n", profile, &end) != 1 || end == 0)
        return "";
    const struct stock_file *stock = stock_find(STOCK_PROFILES, profile);
    return stock ? stock->text : "";
}

char *user_file_read(const struct store *store, const char *name, struct failure *failure)
{
    char *text = store->read(store, name, failure);
    if (text || failure->code != FAILURE_NONE)
        return text;
    return alloc_text(user_file_stand_in(name));
}

/* Returns `old` if the file is unchanged. What cannot be read keeps the lines that it last had. */
static struct ini_file *load(const struct store *store, const char *name, struct ini_file *old)
{
    struct failure failure;
    char *text = user_file_read(store, name, &failure);
    if (old && text && !old->unreadable && strcmp(text, old->text) == 0) {
        free(text);
        return old;
    }
    if (old && !text && old->unreadable)
        return old;

    char *path = alloc_format("%s/%s", store->root, name);
    struct ini_file *file = ini_parse(path, text ? text : old ? old->text : "");
    file->unreadable = !text;
    if (!text)
        problems_add_message(&file->problems, failure.message);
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

void user_files_push(struct user_files *files, const char *profile, const char *app,
                     struct layers *layers)
{
    layers_push(layers, user_files_get(files, "user.ini"));
    for (int with_app = 0; with_app <= (app != NULL); with_app++) {
        char *name = profile_file_name(profile, with_app ? app : NULL);
        layers_push(layers, user_files_get(files, name));
        free(name);
    }
    if (app)
        layers->app_file = layers->files[layers->count - 1];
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

/* The other names borrow the room after its own. */
static void follow(struct user_files *files)
{
    size_t count = files->count;
    for (char **other = files->others; other && *other; other++) {
        files->names = array_reserve(files->names, &files->name_capacity, ++count, sizeof(char *));
        files->names[count - 1] = *other;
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
