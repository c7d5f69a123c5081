#include "inquiry.h"

#include "alloc.h"

static void work_off_loop(struct job *job)
{
    struct inquiry *inquiry = (struct inquiry *)job;
    binding_view_load(&inquiry->view);
    inquiry->work(inquiry);
}

static void destroy(void *data)
{
    struct inquiry *inquiry = data;
    for (size_t i = 0; i < COUNT_OF(inquiry->texts); i++)
        free(inquiry->texts[i]);
    binding_view_finish(&inquiry->view);
    settings_unref(inquiry->unsaved);
    buffer_finish(&inquiry->result.buffer);
    free(inquiry);
}

static bool conclude(struct call *call)
{
    struct inquiry *inquiry = (struct inquiry *)call->connection->errand;
    call->connection->errand = NULL;
    struct writer unused = *call->result;
    *call->result = inquiry->result;
    inquiry->result = unused;
    *call->failure = inquiry->failure;
    bool succeeded = inquiry->failure.code == FAILURE_NONE &&
                     (!inquiry->sequel || inquiry->sequel(call, inquiry));
    errand_release(&inquiry->errand);
    return succeeded;
}

void call_inquire(struct call *call, const struct binding_scope *scope, const char *const texts[3],
                  inquiry_work *work, inquiry_sequel *sequel)
{
    struct inquiry *inquiry = alloc_zeroed(1, sizeof *inquiry);
    inquiry->work = work;
    inquiry->sequel = sequel;
    for (size_t i = 0; i < COUNT_OF(inquiry->texts); i++)
        inquiry->texts[i] = alloc_text(texts[i]);
    binding_view_init(&inquiry->view, call->service->user_files.store, scope);
    binding_view_copy_game(&inquiry->view, call->service);
    call->connection->errand = &inquiry->errand;
    call->connection->resume = conclude;
    errand_start(&inquiry->errand, call->service->session_host.jobs, work_off_loop, destroy);
}
