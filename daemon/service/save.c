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

static struct save *create(struct service *service, const char *name, const char *text,
                           bool (*work)(struct store_job *job, const struct store *store))
{
    struct save *save = alloc_zeroed(1, sizeof *save);
    save->job.work = work;
    save->job.finish = finish;
    save->service = service;
    save->name = alloc_text(name);
    save->text = alloc_text(text);
    return save;
}

static struct save *start(struct save *save)
{
    struct store *store = save->service->user_files.store;
    store->start(store, &save->job);
    return save;
}

static bool apply_edits(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    char *old = user_file_read(store, save->name, &job->failure);
    if (!old)
        return false;
    char *text = alloc_text(old);
    for (size_t i = 0; i < save->edit_count; i++) {
        char *edited = edit_apply(&save->edits[i], text);
        free(text);
        text = edited;
    }
    bool fits = strlen(old) <= MAX_FILE_SIZE && strlen(text) <= MAX_FILE_SIZE;
    bool saved =
        fits ? strcmp(old, text) == 0 || store->write(store, save->name, text, &job->failure)
             : fail(&job->failure, FAILURE_LIMIT, "%s/%s would be larger than the limit of 1 MiB",
                    store->root, save->name);
    free(old);
    free(text);
    return saved;
}

struct save *save_edits(struct service *service, const char *name, const struct edit *edits,
                        size_t count)
{
    struct save *save = create(service, name, NULL, apply_edits);
    save->edits = alloc_zeroed(count, sizeof *edits);
    for (; save->edit_count < count; edits++)
        save->edits[save->edit_count++] =
            (struct edit){alloc_text(edits->section), alloc_text(edits->key),
                          edits->value ? alloc_text(edits->value) : NULL, edits->covers};
    return start(save);
}

static bool write_text(struct store_job *job, const struct store *store)
{
    struct save *save = (struct save *)job;
    return store->write(store, save->name, save->text, &job->failure);
}

struct save *save_text(struct service *service, const char *name, const char *text)
{
    return start(create(service, name, text, write_text));
}

struct save *save_profile(struct service *service, const char *profile, const char *other,
                          bool (*work)(struct store_job *job, const struct store *store))
{
    return start(create(service, profile, other, work));
}

void save_release(struct save *save)
{
    if (save && save->done)
        destroy(save);
    else if (save)
        save->released = true;
}
