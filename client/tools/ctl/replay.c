/* interactctl replay */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "recording.h"
#include "wait.h"

/* Seconds in one call of clock.advance. It bounds the wait for that, and its output. */
static const double LONGEST_ADVANCE = 4;

static const char CAPTURE[] = "binding.capture";

struct replay {
    struct recording recording;
    interact_client *client;
    bool as_json;
    double clock;    /* the session's; for a live replay, our time at its start */
    json_t *aliases; /* the ids under which live devices were added, where their own were taken */
};

static void print_result(const struct replay *replay, const char *method, json_t *result)
{
    json_t *line =
        json_pack("{sfsssO}", "t", replay->recording.time, "call", method, "result", result);
    print_happening(line, replay->as_json);
    json_decref(line);
}

/*
 * Only a capture is answered later, and it can fail only at once, on the line that is being played.
 */
static bool print_reply(struct replay *replay, const json_t *reply)
{
    const json_t *error = json_object_get(reply, "error");
    if (error)
        return recording_reject(&replay->recording, "%s: %s", CAPTURE,
                                member_text(error, "message"));
    print_result(replay, CAPTURE, json_object_get(reply, "result"));
    return true;
}

static bool print_events(struct replay *replay)
{
    if (!wait_poll(replay->client))
        return false;
    FOR_EACH_EVENT (event, replay->client) {
        json_t *line = event_to_json(event);
        bool succeeded = true;
        if (strcmp(interact_event_name(event), "reply") == 0)
            succeeded = print_reply(replay, line);
        else
            print_happening(line, replay->as_json);
        json_decref(line);
        if (!succeeded)
            return false;
    }
    return !ferror(stdout);
}

/* A pose that is not tracked is null, and so is a miss. Both are still results. */
static bool answers_with_null(const char *method)
{
    return strcmp(method, "path.get") == 0 || strcmp(method, "scene.raycast") == 0 ||
           strcmp(method, "scene.sweep") == 0;
}

/* Prints what the call caused, and then its result or its error, which it takes over. */
static bool conclude(struct replay *replay, const char *method, json_t *result,
                     interact_error *error)
{
    bool succeeded = print_events(replay) && !error;
    if (error)
        recording_reject(&replay->recording, "%s: %s", method, interact_error_message(error));

    if (succeeded && (!json_is_null(result) || answers_with_null(method)))
        print_result(replay, method, result);
    interact_error_destroy(error);
    json_decref(result);
    return succeeded;
}

static bool perform(struct replay *replay, const char *method, const json_t *parameters)
{
    interact_error *error;
    json_t *result = try_call(replay->client, method, parameters, &error);
    return conclude(replay, method, result, error);
}

/* What it captures is in the lines that follow, so this cannot wait for it. */
static bool begin_capture(struct replay *replay)
{
    interact_data *parameters = json_to_data(replay->recording.parameters);
    bool sent = interact_send(replay->client, CAPTURE, parameters);
    interact_data_destroy(parameters);
    /* If it cannot be sent, an ordinary call says why. */
    if (!sent)
        return perform(replay, CAPTURE, replay->recording.parameters);
    if (!call_for_effect(replay->client, "status", NULL))
        return false;
    return print_events(replay);
}

static bool play_line(struct replay *replay)
{
    const struct recording *recording = &replay->recording;
    while (replay->clock < recording->time) {
        replay->clock = fmin(recording->time, replay->clock + LONGEST_ADVANCE);
        json_t *parameters = json_pack("{sf}", "t", replay->clock);
        bool advanced = perform(replay, "clock.advance", parameters);
        json_decref(parameters);
        if (!advanced)
            return false;
    }
    const char *method = json_string_value(recording->method);
    if (!method)
        return true;
    if (strcmp(method, CAPTURE) == 0)
        return begin_capture(replay);
    if (strcmp(method, "device.add") == 0)
        json_object_del(recording->parameters, "shared"); /* running games must not hear it */
    return perform(replay, method, recording->parameters);
}

