#include "save.h"

#include "alloc.h"
#include "log.h"

static void destroy(struct save *save)
{
    for (size_t i = 0; i < save->edit_count; i++) {
        free((char *)save->edits[i].section);
        free((char *)save->edits[i].key);
        free((char *)save->edits[i].value);
    }
    change_finish(&save->change);
    free(save->edits);
    free(save->name);
    free(save->text);
    free(save);
}

static void finish(struct store_job *job, nanoseconds now)
{
    struct save *save = (struct save *)job;
    save->done = true;
    service_follow_files(save->service, now);
    if (save->released && job->failure.code != FAILURE_NONE)
        log_line("%s", job->failure.message);
    if (save->released)
        destroy(save);
}

struct save *save_start(struct service *service, save_work *work, const char *name,
                        const char *text, const struct edit *edits, size_t edit_count)
{
    struct save *save = alloc_zeroed(1, sizeof *save);
    save->job.work = work;
    save->job.finish = finish;
    save->service = service;
    save->name = alloc_text(name);
    save->text = alloc_text(text);
    save->edits = alloc_zeroed(edit_count, sizeof *edits);
    for (; save->edit_count < edit_count; edits++)
        save->edits[save->edit_count++] =
            (struct edit){alloc_text(edits->section), alloc_text(edits->key),
                          edits->value ? alloc_text(edits->value) : NULL, edits->covers};
    service->user_files.store->start(service->user_files.store, &save->job);
    return save;
}

bool save_apply_edits(struct save *save, const struct store *store, const char *name)
{
    struct failure *failure = &save->job.failure;
    char *old = user_file_read(store, name, failure);
    if (!old)
        return false;
    char *text = edits_apply(save->edits, save->edit_count, old);
    bool saved = false;
    if (strlen(old) > MAX_FILE_SIZE || strlen(text) > MAX_FILE_SIZE)
        fail(failure, FAILURE_LIMIT, "%s/%s would be larger than the limit of 1 MiB", store->root,
             name);
    else
        saved = change_write(&save->change, store, name, text, failure);
    free(old);
    free(text);
    return saved;
}

static bool edit_file(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    return save_apply_edits(save, store, save->name);
}

struct save *save_edits(struct service *service, const char *name, const struct edit *edits,
                        size_t count)
{
    return save_start(service, edit_file, name, NULL, edits, count);
}

static bool undo(struct store_job *job, const struct store *store)
{
    return change_undo(&((struct save *)job)->change, store, &job->failure);
}

struct save *save_undo(struct service *service)
{
    return save_start(service, undo, NULL, NULL, NULL, 0);
}

void save_release(struct save *save)
{
    if (save && save->done)
        destroy(save);
    else if (save)
        save->released = true;
}
