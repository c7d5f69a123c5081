#include "profiles.h"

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

static bool copy_file(const struct store *store, const char *from, const char *to, const char *file,
                      struct failure *failure)
{
    char *source = alloc_format("profiles/%s/%s", from, file);
    char *target = alloc_format("%s/%s", to, file);
    char *text = *from ? user_file_read(store, source, failure) : alloc_text(EMPTY_PROFILE);
    bool copied = text && (strlen(text) <= MAX_FILE_SIZE
                               ? store->write(store, target, text, failure)
                               : fail(failure, FAILURE_LIMIT,
                                      "%s is larger than the limit of 1 MiB", source));
    free(text);
    free(source);
    free(target);
    return copied;
}

/* Returns "user.ini" and each "apps/APP.ini", as the store lists things. "" has only the first. */
static char **list_files(const struct store *store, const char *profile)
{
    char *folder = alloc_format("profiles/%s/apps", *profile ? profile : ".none");
    char **apps = store->list(store, folder);
    size_t count = 0;
    while (apps[count])
        count++;
    char **files = alloc_zeroed(count + 2, sizeof *files);
    char **next = files;
    *next++ = alloc_text("user.ini");
    for (char **app = apps; *app; app++) {
        const char *dot = strrchr(*app, '.');
        if (dot && strcmp(dot, ".ini") == 0)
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
static bool create(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    if (!check_name_is_free(store, save->name, *save->text, &job->failure))
        return false;
    char *bin = unused_name(store, "removed-profiles", save->name);
    char *draft = unused_name(store, ".drafts", save->name);
    char *folder = alloc_format("profiles/%s", save->name);
    char **files = list_files(store, save->text);
    bool created = true;
    for (char **file = files; created && *file; file++)
        created = copy_file(store, save->text, draft, *file, &job->failure);
    if (created)
        created = change_move(&save->change, store, draft, folder, bin, &job->failure);
    free(bin);
    store_free_list(files);
    free(draft);
    free(folder);
    return created;
}

struct save *profile_create(struct service *service, const char *name, const char *from)
{
    return save_start(service, create, name, from, NULL, 0);
}

static bool remove_folder(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    if (!folder_has(store, "profiles", save->name))
        return fail(&job->failure, FAILURE_NOT_FOUND, "you have no profile \"%s\" of your own",
                    save->name);
    char *folder = alloc_format("profiles/%s", save->name);
    char *bin = unused_name(store, "removed-profiles", save->name);
    bool moved = change_move(&save->change, store, folder, bin, folder, &job->failure);
    free(folder);
    free(bin);
    return moved;
}

struct save *profile_remove(struct service *service, const char *name)
{
    return save_start(service, remove_folder, name, NULL, NULL, 0);
}

static bool edit_all(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    char **files = list_files(store, save->name);
    bool edited = true;
    for (char **file = files; edited && *file; file++) {
        char *name = alloc_format("profiles/%s/%s", save->name, *file);
        edited = save_apply_edits(save, store, name);
        free(name);
    }
    store_free_list(files);
    return edited;
}

struct save *profile_edit_all(struct service *service, const char *name, const struct edit *edit)
{
    return save_start(service, edit_all, name, NULL, edit, 1);
}

void profile_of_player(struct service *service, const char *app, int player,
                       char out_profile[MAX_NAME + 1])
{
    const struct session *session = service_find_game(service, app);
    if (session && player <= session->player_count) {
        memcpy(out_profile, session->slots[player - 1].profile, MAX_NAME + 1);
        return;
    }
    struct device_rules *rules = service_read_rules(service);
    device_rules_slot_profile(rules, player, out_profile);
    device_rules_destroy(rules);
}