/* The device that was recorded may well be plugged in still, under the same id. */
static bool add_live_device(struct replay *replay, json_t *parameters)
{
    json_object_set_new(parameters, "shared", json_true());
    interact_error *error;
    json_t *result = try_call(replay->client, "device.add", parameters, &error);
    const char *id = member_text(parameters, "device");
    if (!error_is(error, "exists"))
        return conclude(replay, "device.add", result, error);

    interact_error_destroy(error);
    json_t *alias = json_sprintf("replay-%d-%zu", (int)getpid(), json_object_size(replay->aliases));
    json_object_set(replay->aliases, id, alias);
    json_object_set_new(parameters, "device", alias);
    return perform(replay, "device.add", parameters);
}

static bool play_line_live(struct replay *replay)
{
    const struct recording *recording = &replay->recording;
    while (wait_now() < replay->clock + recording->time) {
        fflush(stdout);
        if (!wait_for_news(replay->client, replay->clock + recording->time) ||
            !print_events(replay))
            return false;
    }
    const char *method = json_string_value(recording->method);
    if (!method)
        return true;
    if (!starts_with(method, "device.") || strcmp(method, "device.configure") == 0)
        return recording_reject(&replay->recording,
                                "a live replay only feeds devices, so it cannot call %s", method);
    json_t *alias = json_object_get(replay->aliases, member_text(recording->parameters, "device"));
    if (alias)
        json_object_set(recording->parameters, "device", alias);
    else if (strcmp(method, "device.add") == 0)
        return add_live_device(replay, recording->parameters);
    return perform(replay, method, recording->parameters);
}

static bool play_live(struct replay *replay, const struct arguments *arguments)
{
    replay->client = connect_client(arguments, CONNECT_SERVICE_ONLY);
    if (!replay->client)
        return false;
    replay->clock = wait_now();
    while (recording_next(&replay->recording)) {
        if (!play_line_live(replay))
            return false;
    }
    return !replay->recording.failed;
}

/* A game is not told what is wrong with a player's own scripts, so a replay has to ask. */
static void tell_script_problems(const struct replay *replay)
{
    json_t *status = call(replay->client, "status", NULL);
    const json_t *sessions = json_object_get(status, "sessions");
    fflush(stdout);
    for (size_t i = 0; i < json_array_size(sessions); i++) {
        if (integer_at(json_array_get(sessions, i), "pid") == getpid())
            print_problems(json_array_get(sessions, i));
    }
    json_decref(status);
}

static bool play(struct replay *replay, const struct arguments *arguments)
{
    if (arguments->texts[FLAG_LIVE])
        return play_live(replay, arguments);
    replay->client = connect_client(arguments, CONNECT_SESSION | CONNECT_MANUAL_CLOCK);
    if (!replay->client)
        return false;
    if (!watch_prefixes(replay->client, arguments->watches, arguments->watch_count) ||
        !print_events(replay))
        return false;
    while (recording_next(&replay->recording)) {
        if (!play_line(replay))
            return false;
    }
    if (arguments->texts[FLAG_PROFILES])
        tell_script_problems(replay);
    return !replay->recording.failed;
}

int run_replay(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_LIVE] &&
        (arguments_describe_session(arguments) || arguments->watch_count > 0)) {
        complain(
            "--live feeds the running games, so it has no script, players or watches of its own");
        return EXIT_USAGE;
    }
    const char *path = arguments->operands[0];
    FILE *file = stdin;
    if (strcmp(path, "-") != 0)
        file = fopen(path, "re");
    if (!file) {
        complain("%s: %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    struct replay replay = {
        .recording = {.file = file, .name = path},
        .as_json = arguments->texts[FLAG_JSON],
        .aliases = checked(json_object()),
    };
    bool succeeded = play(&replay, arguments);
    interact_disconnect(replay.client);
    recording_finish(&replay.recording);
    json_decref(replay.aliases);
    fclose(file);
    return exit_status(succeeded);
}
