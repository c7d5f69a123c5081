#include "grasp_task.h"

#include <stddef.h>

#include "alloc.h"
#include "history.h"

enum {
    TEXT_COUNT = 6
};

static const char **text_at(struct grasp_request *request, size_t index)
{
    const char **texts[TEXT_COUNT] = {&request->grasp, &request->text,     &request->file,
                                      &request->name,  &request->skeleton, &request->bone};
    return texts[index];
}

static void destroy(void *data)
{
    struct grasp_task *task = data;
    for (size_t i = 0; i < TEXT_COUNT; i++)
        free((char *)*text_at(&task->request, i));
    free(task->request.frames);
    grasp_unref(task->grasp);
    grasp_library_unref(task->library);
    problems_finish(&task->problems);
    buffer_finish(&task->result.buffer);
    free(task);
}

static void work_off_loop(struct job *job)
{
    struct grasp_task *task = (struct grasp_task *)job;
    task->work(task, &task->saving.failure);
}

static struct grasp_task *task_of(struct store_job *saving)
{
    return (struct grasp_task *)((char *)saving - offsetof(struct grasp_task, saving));
}

/* The file is read and written under one lock, so no edit from elsewhere is lost. */
static bool work_under_lock(struct store_job *saving, const struct store *store)
{
    return task_of(saving)->work(task_of(saving), &saving->failure);
}

static void finish_saving(struct store_job *saving, nanoseconds now)
{
    struct grasp_task *task = task_of(saving);
    service_stage(task->service)->follow_files(task->service);
    errand_finish(&task->errand);
}

static bool conclude(struct call *call)
{
    struct grasp_task *task = (struct grasp_task *)call->connection->errand;
    call->connection->errand = NULL;
    struct writer unused = *call->result;
    *call->result = task->result;
    task->result = unused;
    *call->failure = task->saving.failure;
    errand_release(&task->errand);
    return call->failure->code == FAILURE_NONE;
}

struct grasp_request grasp_request_read(struct parameters *parameters)
{
    struct grasp_request request = {.step = -1};
    request.grasp = parameters_text(parameters, "grasp", 2 * MAX_NAME + 1);
    request.text = parameters_text(parameters, "text", MAX_FILE_SIZE);
    request.file = parameters_text(parameters, "text_name", MAX_PATH_LENGTH);
    return request;
}

bool call_grasp_task(struct call *call, struct grasp_request request, grasp_work *work)
{
    if (!parameters_check(call->parameters) || (request.saves && !call_may_save(call))) {
        free(request.frames);
        return false;
    }
    struct service *service = call->service;
    struct store *store = service->user_files.store;
    struct grasp_task *task = alloc_zeroed(1, sizeof *task);
    task->service = service;
    task->store = !call->session || call->session->user_files ? store : NULL;
    task->work = work;
    task->request = request;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        const char **text = text_at(&task->request, i);
        *text = *text ? alloc_text(*text) : NULL;
    }
    call->connection->errand = &task->errand;
    call->connection->resume = conclude;
    if (!request.saves) {
        errand_start(&task->errand, service->session_host.jobs, work_off_loop, destroy);
        return true;
    }
    task->errand = (struct errand){.queue = service->session_host.jobs, .destroy = destroy};
    task->saving.work = work_under_lock;
    task->saving.finish = finish_saving;
    store->start(store, &task->saving);
    return true;
}

const struct grasp_library *grasp_task_library(struct grasp_task *task)
{
    if (!task->library)
        task->library = task->store ? grasp_library_load(task->store, NULL) : grasp_library_stock();
    return task->library;
}

bool grasp_task_read(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    if (request->text && request->grasp)
        return fail(failure, FAILURE_INVALID, "give \"grasp\" or \"text\", not both");
    if (request->text) {
        task->grasp =
            grasp_read(request->file ? request->file : "grasp.ini", request->text, &task->problems);
        return true;
    }
    if (!task->entry && !request->grasp)
        return fail(failure, FAILURE_INVALID, "give \"grasp\", which is a name, or \"text\"");
    if (!task->entry)
        task->entry = grasp_library_find(grasp_task_library(task), request->grasp, failure);
    if (!task->entry)
        return false;
    if (task->entry->grasp) {
        const struct ini_file *source = task->entry->grasp->source;
        task->grasp = grasp_read(source->file, source->text, &task->problems);
        return true;
    }
    /* The library has only the first of its problems. */
    struct failure unread;
    char *text = task->store->read(task->store, task->entry->file, &unread);
    char *path = alloc_format("%s/%s", task->store->root, task->entry->file);
    problems_add_message(&task->problems, task->entry->problem);
    if (text)
        grasp_unref(grasp_read(path, text, &task->problems));
    free(path);
    free(text);
    return true;
}

bool grasp_task_require(struct grasp_task *task, struct failure *failure)
{
    if (!grasp_task_read(task, failure))
        return false;
    const struct grasp *grasp = task->grasp;
    if (!grasp) {
        problems_check(&task->problems, failure);
        failure->code = FAILURE_INVALID;
        return false;
    }
    return task->request.step < (int)grasp->step_count ||
           fail(failure, FAILURE_NOT_FOUND, "%s has no step %d; its steps are 0 to %zu",
                grasp->source->file, task->request.step, grasp->step_count - 1);
}

/* An edit can take a line or the whole past its limit. */
static bool check_readable(const char *file, const char *text, struct failure *failure)
{
    if (strlen(text) > MAX_FILE_SIZE)
        return fail(failure, FAILURE_LIMIT, "the grasp would be larger than the limit of 1 MiB");
    struct problems problems = {0};
    grasp_unref(grasp_read(file, text, &problems));
    bool readable = problems.mistakes.count == 0 ||
                    fail(failure, FAILURE_INVALID, "the grasp would no longer read: %s",
                         problems.mistakes.messages[0]);
    problems_finish(&problems);
    return readable;
}

bool grasp_task_deliver(struct grasp_task *task, const char *file, struct failure *failure)
{
    char *text = grasp_write(task->grasp);
    bool saves = task->request.saves;
    struct change change = {0};
    bool delivered = check_readable(task->grasp->source->file, text, failure);
    if (delivered && saves)
        delivered = change_write(&change, task->store, file, text, failure);
    char *path = saves ? alloc_format("%s/%s", task->store->root, file) : NULL;
    writer_begin_map(&task->result, NULL);
    writer_text(&task->result, saves ? "file" : "text", saves ? path : text);
    if (saves)
        write_change(&task->result, &change, NULL);
    writer_end(&task->result);
    change_finish(&change);
    free(path);
    free(text);
    return delivered;
}
