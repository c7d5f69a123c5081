#include "host.h"

#include <sys/timerfd.h>
#include <unistd.h>

#include "alloc.h"
#include "backend_table.h"
#include "batteries.h"
#include "config.h"
#include "desktops.h"
#include "display.h"
#include "emulator.h"
#include "files.h"
#include "jobs.h"
#include "key_labels.h"
#include "listener.h"
#include "log.h"
#include "login.h"
#include "pad_readers.h"
#include "peer.h"
#include "stages.h"
#include "supervisor.h"
#include "user_store.h"
#include "virtual_host.h"
#include "watchdog.h"

/* Short, so that a report does not wait for the ticks of every idle player. */
static const nanoseconds TICKS_TURN = 3 * MILLISECOND / 1000;

static nanoseconds cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static void on_tick(uv_poll_t *poll, int status, int events)
{
    struct host *host = poll->data;
    watchdog_catch_up(host);
    nanoseconds now = host_now();
    nanoseconds end = now + TICKS_TURN;
    while (now < end && service_tick(&host->service, now))
        now = host_now();
    host->tick_deadline = TICK_HAS_RUNG;
    pacing_follow_timer(&host->pacing, now);
    host_settle(host);
}

static void on_signal(uv_signal_t *handle, int number)
{
    uv_stop(handle->loop);
}

static bool open_loop(struct host *host)
{
    static const int ending_signals[] = {SIGINT, SIGTERM};
    host->tick_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    int error = -errno;
    if (host->tick_fd >= 0)
        error = uv_loop_init(&host->loop);
    if (error) {
        log_line("cannot start the event loop: %s", uv_strerror(error));
        return false;
    }
    host->tick_deadline = NEVER;
    host->pacing.deadline = NEVER;
    host->tick_poll.data = host;
    uv_poll_init(&host->loop, &host->tick_poll, host->tick_fd);
    uv_poll_start(&host->tick_poll, UV_READABLE, on_tick);
    host->idle.data = host;
    uv_idle_init(&host->loop, &host->idle);
    busy_notices_init(host);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        uv_signal_init(&host->loop, &host->signals[i]);
        uv_signal_start(&host->signals[i], on_signal, ending_signals[i]);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

static void close_loop(struct host *host)
{
    uv_close((uv_handle_t *)&host->tick_poll, NULL);
    uv_close((uv_handle_t *)&host->idle, NULL);
    busy_notices_finish(host);
    for (size_t i = 0; i < COUNT_OF(host->signals); i++)
        uv_close((uv_handle_t *)&host->signals[i], NULL);
    uv_run(&host->loop, UV_RUN_DEFAULT);
    uv_loop_close(&host->loop);
    close(host->tick_fd);
}

static void listen_to_backends(void *data, bool listening)
{
    const struct host *host = data;
    backend_set_listen(host->backends, listening);
    batteries_follow(host->batteries);
    if (listening)
        login_retry(host->login);
}

static void want_xr(void *data, bool wanted)
{
    backend_set_want_xr(((struct host *)data)->backends, wanted);
}

static void offer_display(void *data, const struct display_offer *offer)
{
    struct host *host = data;
    if (display_adopt(&host->display, offer))
        backend_set_start(host->backends);
    desktop_set_retry(host->desktops);
}

static void read_batteries(void *data)
{
    batteries_read(((struct host *)data)->batteries);
}

static bool reads_pads(void *data, pid_t pid)
{
    return pad_readers_include(((struct host *)data)->pad_readers, pid);
}

static void follow_mappings(void *data)
{
    const struct host *host = data;
    if (host->backends)
        backend_set_follow_mappings(host->backends);
}

/* Descriptions are read anew here too, for a machine on which files cannot be watched. */
static void on_first_or_last_peer(struct host *host)
{
    backend_set_follow_descriptions(host->backends);
    batteries_follow(host->batteries);
}

static int serve(struct host *host, const struct host_options *options)
{
    struct listener *listener = NULL;
    if (options->client_fd < 0) {
        listener = listener_create(host, options->socket_path);
        if (!listener)
            return EXIT_FAILURE;
    } else if (!peer_create(host, options->client_fd, NULL)) {
        return EXIT_FAILURE;
    }
    host->ends_with_peer = !listener;

    host->login = login_create(host);
    host->batteries = batteries_create(host);
    host->pad_readers = pad_readers_create(host);
    host->desktops = desktop_set_create(host);
    host->service.focus_host = &desktop_focus_host;
    backend_set_start(host->backends);
    host->service.backends = backend_set_names(host->backends);
    host->service.host = (struct service_host){
        .listen = listen_to_backends,
        .want_xr = want_xr,
        .offer_display = offer_display,
        .follow_mappings = follow_mappings,
        .read_batteries = read_batteries,
        .reads_pads = reads_pads,
        .key_characters = key_characters,
        .data = host,
    };
    struct emulator *emulator = emulator_create(&host->service, listener != NULL);
    struct virtual_devices *devices =
        host_create_virtual_devices(host, emulator_listener(emulator));
    emulator_set_devices(emulator, devices);
    host->service.emulator = emulator;
    service_follow_files(&host->service, host_now());
    host_settle(host);
    if (listener)
        supervisor_tell("READY=1");
    watchdog_supervise(host);
    uv_run(&host->loop, UV_RUN_DEFAULT);

    watchdog_stop(host);
    if (listener)
        supervisor_tell("STOPPING=1");
    login_destroy(host->login);
    host->login = NULL;
    batteries_destroy(host->batteries);
    host->batteries = NULL;
    listener_destroy(listener);
    host->ends_with_peer = false;
    service_rest(&host->service, host_now());
    peers_send(host);
    peers_close(host);
    host->service.emulator = NULL;
    emulator_destroy(emulator, host_now());
    devices->destroy(devices);
    pad_readers_destroy(host->pad_readers);
    service_settle(&host->service, host_now());
    desktop_set_destroy(host->desktops);
    return EXIT_SUCCESS;
}

int host_run(const struct host_options *options)
{
    struct host host = {.on_first_or_last_peer = on_first_or_last_peer};
    display_init(&host.display);
    if (!open_loop(&host))
        return EXIT_FAILURE;
    device_class_at(0); /* builds the classes, before a job could race the loop for that */
    host.config_dir = files_find_config_dir(options->config_dir);

    jobs_init(&host);
    struct user_store store;
    user_store_init(&store, &host);
    host.service.user_files.store = &store.disk.store;
    host.service.session_host = (struct session_host){
        .jobs = &host.jobs,
        .cpu_time = cpu_time,
        .key_label = key_label,
        .data = &host,
        .check_service_line = config_check_line,
    };
    stages_plug_in(&host.service);

    host.backends = config_choose_backends(&host, options->backends);
    int status = EXIT_USAGE;
    if (host.backends)
        status = serve(&host, options);

    backend_set_destroy(host.backends);
    host.backends = NULL; /* the loop runs on for the last jobs */
    description_store_finish(&host.descriptions);
    jobs_finish(&host);
    user_store_finish(&store);
    service_finish(&host.service);
    key_labels_finish(&host);
    close_loop(&host);
    free(host.config_dir);
    return status;
}
