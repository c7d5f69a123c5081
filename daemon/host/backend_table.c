#include "backend_table.h"

#include "alloc.h"
#include "backend_host.h"
#include "log.h"
#include "spelling.h"

/* Weak, so one that is not built is NULL; the build asks the linker for those that are. */
extern const struct backend evdev_backend __attribute__((weak));
extern const struct backend wheel_backend __attribute__((weak));
extern const struct backend cursor_backend __attribute__((weak));
extern const struct backend x11_backend __attribute__((weak));
extern const struct backend sdl_backend __attribute__((weak));
extern const struct backend openxr_backend __attribute__((weak));

/* The one place where the daemon names a backend. This is the order that users get by default. */
static const struct row {
    const char *name;
    const struct backend *backend;
} rows[] = {
    {"evdev", &evdev_backend}, {"wheel", &wheel_backend}, {"cursor", &cursor_backend},
    {"x11", &x11_backend},     {"sdl", &sdl_backend},     {"openxr", &openxr_backend},
};

static const char SEPARATORS[] = ", \t";

struct backend_set {
    struct host *host;
    struct backend_link chosen[COUNT_OF(rows)];
    size_t count;
    bool listening;
    const char *names[COUNT_OF(rows) + 1];
};

static void choose(struct backend_set *set, struct host *host, const struct backend *backend)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].backend == backend)
            return;
    }
    backend_link_init(&set->chosen[set->count], host, backend->name, (int)set->count);
    set->chosen[set->count].backend = backend;
    set->count++;
}

/* Returns NULL for an unknown name. */
static const struct row *find_row(const char *name)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (strcasecmp(row->name, name) == 0)
            return row;
    }
    return NULL;
}

static bool refuse_name(const char *name, struct failure *failure)
{
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        spelling_offer(&spelling, rows[i].name);
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a backend", name);
    spelling_suggest(&spelling, failure);
    for (size_t i = 0; !spelling.nearest && i < COUNT_OF(rows); i++)
        failure_append(failure, "%s%s", i ? ", " : "; give \"none\", or some of: ", rows[i].name);
    return false;
}

bool backend_list_check(const char *list, struct failure *failure)
{
    if (strcasecmp(list, "none") == 0)
        return true;
    char *copy = alloc_text(list);
    char *rest = copy;
    const char *name = ini_next_item(&rest, SEPARATORS);
    bool is_good = name != NULL;
    if (!name)
        fail(failure, FAILURE_INVALID, "no backend is named; write \"none\" if that is meant");
    for (; is_good && name; name = ini_next_item(&rest, SEPARATORS)) {
        if (!find_row(name))
            is_good = refuse_name(name, failure);
    }
    free(copy);
    return is_good;
}

struct backend_set *backend_set_create(struct host *host, const char *list)
{
    struct backend_set *set = alloc_zeroed(1, sizeof *set);
    set->host = host;
    for (size_t i = 0; !list && i < COUNT_OF(rows); i++) {
        if (rows[i].backend)
            choose(set, host, rows[i].backend);
    }

    char *copy = alloc_text(list);
    char *rest = copy;
    for (const char *name; (name = ini_next_item(&rest, SEPARATORS));) {
        const struct row *row = find_row(name);
        if (row && row->backend)
            choose(set, host, row->backend);
        else if (row)
            log_line("this build has no %s backend", row->name);
    }
    free(copy);
    return set;
}

void backend_set_follow_descriptions(struct backend_set *set)
{
    struct host *host = set->host;
    bool needed = false;
    for (size_t i = 0; i < set->count; i++)
        needed |= set->chosen[i].backend->redescribe != NULL;
    if (!needed || !description_store_follow(&host->descriptions, &host->service.user_files,
                                             host->peer_count > 0))
        return;
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state && set->chosen[i].backend->redescribe)
            set->chosen[i].backend->redescribe(set->chosen[i].state);
    }
    service_release_twins(&host->service, host_now());
}

void backend_set_start(struct backend_set *set)
{
    busy_notices_warn(set->host);
    backend_set_follow_descriptions(set);
    size_t started = 0;
    for (struct backend_link *chosen = set->chosen; chosen < set->chosen + set->count; chosen++) {
        if (!chosen->state)
            chosen->state = chosen->backend->create(&chosen->functions);
        if (chosen->state && set->listening)
            chosen->backend->listen(chosen->state, true);
        if (chosen->state)
            set->names[started++] = chosen->backend->name;
    }
}

const char *const *backend_set_names(const struct backend_set *set)
{
    return set->names;
}

void backend_set_listen(struct backend_set *set, bool listening)
{
    set->listening = listening;
    if (listening && set->count > 0)
        busy_notices_warn(set->host);
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state)
            set->chosen[i].backend->listen(set->chosen[i].state, listening);
    }
}

void backend_set_want_xr(struct backend_set *set, bool wanted)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state && set->chosen[i].backend->want_xr)
            set->chosen[i].backend->want_xr(set->chosen[i].state, wanted);
    }
}

void backend_set_destroy(struct backend_set *set)
{
    for (size_t i = 0; set && i < set->count; i++) {
        if (set->chosen[i].state)
            set->chosen[i].backend->destroy(set->chosen[i].state);
    }
    free(set);
}
