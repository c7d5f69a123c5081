#include "jobs.h"

#include "alloc.h"
#include "peer.h"

struct running_job {
    uv_work_t request; /* first, so that a pointer to it is one to this */
    struct host *host;
    struct job *job;
};

_Static_assert(offsetof(struct running_job, request) == 0, "the request is cast to its job");
_Static_assert(offsetof(struct host, jobs) == 0, "the queue is cast to its host");

static void work(uv_work_t *request)
{
    struct job *job = ((struct running_job *)request)->job;
    job->work(job);
}

static void after_work(uv_work_t *request, int status)
{
    struct running_job *running = (struct running_job *)request;
    struct host *host = running->host;
    host->running_jobs--;
    running->job->finish(running->job, host_now());
    free(running);
    peers_recheck(host);
    host_settle(host);
}

static void start(struct job_queue *queue, struct job *job)
{
    struct host *host = (struct host *)queue;
    struct running_job *running = alloc_zeroed(1, sizeof *running);
    *running = (struct running_job){.host = host, .job = job};
    host->running_jobs++;
    uv_queue_work(&host->loop, &running->request, work, after_work);
}

void jobs_init(struct host *host)
{
    host->jobs.start = start;
}

void jobs_finish(struct host *host)
{
    while (host->running_jobs > 0)
        uv_run(&host->loop, UV_RUN_ONCE);
}
