/* Work that would hold the loop for too long, and so runs on another thread. */
#pragma once

#include "nanoseconds.h"

/* It is the first member of a struct that holds all which the work reads and writes. */
struct job {
    void (*work)(struct job *job);
    void (*finish)(struct job *job, nanoseconds now); /* back on the loop */
};

struct job_queue {
    /* Neither function of the job is called before this returns. */
    void (*start)(struct job_queue *queue, struct job *job);
};

/* Calls `destroy` off the loop: freeing megabytes takes milliseconds. */
void job_dispose(struct job_queue *queue, void (*destroy)(void *object), void *object);
