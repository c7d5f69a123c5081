/* Making and changing grasps. A named one is saved; for a text, the result is the new text. */
#include "alloc.h"
#include "bone_parameters.h"
#include "grasp_edit.h"
#include "grasp_job.h"
#include "tracked_hand.h"
#include "xr_method_tables.h"

enum {
    RECORDED_STEPS = 6,
};

static const char USUAL_SOURCE[] = "power";

/* A stock grasp becomes a file of the user's, which goes over it. */
static bool deliver_in_place(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_entry *entry = job->entry;
    if (!entry)
        return grasp_job_deliver(job, NULL, failure);
    if (entry->file)
        return grasp_job_deliver(job, entry->file, failure);
    char *file = grasp_file_name(entry->skeleton, entry->name);
    bool delivered = grasp_job_deliver(job, file, failure);
    free(file);
    return delivered;
}

static struct grasp_request read_step_request(struct parameters *parameters)
{
    struct grasp_request request = grasp_request_read(parameters);
    request.step = parameters_integer(parameters, "step");
    request.saves = !request.text;
    return request;
}

static bool set(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    if (!grasp_job_require(job, failure))
        return false;
    int bone = grasp_find_bone(job->grasp, request->bone, failure);
    if (bone == NO_BONE)
        return false;
    if (!grasp_set(job->grasp, (size_t)request->step, bone, request->set, request->rotator,
                   failure))
        return false;
    return deliver_in_place(job, failure);
}

static bool read_angle(struct parameters *parameters, const char *key, double *out_angle)
{
    *out_angle = parameters_number(parameters, key);
    if (fabs(*out_angle) > MAX_ROTATOR_ANGLE)
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" is past the limit of %d degrees",
                    key, MAX_ROTATOR_ANGLE);
    return true;
}

static bool grasp_set_method(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct grasp_request request = read_step_request(parameters);
    request.bone = parameters_text(parameters, "bone");
    request.set = parameters_choice(parameters, "space", set_names);
    if (!read_angle(parameters, "pitch", &request.rotator.pitch) ||
        !read_angle(parameters, "yaw", &request.rotator.yaw) ||
        !read_angle(parameters, "roll", &request.rotator.roll))
        return false;
    return call_grasp_job(call, request, set);
}

static bool read_joints(const msgpack_object *frame, msgpack_zone *zone,
                        union value out_joints[JOINT_COUNT])
{
    if (frame->type != MSGPACK_OBJECT_ARRAY || frame->via.array.size != JOINT_COUNT)
        return false;
    for (size_t i = 0; i < JOINT_COUNT; i++) {
        if (!object_to_value(&frame->via.array.ptr[i], VALUE_POSE, zone, &out_joints[i]))
            return false;
    }
    return true;
}

/* Gives the request its frames, which a failure calls `key`, and their hand. */
static bool read_frames(struct parameters *parameters, const char *key,
                        const msgpack_object *frames, size_t count, struct grasp_request *request)
{
    if (!parameters_require(parameters, "hand"))
        return false;
    request->side = parameters_choice(parameters, "hand", side_names);
    request->frames = alloc_zeroed(count, sizeof *request->frames);
    request->frame_count = count;
    for (size_t i = 0; i < count; i++) {
        if (read_joints(&frames[i], parameters->zone, request->frames[i]))
            continue;
        free(request->frames);
        request->frames = NULL;
        return fail(parameters->failure, FAILURE_INVALID,
                    "\"%s\": a hand is a list of %d poses or nulls, in OpenXR's order", key,
                    JOINT_COUNT);
    }
    return true;
}

static bool capture(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    struct tracked_hand hand;
    if (!grasp_job_require(job, failure) ||
        !tracked_hand_read(request->side, request->frames[0], &hand, failure))
        return false;
    grasp_capture(job->grasp, (size_t)request->step, &hand);
    return deliver_in_place(job, failure);
}

static bool grasp_capture_method(struct call *call)
{
    struct grasp_request request = read_step_request(call->parameters);
    const msgpack_object *joints = parameters_object(call->parameters, "joints");
    if (!read_frames(call->parameters, "joints", joints, 1, &request))
        return false;
    return call_grasp_job(call, request, capture);
}

/* Frames in which part of the hand is lost are left out. */
static bool follow_frames(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    struct tracked_hand *hands = alloc_zeroed(request->frame_count, sizeof *hands);
    size_t count = 0;
    struct failure cause = {.message = "there are no frames"};
    for (size_t i = 0; i < request->frame_count; i++)
        count += tracked_hand_read(request->side, request->frames[i], &hands[count], &cause);
    bool followed = false;
    if (count > 0)
        followed = grasp_capture_motion(job->grasp, hands, count, failure);
    else
        fail(failure, FAILURE_INVALID, "no frame has the whole hand: %s", cause.message);
    free(hands);
    return followed;
}

