#include "core.h"

#include <fnmatch.h>

#include "alloc.h"
#include "core_methods.h"
#include "emulator.h"
#include "xr_methods.h"
#include "xr_stage.h"

struct memory_file {
    struct memory_file *next;
    char *name;
    char *text;
};

struct file_job {
    struct job job;
    struct store_job *store_job;
};

static struct core only; /* the store and the queue reach it here */

static struct memory_file *find_file(const char *name)
{
    struct memory_file *file = only.files;
    while (file && strcmp(file->name, name) != 0)
        file = file->next;
    return file;
}

static char *read_file(const struct store *store, const char *name, struct failure *failure)
{
    failure->code = FAILURE_NONE;
    return find_file(name) ? alloc_text(find_file(name)->text) : NULL;
}

static char **list_folder(const struct store *store, const char *folder)
{
    size_t count = 0;
    for (const struct memory_file *file = only.files; file; file = file->next)
        count++;
    char **names = alloc_zeroed(count + 1, sizeof *names);
    count = 0;
    for (const struct memory_file *file = only.files; file; file = file->next) {
        if (!path_has_prefix(file->name, folder) || !file->name[strlen(folder)])
            continue;
        const char *rest = file->name + strlen(folder) + 1;
        char *name = alloc_format("%.*s", (int)strcspn(rest, "/"), rest);
        if (store_list_has(names, name))
            free(name);
        else
            names[count++] = name;
    }
    return names;
}

static bool is_of_sandboxed_game(const char *name)
{
    return fnmatch("known-apps/*--sandbox.json", name, FNM_PATHNAME) == 0 ||
           fnmatch("profiles/*/apps/*--sandbox.ini", name, FNM_PATHNAME) == 0 ||
           fnmatch("history/*", name, FNM_PATHNAME) == 0;
}

static bool write_file(const struct store *store, const char *name, const char *text,
                       struct failure *failure)
{
    if (strstr(name, "../") || name[0] == '/')
        abort(); /* a client has led it out of the settings folder */
    if (only.is_for_sandbox && !is_of_sandboxed_game(name))
        abort();
    struct memory_file *file = find_file(name);
    if (!file) {
        file = alloc_zeroed(1, sizeof *file);
        *file = (struct memory_file){only.files, alloc_text(name), NULL};
        only.files = file;
    }
    free(file->text);
    file->text = alloc_text(text);
    return true;
}

/* Nothing else writes while a job runs, so the core must give the text that the file has. */
static bool update_file(const struct store *store, const char *name, const char *old,
                        const char *text, struct failure *failure)
{
    const struct memory_file *file = find_file(name);
    if (file && (!old || strcmp(file->text, old) != 0))
        abort();
    return write_file(store, name, text, failure);
}

static bool move(const struct store *store, const char *from, const char *to,
                 struct failure *failure)
{
    for (struct memory_file *file = only.files; file; file = file->next) {
        char *old = file->name;
        if (path_has_prefix(old, from)) {
            file->name = alloc_format("%s%s", to, old + strlen(from));
            free(old);
        }
    }
    return true;
}

static bool remove_file(const struct store *store, const char *name, struct failure *failure)
{
    for (struct memory_file **place = &only.files; *place; place = &(*place)->next) {
        struct memory_file *file = *place;
        if (strcmp(file->name, name) != 0)
            continue;
        *place = file->next;
        free(file->name);
        free(file->text);
        free(file);
        break;
    }
    return true;
}

static void start_job(struct job_queue *queue, struct job *job)
{
    only.queue = array_reserve(only.queue, &only.queue_capacity, only.queued + 1, sizeof(void *));
    only.queue[only.queued++] = job;
}

static void work_on_files(struct job *job)
{
    struct store_job *store_job = ((struct file_job *)job)->store_job;
    store_job->work(store_job, &only.store);
}

static void finish_with_files(struct job *job, nanoseconds now)
{
    struct store_job *store_job = ((struct file_job *)job)->store_job;
    only.store.running_jobs--;
    store_job->finish(store_job, now);
    free(job);
}

static void start_file_job(struct store *store, struct store_job *store_job)
{
    struct file_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct file_job){{work_on_files, finish_with_files}, store_job};
    store->running_jobs++;
    start_job(&only.jobs, &job->job);
}

static void follow(struct store *store, char *const *names, size_t count)
{
}

static void ignore_demand(void *data, bool listening)
{
}

static void offer_display(void *data, const struct display_offer *offer)
{
}

static bool reads_pads(void *data, pid_t pid)
{
    return false;
}

static void wake(void *data)
{
}

static nanoseconds cpu_time(void)
{
    return 1;
}

static void key_label(void *data, const char *layout, const char *key, char out[KEY_LABEL_SIZE])
{
    out[0] = '\0';
}

struct core *core_create(void)
{
    static const char *const no_backends[] = {NULL};
    only = (struct core){
        .jobs.start = start_job,
        .store = {"settings", 0, read_file, list_folder, write_file, update_file, move, remove_file,
                  start_file_job, follow},
        .service.host = {.listen = ignore_demand,
                         .want_xr = ignore_demand,
                         .offer_display = offer_display,
                         .reads_pads = reads_pads},
        .service.session_host = {.jobs = &only.jobs,
                                 .stage = &xr_stage,
                                 .cpu_time = cpu_time,
                                 .key_label = key_label},
        .service.user_files.store = &only.store,
        .service.methods = {core_methods, xr_methods},
        .service.backends = no_backends,
        .now = SECOND,
    };
    only.service.emulator = emulator_create(&only.service, true);
    memory_devices_init(&only.devices, emulator_listener(only.service.emulator));
    emulator_set_devices(only.service.emulator, &only.devices.functions);
    return &only;
}

void core_settle(struct core *core)
{
    if (core->service.emulator)
        emulator_settle(core->service.emulator, core->now);
    service_settle(&core->service, core->now);
}

void core_destroy(struct core *core)
{
    emulator_destroy(core->service.emulator, core->now);
    core->service.emulator = NULL;
    while (core_run_job(core, 0))
        continue;
    service_finish(&core->service);
    while (core->files) {
        struct memory_file *file = core->files;
        core->files = file->next;
        free(file->name);
        free(file->text);
        free(file);
    }
    free(core->queue);
}

struct connection *core_connect(struct core *core)
{
    return connection_create(&core->service, wake, NULL);
}

bool core_run_job(struct core *core, size_t choice)
{
    if (core->queued == 0)
        return false;
    struct job *job = core->queue[choice % core->queued];
    array_remove(core->queue, &core->queued, choice % core->queued, sizeof(void *));
    job->work(job);
    job->finish(job, core->now);
    core_settle(core);
    return true;
}

void core_tick(struct core *core)
{
    while (service_tick(&core->service, core->now))
        continue;
    core_settle(core);
}
