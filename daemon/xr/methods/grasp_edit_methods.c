/* Making and changing grasps. A named one is saved; for a text, the result is the new text. */
#include "alloc.h"
#include "grasp_edit.h"
#include "grasp_task.h"
#include "tracked_hand.h"

enum {
    MAX_FRAMES = 1024,
    RECORDED_STEPS = 6,
};

static const char USUAL_SOURCE[] = "power";

/* A stock grasp becomes a file of the user's, which goes over it. */
static bool deliver_in_place(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_entry *entry = task->entry;
    char *file = !entry        ? NULL
                 : entry->file ? alloc_text(entry->file)
                               : grasp_file_name(entry->skeleton, entry->name);
    bool delivered = grasp_task_deliver(task, file, failure);
    free(file);
    return delivered;
}

static struct grasp_request read_step_request(struct parameters *parameters)
{
    struct grasp_request request = grasp_request_read(parameters);
    parameters_require(parameters, "step");
    request.step = parameters_integer(parameters, "step", 0, MAX_GRASP_STEPS - 1, 0);
    request.saves = !request.text;
    return request;
}

static bool set(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    if (!grasp_task_require(task, failure))
        return false;
    int bone = grasp_find_bone(task->grasp, request->bone, failure);
    return bone != NO_BONE &&
           grasp_set(task->grasp, (size_t)request->step, bone, request->set, request->rotator,
                     failure) &&
           deliver_in_place(task, failure);
}

static double read_angle(struct parameters *parameters, const char *key)
{
    parameters_require(parameters, key);
    double angle = parameters_number(parameters, key, 0);
    if (fabs(angle) > MAX_ROTATOR_ANGLE)
        fail(parameters->failure, FAILURE_INVALID, "\"%s\" is past the limit of %d degrees", key,
             MAX_ROTATOR_ANGLE);
    return angle;
}

static bool grasp_set_method(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct grasp_request request = read_step_request(parameters);
    parameters_require(parameters, "bone");
    parameters_require(parameters, "space");
    request.bone = parameters_text(parameters, "bone", MAX_NAME);
    request.set = parameters_choice(parameters, "space", set_names);
    request.rotator.pitch = read_angle(parameters, "pitch");
    request.rotator.yaw = read_angle(parameters, "yaw");
    request.rotator.roll = read_angle(parameters, "roll");
    return call_grasp_task(call, request, set);
}

static void read_frames(struct parameters *parameters, const char *key,
                        const msgpack_object *frames, size_t count, struct grasp_request *request)
{
    parameters_require(parameters, "hand");
    request->side = parameters_choice(parameters, "hand", side_names);
    request->frames = alloc_zeroed(count, sizeof *request->frames);
    request->frame_count = count;
    bool valid = true;
    for (size_t frame = 0; valid && frame < count; frame++) {
        const msgpack_object_array *joints = &frames[frame].via.array;
        valid = frames[frame].type == MSGPACK_OBJECT_ARRAY && joints->size == JOINT_COUNT;
        for (size_t i = 0; valid && i < JOINT_COUNT; i++)
            valid = object_to_value(&joints->ptr[i], VALUE_POSE, parameters->zone,
                                    &request->frames[frame][i]);
    }
    if (!valid)
        fail(parameters->failure, FAILURE_INVALID,
             "\"%s\": a hand is a list of %d poses or nulls, in OpenXR's order", key, JOINT_COUNT);
}

static bool capture(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    struct tracked_hand hand;
    if (!grasp_task_require(task, failure) ||
        !tracked_hand_read(request->side, request->frames[0], &hand, failure))
        return false;
    grasp_capture(task->grasp, (size_t)request->step, &hand);
    return deliver_in_place(task, failure);
}

static bool grasp_capture_method(struct call *call)
{
    struct grasp_request request = read_step_request(call->parameters);
    parameters_require(call->parameters, "joints");
    const msgpack_object *joints = parameters_object(call->parameters, "joints");
    if (joints)
        read_frames(call->parameters, "joints", joints, 1, &request);
    return call_grasp_task(call, request, capture);
}

