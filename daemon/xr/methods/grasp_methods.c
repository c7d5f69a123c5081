/* Choosing grasps, and looking at them. */
#include "alloc.h"
#include "grasp_edit.h"
#include "grasp_job.h"
#include "grasping.h"
#include "mirror.h"
#include "results.h"
#include "xr_method_tables.h"

static bool grasp_select(struct call *call)
{
    struct player *player = call_player(call);
    int side = parameters_choice(call->parameters, "hand", side_names);
    const char *name = parameters_text(call->parameters, "name");
    if (!grasping_select(xr_player_of(player), side, name, call->failure)) {
        if (!call->session->user_files)
            failure_append(call->failure, " (without profiles, a session has only stock grasps)");
        return false;
    }
    session_publish(call->session, player, call->now);
    return true;
}

static void write_summary(struct writer *result, const char *name, const char *skeleton,
                          const struct grasp *grasp)
{
    writer_text(result, "name", name);
    writer_text(result, "skeleton", skeleton);
    if (!grasp)
        return;
    writer_text(result, "hand", side_names[grasp_side(grasp)]);
    writer_integer(result, "steps", (int64_t)grasp->step_count);
    writer_integer(result, "bones", (int64_t)grasp->bone_count);
}

static bool list(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_library *library = grasp_job_library(job);
    struct writer *result = &job->base.result;
    writer_begin_list(result, NULL);
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        writer_begin_map(result, NULL);
        write_summary(result, entry->name, entry->skeleton, entry->grasp);
        writer_bool(result, "stock", !entry->file);
        if (entry->file) {
            char *path = alloc_format("%s/%s", job->store->root, entry->file);
            writer_text(result, "file", path);
            free(path);
        }
        if (entry->problem)
            writer_text(result, "problem", entry->problem);
        writer_end(result);
    }
    writer_end(result);
    return true;
}

static bool grasp_list(struct call *call)
{
    return call_grasp_job(call, (struct grasp_request){0}, list);
}

static bool check(struct grasp_job *job, struct failure *failure)
{
    if (!grasp_job_read(job, failure))
        return false;
    struct grasp *grasp = job->grasp;
    struct writer *result = &job->base.result;
    writer_begin_map(result, NULL);
    if (grasp) {
        write_summary(result, grasp->name, grasp->skeleton, grasp);
        grasp_compare_sets(grasp);
    }
    write_problems(result, &job->problems, NULL);
    writer_begin_list(result, "warnings");
    for (size_t i = 0; grasp && i < grasp->warnings.count; i++)
        writer_text(result, NULL, grasp->warnings.messages[i]);
    writer_end(result);
    writer_end(result);
    return true;
}

static bool grasp_check(struct call *call)
{
    return call_grasp_job(call, grasp_request_read(call->parameters), check);
}

static struct rotator requested_rotator(const struct grasp *grasp, int bone,
                                        const struct grasp_request *request)
{
    if (request->step < 0)
        return grasp_blend(grasp, bone, request->set, request->amount);
    return *grasp_rotator(grasp, (size_t)request->step, bone, request->set);
}

static bool show(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    if (!grasp_job_require(job, failure))
        return false;
    const struct grasp *grasp = job->grasp;
    writer_begin_map(&job->base.result, NULL);
    for (size_t i = 0; i < grasp->bone_count; i++) {
        int bone = grasp->order[i];
        struct rotator rotator = rotator_round(requested_rotator(grasp, bone, request));
        writer_begin_map(&job->base.result, grasp->bones[bone].name);
        writer_number(&job->base.result, "pitch", rotator.pitch);
        writer_number(&job->base.result, "yaw", rotator.yaw);
        writer_number(&job->base.result, "roll", rotator.roll);
        writer_end(&job->base.result);
    }
    writer_end(&job->base.result);
    return true;
}

static bool grasp_show(struct call *call)
{
    struct grasp_request request = grasp_request_read(call->parameters);
    request.set = parameters_choice(call->parameters, "space", set_names);
    request.amount = parameters_number(call->parameters, "at");
    if (request.amount < 0 || request.amount > 1)
        return fail(call->failure, FAILURE_INVALID, "\"at\" must be from 0 to 1, not %g",
                    request.amount);
    if (parameters_has(call->parameters, "step")) {
        if (parameters_has(call->parameters, "at"))
            return fail(call->failure, FAILURE_INVALID, "give \"at\" or \"step\", not both");
        request.step = parameters_integer(call->parameters, "step");
    }
    return call_grasp_job(call, request, show);
}

const struct method grasp_methods[] = {
    {"grasp.select", grasp_select},
    {"grasp.list", grasp_list},
    {"grasp.check", grasp_check},
    {"grasp.show", grasp_show},
    {0},
};
