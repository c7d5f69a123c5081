#include "core.h"

#include <string.h>

#include "alloc.h"
#include "common_layouts.h"
#include "connection.h"
#include "disk_store.h"
#include "files.h"
#include "stages.h"
#include "this_process.h"

enum {
    /* Past this much, the game counts as behind, just as when its socket is full. */
    UNREAD_LIMIT = 256 << 10,
};

/* Ticks are made up for a slow frame, but not for a game that has stood still. */
static const nanoseconds LONGEST_CATCH_UP = 250 * MILLISECOND;

struct core {
    struct job_queue jobs; /* first, so that a pointer to it is one to this */
    struct job **queue;
    size_t queued;
    size_t queue_capacity;

    char *config_dir;
    struct disk_store store;
    struct service service;
    struct connection *connection;
    nanoseconds time; /* the latest that the service has been told */
    bool had_focus;
};

_Static_assert(offsetof(struct core, jobs) == 0, "the queue is cast to its core");

static void queue_job(struct job_queue *jobs, struct job *job)
{
    struct core *core = (struct core *)jobs;
    core->queue =
        array_reserve(core->queue, &core->queue_capacity, core->queued + 1, sizeof(struct job *));
    core->queue[core->queued++] = job;
}

/* Returns false if there was none. */
static bool run_job(struct core *core)
{
    if (core->queued == 0)
        return false;
    struct job *job = core->queue[0];
    array_remove(core->queue, &core->queued, 0, sizeof(struct job *));
    job->work(job);
    job->finish(job, core->time);
    return true;
}

static void ignore_demand(void *data, bool is_wanted)
{
}

static void ignore_display(void *data, const struct display_offer *offer)
{
}

static void ignore_output(void *data)
{
}

struct core *core_create(void)
{
    static const char *const no_backends[] = {NULL};
    struct core *core = alloc_zeroed(1, sizeof *core);
    core->jobs.start = queue_job;
    core->config_dir = files_find_config_dir(NULL);
    disk_store_init(&core->store, core->config_dir, &core->jobs);

    struct service *service = &core->service;
    service->host = (struct service_host){
        .listen = ignore_demand,
        .want_xr = ignore_demand,
        .offer_display = ignore_display,
    };
    service->session_host = (struct session_host){
        .jobs = &core->jobs,
        .cpu_time = process_thread_time,
        .key_label = common_layout_label,
        .takes_window_keys = true,
    };
    service->user_files.store = &core->store.store;
    service->backends = no_backends;
    stages_plug_in(service);

    core->connection = connection_create(service, ignore_output, NULL);
    connection_set_process(core->connection, (struct client_process){.pid = process_id()});
    core->had_focus = true;
    return core;
}

void core_destroy(struct core *core, nanoseconds now)
{
    core->time = now;
    connection_destroy(core->connection, now);
    do
        service_settle(&core->service, now);
    while (run_job(core));
    service_finish(&core->service);
    free(core->queue);
    free(core->config_dir);
    free(core);
}

/* Nothing watches the files. A player who edits one has to leave the game's window for that. */
static void follow_files(struct core *core)
{
    struct service *service = &core->service;
    bool has_focus = service->session_count == 0 || service->sessions[0]->facts.claims_focus;
    if (has_focus && !core->had_focus)
        service_follow_files(service, core->time);
    core->had_focus = has_focus;
}

static size_t count_unread(const struct core *core)
{
    return buffer_size(connection_output(core->connection));
}

/* Goes on until everything is done, or the connection waits for the library to read. */
static void work(struct core *core)
{
    bool is_busy = true;
    while (is_busy) {
        is_busy = connection_work(core->connection, core->time) == CONNECTION_BUSY;
        follow_files(core);
        while (run_job(core))
            is_busy = true;
        service_settle(&core->service, core->time);
        is_busy |= core->queued > 0;
        if (count_unread(core) > UNREAD_LIMIT)
            connection_sent(core->connection, 0, core->time);
    }
}

void core_write(struct core *core, const char *bytes, size_t size, nanoseconds now)
{
    core->time = now;
    /* Only a job takes the input away, and none is left between two calls. */
    struct buffer *input = connection_input(core->connection);
    buffer_append(input, bytes, size);
    if (input->failed)
        abort(); /* out of memory, as in alloc.h */
    work(core);
}

bool core_take_message(struct core *core, const struct message *message, nanoseconds now)
{
    if (!connection_take_message(core->connection, message, now))
        return false;
    core->time = now;
    work(core);
    return true;
}

/*
 * Each tick gets the time for which it was due, so that a hold does not depend on the frame rate.
 */
static void catch_up(struct core *core, nanoseconds now)
{
    if (core->time < now - LONGEST_CATCH_UP)
        core->time = now - LONGEST_CATCH_UP;
    for (nanoseconds due; (due = service_next_tick(&core->service)) <= now;) {
        if (core->time < due)
            core->time = due;
        service_tick(&core->service, core->time);
        work(core);
    }
}

size_t core_read(struct core *core, char *room, size_t size, nanoseconds now)
{
    catch_up(core, now);
    size_t count = 0;
    while (count < size && count_unread(core) > 0) {
        size_t part = count_unread(core);
        if (part > size - count)
            part = size - count;
        memcpy(room + count, buffer_bytes(connection_output(core->connection)), part);
        count += part;
        bool was_waiting = connection_is_waiting(core->connection);
        connection_sent(core->connection, part, core->time);
        if (was_waiting)
            work(core);
    }
    return count;
}

nanoseconds core_due(const struct core *core)
{
    if (count_unread(core) > 0 || connection_has_ended(core->connection))
        return 0;
    return service_next_tick(&core->service);
}

bool core_has_hung_up(const struct core *core)
{
    return connection_has_ended(core->connection) && count_unread(core) == 0;
}
