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

struct reel {
    json_t *values; /* as the reports so far have left them */
    json_t *frames;
    json_t *last; /* of those that were passed over since one was kept */
    size_t seen;
    size_t stride;
};

static void keep_frame(struct reel *reel, json_t *frame)
{
    json_decref(reel->last);
    reel->last = frame;
    if (reel->seen++ % reel->stride != 0)
        return;
    json_array_append_new(reel->frames, frame);
    reel->last = NULL;
    if (json_array_size(reel->frames) < MAX_FRAMES - 1)
        return;
    for (size_t i = 1; i < json_array_size(reel->frames); i++)
        json_array_remove(reel->frames, i);
    reel->stride *= 2;
}

static void take_report(struct reel *reel, json_t *values, const char **hand)
{
    json_object_update(reel->values, values);
    static const char *const sides[] = {"right", "left"};
    for (size_t i = 0; i < 2; i++) {
        json_t *frame =
            !*hand || strcmp(*hand, sides[i]) == 0 ? frame_from(reel->values, sides[i]) : NULL;
        if (frame &&
            json_equal(frame, json_array_get(reel->frames, json_array_size(reel->frames) - 1))) {
            json_decref(frame);
        } else if (frame) {
            *hand = sides[i];
            keep_frame(reel, frame);
        }
    }
}

json_t *hand_frames_recorded(const char *path, const char **hand, double until)
{
    struct recording recording = {.file = fopen(path, "re"), .name = path};
    if (!recording.file) {
        complain("%s: %s", path, strerror(errno));
        return NULL;
    }
    struct reel reel = {json_object(), json_array(), .stride = 1};
    while (recording_next(&recording) && recording.time <= until) {
        json_t *values = json_object_get(recording.parameters, "values");
        if (recording.method && strcmp(json_string_value(recording.method), "device.set") == 0)
            take_report(&reel, values, hand);
    }
    if (reel.last)
        json_array_append_new(reel.frames, reel.last);
    bool found =
        !recording.failed && (json_array_size(reel.frames) > 0 ||
                              complain("%s has no tracked %s%shand%s", path, *hand ? *hand : "",
                                       *hand ? " " : "", until < INFINITY ? " by that time" : ""));
    recording_finish(&recording);
    fclose(recording.file);
    json_decref(reel.values);
    if (found)
        return reel.frames;
    json_decref(reel.frames);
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
    double end = seconds > 0 ? wait_now() + seconds : INFINITY;
    while (wait_now() < end &&
           (seconds > 0 ? wait_for_news : wait_for_news_or_enter)(client, end)) {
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
    json_t *frame = await_hand(client, prefix) && await_moment(client, arguments)
                        ? read_frame(client, prefix)
                        : NULL;
    if (!frame)
        complain("no %s hand is tracked", hand);
    free(prefix);
    interact_disconnect(client);
    return frame;
}
