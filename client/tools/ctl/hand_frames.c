#include "hand_frames.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "connect.h"
#include "joint_names.h"
#include "json.h"
#include "output.h"
#include "recording.h"
#include "wait.h"

enum {

    MAX_FRAMES = 1024, /* that grasp.new takes */
};

static const double HEADSET_PATIENCE = 10; /* seconds for the runtime to find a hand */

/* Returns NULL unless the wrist is tracked. */
static json_t *frame_from(const json_t *values, const char *prefix)
{
    json_t *frame = json_array();
    for (size_t i = 0; i < JOINT_COUNT; i++) {
        char key[64];
        snprintf(key, sizeof key, "%s/%s", prefix, joint_names[i]);
        json_t *pose = json_object_get(values, key);
        json_array_append(frame, pose ? pose : json_null());
    }
    if (json_is_array(json_array_get(frame, JOINT_WRIST)))
        return frame;
    json_decref(frame);
    return NULL;
}

/* Keeps every `stride`th frame of a recording, and doubles the stride whenever it has too many. */
struct sampler {
    json_t *values; /* as the reports so far have left them */
    json_t *frames;
    json_t *last; /* of those that were passed over since one was kept */
    size_t seen;
    size_t stride;
};

static void keep_frame(struct sampler *sampler, json_t *frame)
{
    json_decref(sampler->last);
    sampler->last = frame;
    if (sampler->seen++ % sampler->stride != 0)
        return;
    json_array_append_new(sampler->frames, frame);
    sampler->last = NULL;
    if (json_array_size(sampler->frames) < MAX_FRAMES - 1)
        return;
    for (size_t i = 1; i < json_array_size(sampler->frames); i++)
        json_array_remove(sampler->frames, i);
    sampler->stride *= 2;
}

static void take_report(struct sampler *sampler, json_t *values, const char **hand)
{
    json_object_update(sampler->values, values);
    static const char *const sides[] = {"right", "left"};
    for (size_t i = 0; i < 2; i++) {
        if (*hand && strcmp(*hand, sides[i]) != 0)
            continue;
        json_t *frame = frame_from(sampler->values, sides[i]);
        if (!frame)
            continue;
        if (json_equal(frame,
                       json_array_get(sampler->frames, json_array_size(sampler->frames) - 1))) {
            json_decref(frame);
            continue;
        }
        *hand = sides[i];
        keep_frame(sampler, frame);
    }
}

static void complain_of_no_hand(const char *path, const char *hand, double until)
{
    const char *when = isinf(until) ? "" : " by that time";
    if (hand)
        complain("%s has no tracked %s hand%s", path, hand, when);
    else
        complain("%s has no tracked hand%s", path, when);
}

json_t *hand_frames_recorded(const char *path, const char **hand, double until)
{
    struct recording recording = {.file = fopen(path, "re"), .name = path};
    if (!recording.file) {
        complain("%s: %s", path, strerror(errno));
        return NULL;
    }
    struct sampler sampler = {.values = json_object(), .frames = json_array(), .stride = 1};
    while (recording_next(&recording) && recording.time <= until) {
        json_t *values = json_object_get(recording.parameters, "values");
        if (recording.method && strcmp(json_string_value(recording.method), "device.set") == 0)
            take_report(&sampler, values, hand);
    }
    if (sampler.last)
        json_array_append_new(sampler.frames, sampler.last);
    bool found = !recording.failed && json_array_size(sampler.frames) > 0;
    if (!found && !recording.failed)
        complain_of_no_hand(path, *hand, until);
    recording_finish(&recording);
    fclose(recording.file);
    json_decref(sampler.values);
    if (found)
        return sampler.frames;
    json_decref(sampler.frames);
    return NULL;
}

/* One call gives every joint as of one report. */
static json_t *read_frame(interact_client *client, const char *prefix)
{
    json_t *paths = call(client, "path.list", json_pack("{ss}", "path", prefix));
    json_t *values = json_object();
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const json_t *path = json_array_get(paths, i);
        json_object_set(values, member_text(path, "path"), json_object_get(path, "value"));
    }
    json_t *frame = frame_from(values, prefix);
    json_decref(values);
    json_decref(paths);
    return frame;
}

static bool await_hand(interact_client *client, const char *prefix)
{
    char *name = format_text("%s/wrist", prefix);
    interact_path wrist = interact_find(client, name);
    free(name);
    double end = wait_now() + HEADSET_PATIENCE;
    while (wait_poll(client)) {
        if (interact_get_pose(client, 1, wrist).tracked)
            return true;
        if (wait_now() >= end || !wait_for_news(client, end))
            break;
    }
    return false;
}

static bool await_moment(interact_client *client, const struct arguments *arguments)
{
    double seconds = arguments->numbers[FLAG_SECONDS];
    if (seconds > 0)
        fprintf(stderr, "Hold the pose for %g s.\n", seconds);
    else
        fputs("Hold the pose, and press Enter.\n", stderr);
    double end = wait_deadline(seconds);
    while (wait_for_news_or_end(client, end)) {
        if (!wait_poll(client))
            return false;
    }
    return true;
}

json_t *hand_frame_live(const struct arguments *arguments, const char *hand)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    if (!client)
        return NULL;
    char *prefix = format_text("/dev/hand/input/%s", hand);
    json_t *frame = NULL;
    if (await_hand(client, prefix) && await_moment(client, arguments))
        frame = read_frame(client, prefix);
    if (!frame)
        complain("no %s hand is tracked", hand);
    free(prefix);
    interact_disconnect(client);
    return frame;
}
