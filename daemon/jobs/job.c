#include "job.h"

#include "alloc.h"

struct disposal {
    struct job job;
    void (*destroy)(void *object);
    void *object;
};

static void work(struct job *job)
{
    const struct disposal *disposal = (struct disposal *)job;
    disposal->destroy(disposal->object);
}

static void finish(struct job *job, nanoseconds now)
{
    free(job);
}

void job_dispose(struct job_queue *queue, void (*destroy)(void *object), void *object)
{
    struct disposal *disposal = alloc_zeroed(1, sizeof *disposal);
    *disposal = (struct disposal){{work, finish}, destroy, object};
    queue->start(queue, &disposal->job);
}
