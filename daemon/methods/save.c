#include "save.h"

#include "alloc.h"
#include "results.h"
#include "sandbox_policy.h"

static struct edit *copy_edits(const struct edit *edits, size_t count)
{
    struct edit *copies = alloc_zeroed(count, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = edits[i];
        copies[i].section = alloc_text(edits[i].section);
        copies[i].key = alloc_text(edits[i].key);
        if (edits[i].value)
            copies[i].value = alloc_text(edits[i].value);
    }
    return copies;
}

static void finish(struct call_job *job)
{
    struct save *save = (struct save *)job;
    const struct save_request *request = &save->request;
    for (size_t i = 0; i < request->edit_count; i++) {
        free((char *)request->edits[i].section);
        free((char *)request->edits[i].key);
        free((char *)request->edits[i].value);
    }
    free((struct edit *)request->edits);
    free((char *)request->name);
    free((char *)request->original);
    change_finish(&save->change);
}

static bool work(struct call_job *job, struct failure *failure)
{
    struct save *save = (struct save *)job;
    return save->request.work(save, job->service->user_files.store, failure);
}

static bool conclude(struct call_job *job, struct call *call)
{
    const struct save *save = (struct save *)job;
    if (save->request.changes_mappings && call->failure->code == FAILURE_NONE)
        service_end_raw_model(call->service, call->connection);
    if (save->change.number > 0 || !save->request.continues)
        call->connection->last_change = (struct last_change){
            .number = save->change.number,
            .undo_count = save->undo_count,
        };
    write_change(call->result, &save->change, sandbox_hidden_folder(call->connection));
    writer_end(call->result);
    return call->failure->code == FAILURE_NONE;
}

bool call_save(struct call *call, struct save_request request)
{
    if (call->result->depth == 0)
        writer_begin_map(call->result, NULL);
    struct save *save = alloc_zeroed(1, sizeof *save);
    save->job.work = work;
    save->job.conclude = conclude;
    save->job.finish = finish;
    save->job.changes_files = true;
    save->request = request;
    save->request.name = alloc_text(request.name);
    save->request.original = alloc_text(request.original);
    save->request.edits = copy_edits(request.edits, request.edit_count);
    save->undo_count = call->service->undo_count;
    const struct last_change *last = &call->connection->last_change;
    if (request.continues && last->undo_count == call->service->undo_count)
        save->change.continued = last->number;
    return call_run_job(call, &save->job);
}

bool save_apply_edits(struct save *save, const struct store *store, const char *file,
                      struct failure *failure)
{
    char *old = user_file_read(store, file, failure);
    if (!old)
        return false;
    char *text = edits_apply(save->request.edits, save->request.edit_count, old);
    bool is_saved = false;
    if (strlen(old) > MAX_FILE_SIZE || strlen(text) > MAX_FILE_SIZE)
        fail(failure, FAILURE_LIMIT, "%s/%s would be larger than the limit of 1 MiB", store->root,
             file);
    else
        is_saved = change_write(&save->change, store, file, old, text, failure);
    free(old);
    free(text);
    return is_saved;
}

static bool edit_file(struct save *save, const struct store *store, struct failure *failure)
{
    return save_apply_edits(save, store, save->request.name, failure);
}

bool call_save_edits(struct call *call, const char *file, const struct edit *edits, size_t count)
{
    struct save_request request = {
        .work = edit_file,
        .name = file,
        .edits = edits,
        .edit_count = count,
    };
    return call_save(call, request);
}

bool call_save_line(struct call *call, const char *file, const struct edit *edit, bool continues)
{
    struct save_request request = {
        .work = edit_file,
        .name = file,
        .edits = edit,
        .edit_count = 1,
        .continues = continues,
    };
    return call_save(call, request);
}
