#include "backend_table.h"

#include "alloc.h"
#include "backend_host.h"
#include "backend_rows.h"
#include "log.h"
#include "mapping_words.h"
#include "spelling.h"

static const char SEPARATORS[] = ", \t";

struct backend_set {
    struct host *host;
    struct backend_link chosen[COUNT_OF(backend_rows)];
    size_t count;
    bool listening;
    struct ini_file *mapping_file; /* holding it keeps it watched; NULL if no backend needs it */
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
    if (!description_store_follow(&host->descriptions, &host->service.user_files))
        return;
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state && set->chosen[i].backend->redescribe)
            set->chosen[i].backend->redescribe(set->chosen[i].state);
    }
    service_release_twins(&host->service, host_now());
}

static bool uses_mappings(const struct backend_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].backend->remap)
            return true;
    }
    return false;
}

/* Returns true if the file has changed. */
static bool follow_mapping_file(struct backend_set *set)
{
    struct ini_file *file = user_files_get(&set->host->service.user_files, MAPPING_FILE);
    bool has_changed = file != set->mapping_file;
    ini_unref(set->mapping_file);
    set->mapping_file = file;
    set->host->mappings.text = file->text;
    for (size_t i = 0; has_changed && i < file->problems.mistakes.count; i++)
        log_line("%s", file->problems.mistakes.messages[i]);
    return has_changed;
}

void backend_set_follow_mappings(struct backend_set *set)
{
    if (!uses_mappings(set))
        return;
    struct host *host = set->host;
    const char *raw_guid = host->service.raw_model.guid;
    bool has_new_text = follow_mapping_file(set);
    if (!has_new_text && strcmp(host->mappings.raw_guid, raw_guid) == 0)
        return;
    snprintf(host->mappings.raw_guid, sizeof host->mappings.raw_guid, "%s", raw_guid);
    for (size_t i = 0; i < set->count; i++) {
        if (set->chosen[i].state && set->chosen[i].backend->remap)
            set->chosen[i].backend->remap(set->chosen[i].state, has_new_text);
    }
}

void backend_set_start(struct backend_set *set)
{
    busy_notices_warn(set->host);
    backend_set_follow_descriptions(set);
    backend_set_follow_mappings(set);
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
    ini_unref(set->mapping_file);
    free(set);
}
