#include "backend_table.h"

#include "alloc.h"
#include "backend_host.h"
#include "backend_rows.h"
#include "log.h"
#include "spelling.h"

static const char SEPARATORS[] = ", \t";

struct backend_set {
    struct host *host;
    struct backend_link chosen[COUNT_OF(backend_rows)];
    size_t count;
    bool listening;
    const char *names[COUNT_OF(backend_rows) + 1];
};

static void choose(struct backend_set *set, const struct backend *backend)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].backend == backend)
            return;
    }
    backend_link_init(&set->chosen[set->count], set->host, backend->name, (int)set->count);
    set->chosen[set->count].backend = backend;
    set->count++;
}

/* Returns NULL for an unknown name. */
static const struct backend_row *find_row(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(backend_rows); i++) {
        if (strcasecmp(backend_rows[i].name, name) == 0)
            return &backend_rows[i];
    }
    return NULL;
}

static bool refuse_name(const char *name, struct failure *failure)
{
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(backend_rows); i++)
        spelling_offer(&spelling, backend_rows[i].name);
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a backend", name);
    spelling_suggest(&spelling, failure);
    if (spelling.nearest)
        return false;
    failure_append(failure, "; give \"none\", or some of: %s", backend_rows[0].name);
    for (size_t i = 1; i < COUNT_OF(backend_rows); i++)
        failure_append(failure, ", %s", backend_rows[i].name);
    return false;
}

/* Cuts the list up as it goes. */
static bool check_names(char *list, struct failure *failure)
{
    const char *name = ini_next_item(&list, SEPARATORS);
    if (!name)
        return fail(failure, FAILURE_INVALID,
                    "no backend is named; write \"none\" if that is meant");
    for (; name; name = ini_next_item(&list, SEPARATORS)) {
        if (!find_row(name))
            return refuse_name(name, failure);
    }
    return true;
}

bool backend_list_check(const char *list, struct failure *failure)
{
    if (strcasecmp(list, "none") == 0)
        return true;
    char *copy = alloc_text(list);
    bool is_good = check_names(copy, failure);
    free(copy);
    return is_good;
}

static void choose_all(struct backend_set *set)
{
    for (size_t i = 0; i < COUNT_OF(backend_rows); i++) {
        if (backend_rows[i].backend)
            choose(set, backend_rows[i].backend);
    }
}

static void choose_listed(struct backend_set *set, const char *list)
{
    char *copy = alloc_text(list);
    char *rest = copy;
    const char *name = ini_next_item(&rest, SEPARATORS);
    for (; name; name = ini_next_item(&rest, SEPARATORS)) {
        const struct backend_row *row = find_row(name);
        if (!row)
            continue;
        if (row->backend)
            choose(set, row->backend);
        else
            log_line("this build has no %s backend", row->name);
    }
    free(copy);
}

struct backend_set *backend_set_create(struct host *host, const char *list)
{
    struct backend_set *set = alloc_zeroed(1, sizeof *set);
    set->host = host;
    if (list)
        choose_listed(set, list);
    else
        choose_all(set);
    return set;
}

static bool uses_descriptions(const struct backend_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].backend->redescribe)
            return true;
    }
    return false;
}

void backend_set_follow_descriptions(struct backend_set *set)
{
    struct host *host = set->host;
    if (!uses_descriptions(set))
        return;
    bool watches = host->peer_count > 0;
    if (!description_store_follow(&host->descriptions, &host->service.user_files, watches))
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
        if (!chosen->state)
            continue;
        if (set->listening)
            chosen->backend->listen(chosen->state, true);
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
    if (!set)
        return;
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state)
            set->chosen[i].backend->destroy(set->chosen[i].state);
    }
    free(set);
}