/* Frames in which part of the hand is lost are left out. */
static bool follow_frames(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    struct tracked_hand *hands = alloc_zeroed(request->frame_count, sizeof *hands);
    size_t count = 0;
    struct failure cause = {.message = "there are no frames"};
    for (size_t i = 0; i < request->frame_count; i++)
        count += tracked_hand_read(request->side, request->frames[i], &hands[count], &cause);
    bool followed = count > 0 ? grasp_capture_motion(task->grasp, hands, count, failure)
                              : fail(failure, FAILURE_INVALID, "no frame has the whole hand: %s",
                                     cause.message);
    free(hands);
    return followed;
}

/* With nothing to start from, any grasp of the skeleton has the right bones. */
static void choose_source(struct grasp_task *task)
{
    const char *skeleton = task->request.skeleton;
    const struct grasp_library *library = grasp_task_library(task);
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        if (skeleton && entry->file && entry->grasp && strcmp(entry->skeleton, skeleton) == 0) {
            task->entry = entry;
            return;
        }
        if (!entry->file && strcmp(entry->name, USUAL_SOURCE) == 0)
            task->entry = entry;
    }
}

static void rename_text(char **text, const char *name)
{
    char *old = *text;
    *text = alloc_text(name);
    free(old);
}

static bool deliver_new(struct grasp_task *task, struct failure *failure)
{
    const struct grasp *grasp = task->grasp;
    if (!task->request.saves)
        return grasp_task_deliver(task, NULL, failure);
    if (!name_is_file_name(grasp->skeleton))
        return fail(
            failure, FAILURE_INVALID,
            "the skeleton \"%.128s\" cannot name a folder; give one that is " FILE_NAME_RULE,
            grasp->skeleton);
    const struct grasp_library *library = grasp_task_library(task);
    size_t file_count = 0;
    const char *existing = NULL;
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        file_count += entry->file != NULL;
        if (entry->file && strcmp(entry->name, grasp->name) == 0 &&
            strcmp(entry->skeleton, grasp->skeleton) == 0)
            existing = entry->file;
    }
    if (existing && !task->request.replaces)
        return fail(failure, FAILURE_EXISTS, "%s/%s exists", task->store->root, existing);
    if (file_count >= MAX_GRASP_FILES + (existing != NULL))
        return fail(failure, FAILURE_LIMIT, "past the limit of %d grasps", MAX_GRASP_FILES);
    char *file = existing ? alloc_text(existing) : grasp_file_name(grasp->skeleton, grasp->name);
    bool delivered = grasp_task_deliver(task, file, failure);
    free(file);
    return delivered;
}

static bool create(struct grasp_task *task, struct failure *failure)
{
    const struct grasp_request *request = &task->request;
    if (!request->grasp && !request->text)
        choose_source(task);
    if (!grasp_task_require(task, failure))
        return false;
    struct grasp *grasp = task->grasp;
    rename_text(&grasp->name, request->name);
    if (request->skeleton || task->entry)
        rename_text(&grasp->skeleton,
                    request->skeleton ? request->skeleton : task->entry->skeleton);
    if (request->step_count > 0)
        grasp_resample(grasp, (size_t)request->step_count);
    return (!request->frames || follow_frames(task, failure)) && deliver_new(task, failure);
}

static bool grasp_new(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct grasp_request request = grasp_request_read(parameters);
    parameters_require(parameters, "name");
    request.name = parameters_file_name(parameters, "name");
    request.skeleton = parameters_file_name(parameters, "skeleton");
    request.saves = parameters_bool(parameters, "save", true);
    request.replaces = parameters_bool(parameters, "replace", false);
    const msgpack_object_array *frames = parameters_list(parameters, "frames", MAX_FRAMES);
    request.step_count =
        parameters_integer(parameters, "steps", 2, MAX_GRASP_STEPS, frames ? RECORDED_STEPS : 0);
    if (frames)
        read_frames(parameters, "frames", frames->ptr, frames->size, &request);
    return call_grasp_task(call, request, create);
}

const struct method grasp_edit_methods[] = {
    {"grasp.new", grasp_new, USES_FILES},
    {"grasp.set", grasp_set_method, USES_FILES},
    {"grasp.capture", grasp_capture_method, USES_FILES},
    {0},
};
