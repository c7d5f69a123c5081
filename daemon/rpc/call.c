#include "call.h"

#include <assert.h>

struct player *call_player(const struct call *call)
{
    return session_player(call->session, parameters_integer(call->parameters, "player"));
}

bool call_read_value(struct call *call, const msgpack_object *object, const char *name,
                     enum value_type type, union value *out_value)
{
    static const char *const forms[VALUE_TYPE_COUNT] = {
        [VALUE_BUTTON] = "true or false",
        [VALUE_AXIS] = "a finite number",
        [VALUE_VEC2] = "an array of 2 finite numbers",
        [VALUE_VEC3] = "an array of 3 finite numbers",
        [VALUE_DELTA] = "a finite number",
        [VALUE_DELTA2] = "an array of 2 finite numbers",
        [VALUE_POSE] = "null, or 7 finite numbers with a rotation that is not zero",
        [VALUE_INTEGER] = "a whole number",
        [VALUE_TEXT] = "a string",
    };
    if (object_to_value(object, type, call->parameters->zone, out_value))
        return true;
    return fail(call->failure, FAILURE_INVALID, "\"%s\" (%s) must be %s", name,
                value_type_names[type], forms[type]);
}

static bool conclude_job(struct call *call)
{
    struct call_job *job = call->connection->job;
    call->connection->job = NULL;
    if (buffer_size(&job->result.buffer) > 0 || job->result.buffer.failed) {
        struct writer unused = *call->result;
        *call->result = job->result;
        job->result = unused;
    }
    bool has_succeeded = call_job_failure(job)->code == FAILURE_NONE;
    if (!has_succeeded)
        *call->failure = *call_job_failure(job);
    if (job->conclude)
        has_succeeded = job->conclude(job, call);
    call_job_release(job);
    return has_succeeded;
}

bool call_run_job(struct call *call, struct call_job *job)
{
    assert(!call->connection->job || call->connection->job == job);
    job->service = call->service;
    call->connection->job = job;
    call->connection->resume = conclude_job;
    call_job_start(job);
    return true;
}
