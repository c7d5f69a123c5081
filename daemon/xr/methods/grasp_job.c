#include "grasp_job.h"

#include "alloc.h"
#include "results.h"
#include "sandbox_policy.h"

enum {
    TEXT_COUNT = 6
};

static const char **text_at(struct grasp_request *request, size_t index)
{
    const char **texts[TEXT_COUNT] = {&request->grasp, &request->text,     &request->file,
                                      &request->name,  &request->skeleton, &request->bone};
    return texts[index];
}

static void finish(struct call_job *base)
{
    struct grasp_job *job = (struct grasp_job *)base;
    for (size_t i = 0; i < TEXT_COUNT; i++)
        free((char *)*text_at(&job->request, i));
    free(job->request.frames);
    free(job->request.bones);
    grasp_unref(job->grasp);
    grasp_library_unref(job->library);
    problems_finish(&job->problems);
}

static bool run_work(struct call_job *base, struct failure *failure)
{
    struct grasp_job *job = (struct grasp_job *)base;
    return job->work(job, failure);
}

struct grasp_request grasp_request_read(struct parameters *parameters)
{
    return (struct grasp_request){
        .grasp = parameters_text(parameters, "grasp"),
        .text = parameters_text(parameters, "text"),
        .file = parameters_text(parameters, "text_name"),
        .step = -1,
    };
}

bool call_grasp_job(struct call *call, struct grasp_request request, grasp_work *work)
{
    if (request.saves && !call_may_save(call)) {
        free(request.frames);
        free(request.bones);
        return false;
    }
    struct grasp_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = run_work;
    job->base.finish = finish;
    job->base.changes_files = request.saves;
    if (!call->session || call->session->user_files)
        job->store = call->service->user_files.store;
    job->work = work;
    job->request = request;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        const char **text = text_at(&job->request, i);
        if (*text)
            *text = alloc_text(*text);
    }
    return call_run_job(call, &job->base);
}

const struct grasp_library *grasp_job_library(struct grasp_job *job)
{
    if (!job->library)
        job->library = job->store ? grasp_library_load(job->store, NULL) : grasp_library_stock();
    return job->library;
}

bool grasp_job_read(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    if (request->text && request->grasp)
        return fail(failure, FAILURE_INVALID, "give \"grasp\" or \"text\", not both");
    if (request->text) {
        job->grasp =
            grasp_read(request->file ? request->file : "grasp.ini", request->text, &job->problems);
        return true;
    }
    if (!job->entry && !request->grasp)
        return fail(failure, FAILURE_INVALID, "give \"grasp\", which is a name, or \"text\"");
    if (!job->entry)
        job->entry = grasp_library_find(grasp_job_library(job), request->grasp, failure);
    if (!job->entry)
        return false;
    if (job->entry->grasp) {
        const struct ini_file *source = job->entry->grasp->source;
        job->grasp = grasp_read(source->file, source->text, &job->problems);
        return true;
    }
    /* The library has only the first of its problems. */
    struct failure unread;
    char *text = job->store->read(job->store, job->entry->file, &unread);
    char *path = alloc_format("%s/%s", job->store->root, job->entry->file);
    problems_add_message(&job->problems, job->entry->problem);
    if (text)
        grasp_unref(grasp_read(path, text, &job->problems));
    free(path);
    free(text);
    return true;
}

bool grasp_job_require(struct grasp_job *job, struct failure *failure)
{
    if (!grasp_job_read(job, failure))
        return false;
    const struct grasp *grasp = job->grasp;
    if (!grasp) {
        problems_check(&job->problems, failure);
        failure->code = FAILURE_INVALID;
        return false;
    }
    if (job->request.step >= (int)grasp->step_count)
        return fail(failure, FAILURE_NOT_FOUND, "%s has no step %d; its steps are 0 to %zu",
                    grasp->source->file, job->request.step, grasp->step_count - 1);
    return true;
}

/* An edit can take a line or the whole past its limit. */
static bool check_readable(const char *file, const char *text, struct failure *failure)
{
    if (strlen(text) > MAX_FILE_SIZE)
        return fail(failure, FAILURE_LIMIT, "the grasp would be larger than the limit of 1 MiB");
    struct problems problems = {0};
    grasp_unref(grasp_read(file, text, &problems));
    bool is_readable = problems.mistakes.count == 0;
    if (!is_readable)
        fail(failure, FAILURE_INVALID, "the grasp would no longer read: %s",
             problems.mistakes.messages[0]);
    problems_finish(&problems);
    return is_readable;
}

static bool save_text(struct grasp_job *job, const char *file, const char *text,
                      struct failure *failure)
{
    const struct grasp_entry *entry = job->entry;
    const char *original = NULL;
    if (entry && entry->file && strcmp(entry->file, file) == 0)
        original = job->grasp->source->text;
    struct change change = {0};
    bool is_saved = change_write(&change, job->store, file, original, text, failure);
    char *path = alloc_format("%s/%s", job->store->root, file);
    writer_text(&job->base.result, "file", path);
    write_change(&job->base.result, &change, NULL);
    change_finish(&change);
    free(path);
    return is_saved;
}

bool grasp_job_deliver(struct grasp_job *job, const char *file, struct failure *failure)
{
    char *text = grasp_write(job->grasp);
    bool is_delivered = check_readable(job->grasp->source->file, text, failure);
    writer_begin_map(&job->base.result, NULL);
    if (is_delivered && job->request.saves)
        is_delivered = save_text(job, file, text, failure);
    else if (is_delivered)
        writer_text(&job->base.result, "text", text);
    writer_end(&job->base.result);
    free(text);
    return is_delivered;
}
