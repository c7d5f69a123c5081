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

static FILE *open_recording(const char *path, bool force)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    struct stat status;
    bool opened = fd >= 0 && fstat(fd, &status) == 0;
    if (opened && S_ISREG(status.st_mode) && status.st_size > 0 && !force) {
        complain("%s exists; give --force to replace it", path);
    } else if (opened &&
               (!S_ISREG(status.st_mode) || (fchmod(fd, 0600) == 0 && ftruncate(fd, 0) == 0))) {
        return checked(fdopen(fd, "w"));
    } else {
        complain("cannot write %s: %s", path, strerror(errno));
    }
    if (fd >= 0)
        close(fd);
    return NULL;
}

static bool write_calls(struct recorder *recorder)
{
    bool connected = wait_poll(recorder->client);
    for (const interact_event *event; (event = interact_next_event(recorder->client));) {
        if (strcmp(interact_event_name(event), "record") != 0)
            continue;
        json_t *line = event_to_json(event);
        json_object_del(line, "event");
        print_json(recorder->file, line);
        recorder->last_time = json_number_value(json_object_get(line, "t"));
        recorder->calls++;
        json_decref(line);
    }
    return connected;
}

static bool flush(const struct recorder *recorder)
{
    return fflush(recorder->file) == 0 ||
           complain("cannot write the recording: %s", strerror(errno));
}

static bool record(struct recorder *recorder, double seconds)
{
    double end = seconds ? recorder->start + seconds : INFINITY;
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

int run_record(const struct arguments *arguments)
{
    const char *path = arguments->operand_count ? arguments->operands[0] : "-";
    bool to_file = strcmp(path, "-") != 0;
    bool all_keys = arguments->texts[FLAG_ALL_KEYS];

    wait_catch_signals();
    struct recorder recorder = {
        .client = connect_client(arguments, CONNECT_SESSION | CONNECT_UNASSIGNED),
        .start = wait_now(),
    };
    if (call_for_effect(recorder.client, "device.record",
                        json_pack("{ss}", "keys", all_keys ? "all" : "bound")))
        recorder.file = to_file ? open_recording(path, arguments->texts[FLAG_FORCE]) : stdout;
    if (recorder.file)
        fprintf(stderr, "Recording%s. Ctrl+C stops.\n",
                all_keys ? ", with every key that is typed into a game or this terminal"
                         : ", with only those keys that the focused game has bound");

    bool succeeded = recorder.file && record(&recorder, arguments->numbers[FLAG_SECONDS]);
    if (recorder.file && to_file)
        fclose(recorder.file);
    if (succeeded && to_file && arguments->texts[FLAG_JSON]) {
        json_t *summary = json_pack("{sosI}", "file", argument_to_json(path), "calls",
                                    (json_int_t)recorder.calls);
        print_json(stdout, summary);
        json_decref(summary);
    } else if (succeeded && to_file) {
        printf("Wrote %zu calls to %s\n", recorder.calls, path);
    }
    interact_disconnect(recorder.client);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
