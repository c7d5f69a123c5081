#include "view_job.h"

#include "alloc.h"
#include "own_script_check.h"

static bool load_and_work(struct call_job *base, struct failure *failure)
{
    struct view_job *job = (struct view_job *)base;
    binding_view_load(&job->view);
    own_scripts_try(&job->view, base->service->session_host.cpu_time, &job->view.problems);
    problems_add_all(&job->view.problems, &job->poll_errors);
    return job->work(job, failure);
}

static void finish(struct call_job *base)
{
    struct view_job *job = (struct view_job *)base;
    free(job->section);
    free(job->key);
    free(job->text);
    free(job->file_name);
    problems_finish(&job->poll_errors);
    binding_view_finish(&job->view);
    ini_unref(job->unsaved);
}

struct view_job *view_job_create(struct service *service, const struct binding_scope *scope,
                                 view_work *work)
{
    struct view_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = load_and_work;
    job->base.finish = finish;
    job->work = work;
    binding_view_init(&job->view, service->user_files.store, service->session_host.stage, scope);
    binding_view_copy_game(&job->view, service);
    own_scripts_add_poll_errors(service, scope, &job->poll_errors);
    return job;
}
