#include "call_job.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "log.h"

#define JOB_OF(pointer, member)                                                                    \
    ((struct call_job *)((char *)(pointer)-offsetof(struct call_job, member)))

void call_job_destroy(struct call_job *job)
{
    assert(job->state != CALL_JOB_RUNNING);
    if (job->finish)
        job->finish(job);
    buffer_finish(&job->result.buffer);
    free(job);
}

static void destroy_off_loop(void *job)
{
    call_job_destroy(job);
}

void call_job_release(struct call_job *job)
{
    if (!job)
        return;
    job->is_released = true;
    if (job->state != CALL_JOB_RUNNING)
        job_dispose(job->service->session_host.jobs, destroy_off_loop, job);
}

static void mark_done(struct call_job *job)
{
    job->state = CALL_JOB_DONE;
    if (job->is_released)
        call_job_release(job);
}

static void work(struct job *plain_job)
{
    struct call_job *job = JOB_OF(plain_job, plain_job);
    if (!job->work(job, call_job_failure(job)))
        assert(call_job_failure(job)->code != FAILURE_NONE);
}

static void finish_work(struct job *plain_job, nanoseconds now)
{
    mark_done(JOB_OF(plain_job, plain_job));
}

static bool work_under_lock(struct store_job *store_job, const struct store *store)
{
    struct call_job *job = JOB_OF(store_job, store_job);
    return job->work(job, &store_job->failure);
}

static void finish_work_under_lock(struct store_job *store_job, nanoseconds now)
{
    struct call_job *job = JOB_OF(store_job, store_job);
    service_follow_files(job->service, now);
    /* The client has gone, so only the log can say that its change is lost. */
    if (job->is_released && store_job->failure.code != FAILURE_NONE)
        log_line("%s", store_job->failure.message);
    mark_done(job);
}

void call_job_start(struct call_job *job)
{
    assert(job->state == CALL_JOB_NEW);
    job->state = CALL_JOB_RUNNING;
    if (job->changes_files) {
        struct store *store = job->service->user_files.store;
        job->store_job.work = work_under_lock;
        job->store_job.finish = finish_work_under_lock;
        store->start(store, &job->store_job);
        return;
    }
    struct job_queue *queue = job->service->session_host.jobs;
    job->plain_job = (struct job){.work = work, .finish = finish_work};
    queue->start(queue, &job->plain_job);
}

bool call_job_is_pending(const struct call_job *job)
{
    if (job->state == CALL_JOB_RUNNING)
        return true;
    return job->changes_files && service_is_rebinding(job->service);
}
