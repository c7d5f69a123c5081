/*
 * The part of a call that would hold the loop for too long, and so runs on another thread. Its
 * connection waits for it. If the connection ends first, the job runs on and then frees itself.
 *
 *     NEW --call_job_start--> RUNNING --the work returns--> DONE
 */
#pragma once

#include "service.h"
#include "writer.h"

struct call;

enum call_job_state {
    CALL_JOB_NEW,
    CALL_JOB_RUNNING,
    CALL_JOB_DONE,
};

/* Make it the first member of a struct on the heap, which holds all that its functions need. */
struct call_job {
    /* Its maker sets this first group, and leaves the rest zero. */
    struct service *service;

    /*
     * Runs off the loop, and may write the `result`. If it returns false, it has set the failure.
     */
    bool (*work)(struct call_job *job, struct failure *failure);

    /*
     * Runs back on the loop, whether or not the work has failed. By then the call has the job's
     * result and failure. It returns whether the call has gone well, and may be NULL.
     */
    bool (*conclude)(struct call_job *job, struct call *call);

    /*
     * Frees the members of the struct that the job is part of. It usually runs off the loop, and
     * may be NULL.
     */
    void (*finish)(struct call_job *job);

    /* The work then holds the lock of the settings folder, and running games follow its changes. */
    bool changes_files;

    struct writer result;

    enum call_job_state state;
    bool is_released;
    struct job plain_job;
    struct store_job store_job; /* its failure is the job's, also if it takes no lock */
};

void call_job_start(struct call_job *job);

static inline struct failure *call_job_failure(struct call_job *job)
{
    return &job->store_job.failure;
}

/*
 * Whether its connection has to wait. After a change of files, that lasts until games have reloaded
 * them.
 */
bool call_job_is_pending(const struct call_job *job);

/* Gives the job up. It is freed on another thread once it is not running. NULL is accepted. */
void call_job_release(struct call_job *job);

/* Frees a job that has never been started, at once. */
void call_job_destroy(struct call_job *job);
