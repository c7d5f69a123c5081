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

/* It is the first member of an allocation that holds all which its functions need. */
struct call_job {
    /* Its maker sets this first group, and leaves the rest zero. */
    struct service *service;

    /* Runs off the loop, and may write the `result`. */
    bool (*work)(struct call_job *job, struct failure *failure);

    /*
     * Runs back on the loop, whether or not the work has failed. By then the call has the job's
     * result and failure. It returns whether the call has gone well, and may be NULL.
     */
    bool (*conclude)(struct call_job *job, struct call *call);

    /* Frees what the allocation points to. It usually runs off the loop, and may be NULL. */
    void (*finish)(struct call_job *job);

    /* The work then holds the lock of the settings folder, and running games follow its changes. */
    bool changes_files;

    struct writer result;

    enum call_job_state state;
    bool is_released;
    struct job queued;
    struct store_job locked; /* its failure is the job's, also if it takes no lock */
};

void call_job_start(struct call_job *job);

static inline struct failure *call_job_failure(struct call_job *job)
{
    return &job->locked.failure;
}

/* Whether its connection has to wait. After a change of files, that lasts until games have it. */
bool call_job_is_pending(const struct call_job *job);

/* Has it freed, off the loop, as soon as it is not running. It accepts NULL. */
void call_job_release(struct call_job *job);

/* Frees a job that has never been started, at once. */
void call_job_destroy(struct call_job *job);
