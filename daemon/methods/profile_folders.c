#include "profile_folders.h"

#include "alloc.h"
#include "stock.h"

static const char EMPTY_PROFILE[] = "; This profile's bindings and settings for every game. Those "
                                    "for one game are in apps/APP.ini.\n";

static bool folder_has(const struct store *store, const char *folder, const char *name)
{
    char **names = store->list(store, folder);
    bool found = store_list_has(names, name);
    store_free_list(names);
    return found;
}

/* Returns NULL on a failure. The profile "" stands for an empty one. */
static char *read_file(const struct store *store, const char *profile, const char *file,
                       struct failure *failure)
{
    if (!*profile)
        return alloc_text(EMPTY_PROFILE);
    char *name = alloc_format("profiles/%s/%s", profile, file);
    char *text = user_file_read(store, name, failure);
    if (text && strlen(text) > MAX_FILE_SIZE) {
        fail(failure, FAILURE_LIMIT, "%s is larger than the limit of 1 MiB", name);
        free(text);
        text = NULL;
    }
    free(name);
    return text;
}

static bool copy_file(const struct store *store, const char *from_profile, const char *to_folder,
                      const char *file, struct failure *failure)
{
    char *text = read_file(store, from_profile, file, failure);
    if (!text)
        return false;
    char *target = alloc_format("%s/%s", to_folder, file);
    bool is_copied = store->write(store, target, text, failure);
    free(target);
    free(text);
    return is_copied;
}

static bool has_own_script(const struct store *store, const char *profile)
{
    char *folder = alloc_format("profiles/%s", profile);
    bool has_script = *profile && folder_has(store, folder, "user.lua");
    free(folder);
    return has_script;
}

/*
 * Returns "user.ini", any "user.lua", and each "apps/APP.ini" and "apps/APP.lua", as the store
 * lists things. The profile "" has only the first.
 */
static char **list_files(const struct store *store, const char *profile)
{
    char *folder = alloc_format("profiles/%s/apps", *profile ? profile : ".none");
    char **apps = store->list(store, folder);
    size_t count = 0;
    while (apps[count])
        count++;
    char **files = alloc_zeroed(count + 3, sizeof *files);
    char **next = files;
    *next++ = alloc_text("user.ini");
    if (has_own_script(store, profile))
        *next++ = alloc_text("user.lua");
    for (char **app = apps; *app; app++) {
        const char *dot = strrchr(*app, '.');
        if (user_file_is_script(*app) || (dot && strcmp(dot, ".ini") == 0))
            *next++ = alloc_format("apps/%s", *app);
    }
    store_free_list(apps);
    free(folder);
    return files;
}

/* Returns "FOLDER/NAME", or "FOLDER/NAME.2" and so on where that is taken. */
static char *unused_name(const struct store *store, const char *folder, const char *name)
{
    char *candidate = alloc_text(name);
    for (int count = 2; folder_has(store, folder, candidate); count++) {
        free(candidate);
        candidate = alloc_format("%s.%d", name, count);
    }
    char *path = alloc_format("%s/%s", folder, candidate);
    free(candidate);
    return path;
}

/* A player's own profile can be made, and so can a copy in place of a stock one. */
static bool check_name_is_free(const struct store *store, const char *name, bool is_copy,
                               struct failure *failure)
{
    char found[MAX_NAME + 1];
    if (!profile_find_in(store, name, found, &(struct failure){0}))
        return true;
    if (strcmp(found, name) == 0 && !folder_has(store, "profiles", name) &&
        (is_copy || !stock_find(STOCK_PROFILES, name)))
        return true;
    return fail(failure, FAILURE_EXISTS, "there already is a profile \"%s\"", found);
}

/* The copy is made elsewhere and moved into place, so the profile is there whole or not at all. */
bool profile_create(struct save *save, const struct store *store, struct failure *failure)
{
    const char *profile = save->request.name;
    if (!check_name_is_free(store, profile, *save->request.original, failure))
        return false;
    char *bin = unused_name(store, "removed-profiles", profile);
    char *draft = unused_name(store, ".drafts", profile);
    char *folder = alloc_format("profiles/%s", profile);
    char **files = list_files(store, save->request.original);
    bool created = true;
    for (char **file = files; created && *file; file++)
        created = copy_file(store, save->request.original, draft, *file, failure);
    if (created)
        created = change_move(&save->change, store, draft, folder, bin, failure);
    free(bin);
    store_free_list(files);
    free(draft);
    free(folder);
    return created;
}

bool profile_remove(struct save *save, const struct store *store, struct failure *failure)
{
    const char *profile = save->request.name;
    if (!folder_has(store, "profiles", profile))
        return fail(failure, FAILURE_NOT_FOUND, "you have no profile \"%s\" of your own", profile);
    char *folder = alloc_format("profiles/%s", profile);
    char *bin = unused_name(store, "removed-profiles", profile);
    bool moved = change_move(&save->change, store, folder, bin, folder, failure);
    free(folder);
    free(bin);
    return moved;
}

bool profile_edit_all(struct save *save, const struct store *store, struct failure *failure)
{
    const char *profile = save->request.name;
    char **files = list_files(store, profile);
    bool edited = true;
    for (char **file = files; edited && *file; file++) {
        if (user_file_is_script(*file))
            continue;
        char *name = alloc_format("profiles/%s/%s", profile, *file);
        edited = save_apply_edits(save, store, name, failure);
        free(name);
    }
    store_free_list(files);
    return edited;
}
