#include "path_listing.h"

#include <stdio.h>

#include "alloc.h"
#include "large_array.h"
#include "name_order.h"

enum {
    SLICE = 1024 /* paths */
};

/* Its name with the terminator, and then its packed map, are in the listing's copies. */
struct entry {
    size_t name;
    size_t map;
    size_t end;
    const char *sort_key; /* the name, once the copies no longer move */
};

struct listing {
    struct call_job job;
    char prefix[MAX_PATH_LENGTH + 1];
    size_t next; /* in the session's tree, which only the call's own connection could reshape */
    struct writer scratch; /* for one path at a time */
    char *copies;
    size_t copies_size;
    size_t copies_capacity;
    struct entry *entries;
    size_t count;
    size_t capacity;
};

void write_path(struct writer *result, const struct path *path)
{
    writer_text(result, "path", path->name);
    writer_text(result, "type", value_type_names[path->type]);
    writer_value(result, "value", path->type, &path->value);
}

/* Returns the offset of the bytes in the listing's copies. */
static size_t add_copy(struct listing *listing, const char *bytes, size_t size)
{
    size_t offset = listing->copies_size;
    listing->copies_size += size;
    listing->copies =
        large_array_reserve(listing->copies, &listing->copies_capacity, listing->copies_size, 1);
    memcpy(listing->copies + offset, bytes, size);
    return offset;
}

static void copy_path(struct listing *listing, const struct path *path)
{
    if (!path_is_listed(path) || !path_has_prefix(path->name, listing->prefix) ||
        strcmp(path->name, listing->prefix) == 0)
        return;
    writer_begin_map(&listing->scratch, NULL);
    write_path(&listing->scratch, path);
    writer_end(&listing->scratch);
    struct buffer *map = &listing->scratch.buffer;
    if (map->failed)
        return;
    struct entry entry = {0};
    entry.name = add_copy(listing, path->name, strlen(path->name) + 1);
    entry.map = add_copy(listing, buffer_bytes(map), buffer_size(map));
    entry.end = listing->copies_size;
    buffer_consume(map, buffer_size(map));
    listing->entries =
        large_array_reserve(listing->entries, &listing->capacity, listing->count + 1, sizeof entry);
    listing->entries[listing->count++] = entry;
}

static int compare_names(const void *a, const void *b)
{
    return name_compare(((const struct entry *)a)->sort_key, ((const struct entry *)b)->sort_key);
}

static bool write_in_order(struct call_job *job, struct failure *failure)
{
    struct listing *listing = (struct listing *)job;
    const char *copies = listing->copies;
    job->result.buffer.failed = listing->scratch.buffer.failed;
    if (job->result.buffer.failed)
        return true;
    size_t count = listing->count;
    for (size_t i = 0; i < count; i++)
        listing->entries[i].sort_key = copies + listing->entries[i].name;
    if (count > 0)
        qsort(listing->entries, count, sizeof *listing->entries, compare_names);
    writer_begin_list(&job->result, NULL);
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &listing->entries[i];
        writer_packed(&job->result, NULL, copies + entry->map, entry->end - entry->map);
    }
    writer_end(&job->result);
    return true;
}

static void finish(struct call_job *job)
{
    struct listing *listing = (struct listing *)job;
    buffer_finish(&listing->scratch.buffer);
    large_array_free(listing->copies, listing->copies_capacity, 1);
    large_array_free(listing->entries, listing->capacity, sizeof *listing->entries);
}

static bool copy_slice(struct call *call)
{
    struct listing *listing = (struct listing *)call->connection->job;
    const struct path_tree *tree = call->session->context.shared_tree;
    size_t end = listing->next + SLICE;
    for (; listing->next < end && listing->next < tree->count; listing->next++)
        copy_path(listing, &tree->paths[listing->next]);
    if (listing->next == tree->count)
        return call_run_job(call, &listing->job);
    call->connection->resume = copy_slice;
    return true;
}

void call_list_paths(struct call *call, const struct path_tree *tree, const char *prefix)
{
    struct listing *listing = alloc_zeroed(1, sizeof *listing);
    listing->job.service = call->service;
    listing->job.work = write_in_order;
    listing->job.finish = finish;
    snprintf(listing->prefix, sizeof listing->prefix, "%s", prefix);
    if (tree != call->session->context.shared_tree) {
        for (size_t i = 0; i < tree->count; i++)
            copy_path(listing, &tree->paths[i]);
    }
    call->connection->job = &listing->job;
    call->connection->resume = copy_slice;
}
