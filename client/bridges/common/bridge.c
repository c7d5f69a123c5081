/* A bridge's life: reaching the service, waiting, and trying the server again and again. */
#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <time.h>
#include <unistd.h>

#include "alloc.h"
#include "bridge_private.h"
#include "log.h"

static const nanoseconds SERVICE_PAUSE = 500 * MILLISECOND;

interact_client *bridge_client(const struct bridge *bridge)
{
    return bridge->client;
}

bool bridge_is_stopping(const struct bridge *bridge)
{
    return bridge->stopping;
}

nanoseconds bridge_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

static void hear_service(struct bridge *bridge)
{
    interact_poll(bridge->client);
    for (;;) {
        const interact_event *event = interact_next_event(bridge->client);
        if (!event)
            return;
        const char *name = interact_event_name(event);
        const interact_data *message = interact_data_get(interact_event_data(event), "message");
        if (strcmp(name, "disconnected") == 0)
            log_line("interactd has gone; waiting for it");
        else if (strcmp(name, "reconnected") == 0)
            log_line("interactd is back");
        else if (strcmp(name, "call.failed") == 0)
            log_line("interactd has refused a call: %s", interact_data_text(message));
        if (bridge->program->hear)
            bridge->program->hear(bridge, bridge->data, event);
    }
}

bool bridge_wait(struct bridge *bridge, int fd, short events, nanoseconds deadline)
{
    enum {
        CALLERS,
        SIGNALS,
        SERVICE,
    };
    struct pollfd fds[] = {
        [CALLERS] = {.fd = fd, .events = events},
        [SIGNALS] = {.fd = bridge->signals, .events = POLLIN}, /* never read, so it stays ready */
        [SERVICE] = {.fd = -1, .events = POLLIN},
    };
    if (bridge->client)
        fds[SERVICE].fd = interact_fd(bridge->client);
    nanoseconds due = nanoseconds_min(outage_due(&bridge->outage), deadline);
    nanoseconds left = nanoseconds_max(due - bridge_now(), 0);
    struct timespec timeout = {.tv_sec = left / SECOND, .tv_nsec = left % SECOND};
    ppoll(fds, COUNT_OF(fds), &timeout, NULL);

    bridge->stopping = fds[SIGNALS].revents;
    outage_follow(&bridge->outage, bridge_now());
    if (fds[SERVICE].revents)
        hear_service(bridge);
    return fds[CALLERS].revents;
}

bool bridge_wait_for(struct bridge *bridge, int fd, short events, nanoseconds deadline)
{
    bool ready = false;
    while (!ready && !bridge->stopping && bridge_now() < deadline)
        ready = bridge_wait(bridge, fd, events, deadline);
    return ready && !bridge->stopping;
}

void bridge_announce(struct bridge *bridge, const char *news)
{
    outage_note_success(&bridge->outage, news, bridge_now());
}

bool bridge_call(struct bridge *bridge, const char *method, interact_data *parameters,
                 struct failure *failure)
{
    interact_error *error;
    bool called = interact_call(bridge->client, method, parameters, NULL, &error);
    if (!called)
        fail(failure, FAILURE_INVALID, "%s: %s", method, interact_error_message(error));
    interact_error_destroy(error);
    interact_data_destroy(parameters);
    return called;
}

interact_data *bridge_begin_report(struct bridge *bridge, const char *device)
{
    assert(!bridge->report);
    bridge->report = interact_data_create();
    interact_data_add_text(bridge->report, "device", device);
    return interact_data_add_map(bridge->report, "values");
}

void bridge_send_report(struct bridge *bridge)
{
    if (interact_data_count(interact_data_get(bridge->report, "values")) > 0)
        interact_notify(bridge->client, "device.set", bridge->report);
    interact_data_destroy(bridge->report);
    bridge->report = NULL;
}

/* A private daemon would serve no game, so this waits for the user's. */
static void reach_service(struct bridge *bridge, const char *socket_path)
{
    interact_options *options = interact_options_create(NULL);
    interact_options_set_socket(options, socket_path);
    interact_options_set_private_daemon(options, false);
    for (bool told = false; !bridge->client && !bridge->stopping; told = true) {
        interact_error *error;
        bridge->client = interact_connect(options, &error);
        if (error && !told)
            log_line("%s; waiting for it", interact_error_message(error));
        if (error)
            bridge_wait(bridge, -1, 0, bridge_now() + SERVICE_PAUSE);
        interact_error_destroy(error);
    }
    interact_options_destroy(options);
}

static bool serve(struct bridge *bridge, struct failure *failure)
{
    const struct bridge_program *program = bridge->program;
    if (program->start && !program->start(bridge, bridge->data, failure))
        return false;
    while (!bridge->stopping) {
        if (!program->serve(bridge, bridge->data, failure))
            return bridge->stopping;
        if (bridge->stopping)
            break;
        nanoseconds pause = outage_note_failure(&bridge->outage, failure->message);
        bridge_wait_for(bridge, -1, 0, bridge_now() + pause);
    }
    return true;
}

/* Threads that start later inherit the mask. */
static int catch_signals(void)
{
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGINT);
    sigaddset(&ending, SIGTERM);
    sigaddset(&ending, SIGHUP);
    sigprocmask(SIG_BLOCK, &ending, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &ending, SFD_CLOEXEC);
}

int bridge_run(const struct bridge_program *program, void *data, const char *socket_path)
{
    struct bridge bridge = {.program = program, .data = data, .signals = catch_signals()};
    if (bridge.signals < 0) {
        log_line("cannot catch signals: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    reach_service(&bridge, socket_path);
    struct failure failure = {0};
    bool served = bridge.stopping || serve(&bridge, &failure);
    if (!served)
        log_line("%s", failure.message);
    interact_disconnect(bridge.client);
    outage_finish(&bridge.outage);
    close(bridge.signals);
    if (!served)
        return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
