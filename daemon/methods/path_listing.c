#include "path_listing.h"

#include <stdio.h>

#include "alloc.h"

enum {
    SLICE = 1024 /* paths */
};

/* Its name with the terminator, and then its packed map, are in the listing's copies. */
struct entry {
    size_t name;
    size_t map;
    size_t end;
};

struct listing {
    struct errand errand;
    char prefix[MAX_PATH_LENGTH + 1];
    size_t next; /* in the session's tree, which only the call's own connection could reshape */
    struct writer copies;
    struct entry *entries;
    size_t count;
    size_t capacity;
    struct writer result;
};

void write_path(struct writer *result, const struct path *path)
{
    writer_text(result, "path", path->name);
    writer_text(result, "type", value_type_names[path->type]);
    writer_value(result, "value", path->type, &path->value);
}

static void copy_path(struct listing *listing, const struct path *path)
{
    if (!path_is_listed(path) || !path_has_prefix(path->name, listing->prefix) ||
        strcmp(path->name, listing->prefix) == 0)
        return;
    struct buffer *bytes = &listing->copies.buffer;
    struct entry entry = {.name = buffer_size(bytes)};
    buffer_append(bytes, path->name, strlen(path->name) + 1);
    entry.map = buffer_size(bytes);
    writer_begin_map(&listing->copies, NULL);
    write_path(&listing->copies, path);
    writer_end(&listing->copies);
    entry.end = buffer_size(bytes);
    listing->entries =
        array_reserve(listing->entries, &listing->capacity, listing->count + 1, sizeof entry);
    listing->entries[listing->count++] = entry;
}

static int compare_names(const void *a, const void *b, void *copies)
{
    return strverscmp((char *)copies + ((const struct entry *)a)->name,
                      (char *)copies + ((const struct entry *)b)->name);
}

static void write_in_order(struct job *job)
{
    struct listing *listing = (struct listing *)job;
    char *copies = buffer_bytes(&listing->copies.buffer);
    listing->result.buffer.failed = listing->copies.buffer.failed;
    size_t count = listing->result.buffer.failed ? 0 : listing->count;
    if (count > 0)
        qsort_r(listing->entries, count, sizeof *listing->entries, compare_names, copies);
    writer_begin_list(&listing->result, NULL);
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &listing->entries[i];
        writer_packed(&listing->result, NULL, copies + entry->map, entry->end - entry->map);
    }
    writer_end(&listing->result);
}

static void destroy(void *data)
{
    struct listing *listing = data;
    buffer_finish(&listing->copies.buffer);
    buffer_finish(&listing->result.buffer);
    free(listing->entries);
    free(listing);
}

static bool conclude(struct call *call)
{
    struct listing *listing = (struct listing *)call->connection->errand;
    call->connection->errand = NULL;
    struct writer unused = *call->result;
    *call->result = listing->result;
    listing->result = unused;
    errand_release(&listing->errand);
    return true;
}

static bool copy_slice(struct call *call)
{
    struct listing *listing = (struct listing *)call->connection->errand;
    const struct path_tree *tree = call->session->context.shared_tree;
    for (size_t end = listing->next + SLICE; listing->next < end && listing->next < tree->count;)
        copy_path(listing, &tree->paths[listing->next++]);
    bool is_whole = listing->next == tree->count;
    call->connection->resume = is_whole ? conclude : copy_slice;
    if (is_whole)
        errand_start(&listing->errand, listing->errand.queue, write_in_order, destroy);
    return true;
}

void call_list_paths(struct call *call, const struct path_tree *tree, const char *prefix)
{
    struct listing *listing = alloc_zeroed(1, sizeof *listing);
    listing->errand = (struct errand){
        .queue = call->service->session_host.jobs, .destroy = destroy, .done = true};
    snprintf(listing->prefix, sizeof listing->prefix, "%s", prefix ? prefix : "");
    if (tree != call->session->context.shared_tree) {
        for (size_t i = 0; i < tree->count; i++)
            copy_path(listing, &tree->paths[i]);
    }
    call->connection->errand = &listing->errand;
    call->connection->resume = copy_slice;
}
