#include "description_store.h"

#include <string.h>

#include "alloc.h"
#include "log.h"

static void reload(struct description_store *store, const struct ini_file *file)
{
    free(store->text);
    store->text = alloc_text(file->text);
    descriptions_finish(&store->descriptions);
    struct problems problems = {0};
    store->is_unreadable = file->unreadable;
    descriptions_load(&store->descriptions, file, &problems);
    for (size_t i = 0; i < problems.mistakes.count; i++)
        log_line("%s", problems.mistakes.messages[i]);
    for (size_t i = 0; i < problems.warnings.count; i++)
        log_line("%s", problems.warnings.messages[i]);
    problems_finish(&problems);
}

bool description_store_follow(struct description_store *store, struct user_files *files)
{
    struct ini_file *file = user_files_get(files, DESCRIPTION_FILE);
    bool changed = !store->text || strcmp(store->text, file->text) != 0 ||
                   store->is_unreadable != file->unreadable;
    if (changed)
        reload(store, file);
    ini_unref(store->held);
    store->held = file;
    return changed;
}

void description_store_finish(struct description_store *store)
{
    descriptions_finish(&store->descriptions);
    ini_unref(store->held);
    free(store->text);
}
