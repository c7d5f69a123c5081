/* interactctl record */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "wait.h"

struct recorder {
    interact_client *client;
    FILE *file;
    double start;     /* by our clock, no later than the session's */
    double last_time; /* in the recording */
    size_t calls;
};

static bool complain_of_writing(const char *path)
{
    return complain("cannot write %s: %s", path, strerror(errno));
}

/* Empties a file and makes it private. A pipe or a device is left as it is. */
static bool prepare_file(int fd, const char *path, bool force)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return complain_of_writing(path);
    if (!S_ISREG(status.st_mode))
        return true;
    if (status.st_size > 0 && !force)
        return complain("%s exists; give --force to replace it", path);
    if (fchmod(fd, 0600) != 0 || ftruncate(fd, 0) != 0)
        return complain_of_writing(path);
    return true;
}

/* "-" is standard output. Returns NULL after printing an error. */
static FILE *open_recording(const char *path, bool force)
{
    if (strcmp(path, "-") == 0)
        return stdout;
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        complain_of_writing(path);
        return NULL;
    }
    if (!prepare_file(fd, path, force)) {
        close(fd);
        return NULL;
    }
    return checked(fdopen(fd, "w"));
}

static bool write_calls(struct recorder *recorder)
{
    bool connected = wait_poll(recorder->client);
    FOR_EACH_EVENT (event, recorder->client) {
        if (strcmp(interact_event_name(event), "record") != 0)
            continue;
        json_t *line = event_to_json(event);
        json_object_del(line, "event");
        print_json(recorder->file, line);
        recorder->last_time = number_at(line, "t");
        recorder->calls++;
        json_decref(line);
    }
    return connected;
}

static bool flush(const struct recorder *recorder)
{
    if (fflush(recorder->file) != 0)
        return complain_of_writing("the recording");
    return true;
}

static bool record(struct recorder *recorder, double seconds)
{
    double end = INFINITY;
    if (seconds > 0)
        end = recorder->start + seconds;
    do {
        if (!write_calls(recorder) || !flush(recorder))
            return false;
    } while (wait_now() < end && wait_for_news(recorder->client, end));

    /* The reply comes after every report that was on its way. */
    if (!call_for_effect(recorder->client, "status", NULL) || !write_calls(recorder))
        return false;
    double length = fmax(wait_now() - recorder->start, recorder->last_time);
    fprintf(recorder->file, "{\"t\": %.3f}\n", ceil(length * 1000) / 1000);
    return flush(recorder);
}

static void print_summary(const struct recorder *recorder, const char *path, bool as_json)
{
    if (!as_json) {
        printf("Wrote %zu calls to %s\n", recorder->calls, path);
        return;
    }
    json_t *summary =
        json_pack("{sosI}", "file", argument_to_json(path), "calls", (json_int_t)recorder->calls);
    print_json(stdout, summary);
    json_decref(summary);
}

static bool make_recording(struct recorder *recorder, const struct arguments *arguments)
{
    const char *path = text_or(arguments->operands[0], "-");
    bool all_keys = arguments->texts[FLAG_ALL_KEYS];
    if (!call_for_effect(recorder->client, "device.record",
                         json_pack("{ss}", "keys", all_keys ? "all" : "bound")))
        return false;
    recorder->file = open_recording(path, arguments->texts[FLAG_FORCE]);
    if (!recorder->file)
        return false;
    const char *keys = "only those keys that the focused game has bound";
    if (all_keys)
        keys = "every key that is typed into a game or this terminal";
    fprintf(stderr, "Recording, with %s. Ctrl+C stops.\n", keys);

    bool succeeded = record(recorder, arguments->numbers[FLAG_SECONDS]);
    if (recorder->file == stdout)
        return succeeded;
    fclose(recorder->file);
    if (succeeded)
        print_summary(recorder, path, arguments->texts[FLAG_JSON]);
    return succeeded;
}

int run_record(const struct arguments *arguments)
{
    wait_catch_signals();
    struct recorder recorder = {
        .client = connect_client(arguments, CONNECT_SESSION | CONNECT_UNASSIGNED)};
    recorder.start = wait_now();
    bool succeeded = make_recording(&recorder, arguments);
    interact_disconnect(recorder.client);
    return exit_status(succeeded);
}