/* With nothing to start from, any grasp of the skeleton has the right bones. */
static void choose_source(struct grasp_job *job)
{
    const char *skeleton = job->request.skeleton;
    const struct grasp_library *library = grasp_job_library(job);
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        if (skeleton && entry->file && entry->grasp && strcmp(entry->skeleton, skeleton) == 0) {
            job->entry = entry;
            return;
        }
        if (!entry->file && strcmp(entry->name, USUAL_SOURCE) == 0)
            job->entry = entry;
    }
}

static void rename_text(char **text, const char *name)
{
    char *old = *text;
    *text = alloc_text(name);
    free(old);
}

static bool deliver_new(struct grasp_job *job, struct failure *failure)
{
    const struct grasp *grasp = job->grasp;
    if (!job->request.saves)
        return grasp_job_deliver(job, NULL, failure);
    if (!name_is_file_name(grasp->skeleton))
        return fail(
            failure, FAILURE_INVALID,
            "the skeleton \"%.128s\" cannot name a folder; give one that is " FILE_NAME_RULE,
            grasp->skeleton);
    const struct grasp_library *library = grasp_job_library(job);
    size_t file_count = 0;
    const char *existing = NULL;
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        file_count += entry->file != NULL;
        if (entry->file && strcmp(entry->name, grasp->name) == 0 &&
            strcmp(entry->skeleton, grasp->skeleton) == 0)
            existing = entry->file;
    }
    if (existing && !job->request.replaces)
        return fail(failure, FAILURE_EXISTS, "%s/%s exists", job->store->root, existing);
    if (file_count >= MAX_GRASP_FILES + (existing != NULL))
        return fail(failure, FAILURE_LIMIT, "past the limit of %d grasps", MAX_GRASP_FILES);
    char *file = existing ? alloc_text(existing) : grasp_file_name(grasp->skeleton, grasp->name);
    bool delivered = grasp_job_deliver(job, file, failure);
    free(file);
    return delivered;
}

static bool create(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    if (!request->grasp && !request->text)
        choose_source(job);
    if (!grasp_job_require(job, failure))
        return false;
    struct grasp *grasp = job->grasp;
    rename_text(&grasp->name, request->name);
    if (request->skeleton)
        rename_text(&grasp->skeleton, request->skeleton);
    else if (job->entry)
        rename_text(&grasp->skeleton, job->entry->skeleton);
    if (request->step_count > 0)
        grasp_resample(grasp, (size_t)request->step_count);
    if (request->frames && !follow_frames(job, failure))
        return false;
    return deliver_new(job, failure);
}

static bool create_from_bones(struct grasp_job *job, struct failure *failure)
{
    const struct grasp_request *request = &job->request;
    job->grasp = grasp_build(request->bones, request->name, request->skeleton, failure);
    if (!job->grasp)
        return false;
    if (request->step_count > 0)
        grasp_resample(job->grasp, (size_t)request->step_count);
    return deliver_new(job, failure);
}

static bool call_with_bones(struct call *call, struct grasp_request request)
{
    if (request.grasp || request.text || parameters_has(call->parameters, "frames"))
        return fail(call->failure, FAILURE_INVALID,
                    "\"bones\" go with none of \"grasp\", \"text\" and \"frames\"");
    if (!parameters_require(call->parameters, "skeleton"))
        return false;
    request.bones = bone_parameters_read(call->parameters);
    if (!request.bones)
        return false;
    return call_grasp_job(call, request, create_from_bones);
}

static bool grasp_new(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct grasp_request request = grasp_request_read(parameters);
    request.name = parameters_text(parameters, "name");
    request.skeleton = parameters_text(parameters, "skeleton");
    request.saves = parameters_bool(parameters, "save");
    request.replaces = parameters_bool(parameters, "replace");
    const msgpack_object_array *frames = parameters_list(parameters, "frames");
    if (frames)
        request.step_count = RECORDED_STEPS;
    if (parameters_has(parameters, "steps"))
        request.step_count = parameters_integer(parameters, "steps");
    if (!frames && parameters_has(parameters, "hand"))
        return fail(call->failure, FAILURE_INVALID,
                    "\"hand\" is that of \"frames\", so it needs those");
    if (parameters_has(parameters, "bones"))
        return call_with_bones(call, request);
    if (frames && !read_frames(parameters, "frames", frames->ptr, frames->size, &request))
        return false;
    return call_grasp_job(call, request, create);
}

const struct method grasp_edit_methods[] = {
    {"grasp.new", grasp_new},
    {"grasp.set", grasp_set_method},
    {"grasp.capture", grasp_capture_method},
    {0},
};
