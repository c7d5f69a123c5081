#include "batteries.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include "alloc.h"
#include "battery_parts.h"
#include "log.h"
#include "peer.h"
#include "power_supply.h"

enum {
    INTERVAL_MILLISECONDS = 20000,
    PATIENCE_MILLISECONDS = 300, /* of a call that waits for the readings */
    MAX_READINGS = 64,
};

/* What a thread writes to the pipe, in one piece. */
struct answer {
    size_t place; /* among the readings */
    struct battery_state state;
};

/* The thread owns it, so that the daemon need not wait for a device in order to end. */
struct errand {
    size_t place;
    char *folder;
    int fd;
};

struct batteries {
    uv_poll_t poll;
    uv_timer_t interval;
    uv_timer_t patience;
    struct host *host;
    int pipe[2];
    char *readings[MAX_READINGS]; /* the folders that are being read; NULL for a free place */
    size_t reading_count;
    uint64_t due; /* by the loop's clock */
};

static void *run_errand(void *data)
{
    struct errand *errand = data;
    struct answer answer = {errand->place, power_supply_read(errand->folder)};
    /* This fails only once the daemon is ending. */
    ssize_t written = write(errand->fd, &answer, sizeof answer);
    (void)written;
    close(errand->fd);
    free(errand->folder);
    free(errand);
    return NULL;
}

static bool start_thread(const struct batteries *batteries, size_t place, const char *folder)
{
    int fd = fcntl(batteries->pipe[1], F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return false;
    struct errand *errand = alloc_zeroed(1, sizeof *errand);
    *errand = (struct errand){place, alloc_text(folder), fd};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, errand) == 0) {
        pthread_detach(thread);
        return true;
    }
    close(fd);
    free(errand->folder);
    free(errand);
    return false;
}

/* A keyboard with a pointer has one battery, and a device that is slow is not asked again. */
static void start_reading(struct batteries *batteries, const char *folder)
{
    size_t place = MAX_READINGS;
    for (size_t i = 0; i < MAX_READINGS; i++) {
        if (!batteries->readings[i])
            place = i;
        else if (strcmp(batteries->readings[i], folder) == 0)
            return;
    }
    if (place == MAX_READINGS || !start_thread(batteries, place, folder))
        return;
    batteries->readings[place] = alloc_text(folder);
    batteries->reading_count++;
}

/* Returns it for the caller to free, or NULL. */
static char *find_folder(const struct device *device)
{
    if (!device->source || device->whole)
        return NULL;
    return power_supply_find(device->node);
}

static void read_all(struct batteries *batteries)
{
    const struct service *service = &batteries->host->service;
    for (size_t i = 0; i < service->device_count; i++) {
        char *folder = find_folder(service->devices[i]);
        if (folder)
            start_reading(batteries, folder);
        free(folder);
    }
    batteries->due = uv_now(&batteries->host->loop) + INTERVAL_MILLISECONDS;
}

/* A driver may add the battery later than the node, so any hardware is worth looking at again. */
static bool is_wanted(const struct service *service)
{
    if (!service->listening && service->follower_count == 0)
        return false;
    for (size_t i = 0; i < service->device_count; i++) {
        if (*service->devices[i]->node && service->devices[i]->origin == ORIGIN_HARDWARE)
            return true;
    }
    return false;
}

static void on_interval(uv_timer_t *timer)
{
    struct batteries *batteries = timer->data;
    if (is_wanted(&batteries->host->service))
        read_all(batteries);
    batteries_follow(batteries);
}

void batteries_follow(struct batteries *batteries)
{
    if (!batteries)
        return;
    uv_timer_stop(&batteries->interval);
    if (!is_wanted(&batteries->host->service))
        return;
    uint64_t now = uv_now(&batteries->host->loop);
    uint64_t delay = batteries->due > now ? batteries->due - now : 0;
    uv_timer_start(&batteries->interval, on_interval, delay, 0);
}

void batteries_note_device(struct batteries *batteries, const struct device *device)
{
    if (!batteries || !*device->node)
        return;
    batteries->due = 0;
    batteries_follow(batteries);
}

static void end_wait(struct batteries *batteries)
{
    uv_timer_stop(&batteries->patience);
    batteries->host->service.is_reading_batteries = false;
    peers_recheck(batteries->host);
}

static void on_patience(uv_timer_t *timer)
{
    struct batteries *batteries = timer->data;
    end_wait(batteries);
    host_settle(batteries->host);
}

void batteries_read(struct batteries *batteries)
{
    if (!batteries)
        return;
    read_all(batteries);
    batteries_follow(batteries);
    struct service *service = &batteries->host->service;
    if (batteries->reading_count == 0 || service->is_reading_batteries)
        return;
    service->is_reading_batteries = true;
    uv_timer_start(&batteries->patience, on_patience, PATIENCE_MILLISECONDS, 0);
}

/* Devices may have come and gone during the reading, so they are found by its folder. */
static void take_answer(struct batteries *batteries, struct answer answer)
{
    struct service *service = &batteries->host->service;
    char *folder = batteries->readings[answer.place];
    batteries->readings[answer.place] = NULL;
    batteries->reading_count--;
    for (size_t i = 0; i < service->device_count; i++) {
        char *own = find_folder(service->devices[i]);
        if (own && strcmp(own, folder) == 0)
            service_set_battery(service, service->devices[i], answer.state, host_now());
        free(own);
    }
    free(folder);
}

static void on_answer(uv_poll_t *poll, int status, int events)
{
    struct batteries *batteries = poll->data;
    watchdog_catch_up(batteries->host);
    struct answer answer;
    while (read(batteries->pipe[0], &answer, sizeof answer) == sizeof answer)
        take_answer(batteries, answer);
    if (batteries->reading_count == 0)
        end_wait(batteries);
    host_settle(batteries->host);
}

struct batteries *batteries_create(struct host *host)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
        log_line("cannot read batteries: %s", strerror(errno));
        return NULL;
    }
    struct batteries *batteries = alloc_zeroed(1, sizeof *batteries);
    *batteries = (struct batteries){
        .poll.data = batteries,
        .interval.data = batteries,
        .patience.data = batteries,
        .host = host,
        .pipe = {ends[0], ends[1]},
    };
    uv_timer_init(&host->loop, &batteries->interval);
    uv_timer_init(&host->loop, &batteries->patience);
    uv_poll_init(&host->loop, &batteries->poll, ends[0]);
    uv_poll_start(&batteries->poll, UV_READABLE, on_answer);
    return batteries;
}

static void on_timers_closed(uv_handle_t *timer)
{
    struct batteries *batteries = timer->data;
    uv_close((uv_handle_t *)&batteries->poll, host_free_handle);
    close(batteries->pipe[0]);
    close(batteries->pipe[1]);
}

void batteries_destroy(struct batteries *batteries)
{
    if (!batteries)
        return;
    for (size_t i = 0; i < MAX_READINGS; i++)
        free(batteries->readings[i]);
    uv_poll_stop(&batteries->poll);
    uv_close((uv_handle_t *)&batteries->interval, NULL);
    uv_close((uv_handle_t *)&batteries->patience, on_timers_closed);
}
