/* Choosing grasps, and looking at them. */
#include "alloc.h"
#include "grasp_edit.h"
#include "grasp_task.h"
#include "grasping.h"
#include "mirror.h"

static bool grasp_select(struct call *call)
{
    struct player *player = call_player(call);
    parameters_require(call->parameters, "hand");
    parameters_require(call->parameters, "name");
    int side = parameters_choice(call->parameters, "hand", side_names);
    const char *name = parameters_file_name(call->parameters, "name");
    if (!parameters_check(call->parameters))
        return false;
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

static bool list(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_library *library = grasp_task_library(task);
    struct writer *result = &task->result;
    writer_begin_list(result, NULL);
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        writer_begin_map(result, NULL);
        write_summary(result, entry->name, entry->skeleton, entry->grasp);
        writer_bool(result, "stock", !entry->file);
        if (entry->file) {
            char *path = alloc_format("%s/%s", task->store->root, entry->file);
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
    return call_grasp_task(call, (struct grasp_request){0}, list);
}

static bool check(struct grasp_task *task, struct failure *failure)
{
    if (!grasp_task_read(task, failure))
        return false;
    struct grasp *grasp = task->grasp;
    struct writer *result = &task->result;
    writer_begin_map(result, NULL);
    if (grasp) {
        write_summary(result, grasp->name, grasp->skeleton, grasp);
        grasp_compare_sets(grasp);
    }
    write_problems(result, &task->problems, NULL);
    writer_begin_list(result, "warnings");
    for (size_t i = 0; grasp && i < grasp->warnings.count; i++)
        writer_text(result, NULL, grasp->warnings.messages[i]);
    writer_end(result);
    writer_end(result);
    return true;
}

static bool grasp_check(struct call *call)
{
    return call_grasp_task(call, grasp_request_read(call->parameters), check);
}

static bool show(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    if (!grasp_task_require(task, failure))
        return false;
    const struct grasp *grasp = task->grasp;
    writer_begin_map(&task->result, NULL);
    for (size_t i = 0; i < grasp->bone_count; i++) {
        int bone = grasp->order[i];
        struct rotator rotator = rotator_round(
            request->step < 0 ? grasp_blend(grasp, bone, request->set, request->amount)
                              : *grasp_rotator(grasp, (size_t)request->step, bone, request->set));
        writer_begin_map(&task->result, grasp->bones[bone].name);
        writer_number(&task->result, "pitch", rotator.pitch);
        writer_number(&task->result, "yaw", rotator.yaw);
        writer_number(&task->result, "roll", rotator.roll);
        writer_end(&task->result);
    }
    writer_end(&task->result);
    return true;
}

static bool grasp_show(struct call *call)
{
    struct grasp_request request = grasp_request_read(call->parameters);
    request.step = parameters_integer(call->parameters, "step", 0, MAX_GRASP_STEPS - 1, -1);
    request.set = parameters_choice(call->parameters, "space", set_names);
    double amount = parameters_number(call->parameters, "at", NAN);
    if (amount < 0 || amount > 1)
        return fail(call->failure, FAILURE_INVALID, "\"at\" must be from 0 to 1, not %g", amount);
    if (!isnan(amount) && request.step >= 0)
        return fail(call->failure, FAILURE_INVALID, "give \"at\" or \"step\", not both");
    request.amount = isnan(amount) ? 1 : amount;
    return call_grasp_task(call, request, show);
}

const struct method grasp_methods[] = {
    {"grasp.select", grasp_select, NEEDS_SESSION | USES_FILES},
    {"grasp.list", grasp_list, USES_FILES},
    {"grasp.check", grasp_check, USES_FILES},
    {"grasp.show", grasp_show, USES_FILES},
    {0},
};
