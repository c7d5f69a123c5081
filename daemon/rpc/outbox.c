#include "outbox.h"

#include "alloc.h"
#include "large_array.h"

enum {
    MERGE_PRESSES_BACKLOG = 256 << 10,
    DROP_BACKLOG = 16 << 20,
};

/* The latest value is in the tree; this is the rest of what the merged steps had to say. */
struct merged_path {
    bool listed;
    double moved[2];
    uint32_t presses;
    uint32_t releases;
};

struct merged_changes {
    const struct path_tree *tree;
    struct merged_path *paths; /* by id */
    size_t path_capacity;
    path_id *listed;
    size_t count;
    size_t capacity;
    bool has_edges; /* presses have merged too */
};

static bool is_news(const struct path *path)
{
    return path->watched && !path->fleeting && path_changed(path);
}

static bool is_movement(enum value_type type)
{
    return value_width(type) > 0 && type != VALUE_BUTTON;
}

static struct writer *begin_changes(struct outbox *outbox, int player)
{
    struct writer *writer = &outbox->writer;
    writer_begin_notification(writer, "changes");
    writer_begin_map(writer, NULL);
    writer_number(writer, "t", to_seconds(outbox->time));
    writer_integer(writer, "player", player);
    writer_begin_map(writer, "values");
    return writer;
}

static void write_step(struct outbox *outbox, int player, const struct path_tree *tree)
{
    struct writer *writer = NULL;
    for (size_t i = 0; i < tree->written_count; i++) {
        const struct path *path = &tree->paths[tree->written[i]];
        if (!is_news(path))
            continue;
        if (!writer)
            writer = begin_changes(outbox, player);
        writer_value(writer, path->name, path->type, &path->value);
        outbox->is_urgent |= !is_movement(path->type);
    }
    if (writer) {
        writer_end(writer);
        writer_end(writer);
        outbox->wake(outbox->wake_data);
    }
}

static void write_edges(struct writer *writer, const struct merged_changes *merged)
{
    writer_begin_map(writer, "edges");
    for (size_t i = 0; i < merged->count; i++) {
        const struct merged_path *entry = &merged->paths[merged->listed[i]];
        if (entry->presses == 0 && entry->releases == 0)
            continue;
        writer_begin_list(writer, merged->tree->paths[merged->listed[i]].name);
        writer_integer(writer, NULL, entry->presses);
        writer_integer(writer, NULL, entry->releases);
        writer_end(writer);
    }
    writer_end(writer);
}

static void write_merged(struct outbox *outbox, int player)
{
    struct merged_changes *merged = outbox->merged[player];
    if (!merged || merged->count == 0)
        return;
    outbox->is_urgent = true;
    struct writer *writer = begin_changes(outbox, player);
    for (size_t i = 0; i < merged->count; i++) {
        const struct path *path = &merged->tree->paths[merged->listed[i]];
        const double *moved = merged->paths[merged->listed[i]].moved;
        union value sum = {{moved[0], moved[1]}};
        if (!value_is_delta(path->type))
            writer_value(writer, path->name, path->type, &path->value);
        else if (!value_at_rest(path->type, &sum))
            writer_value(writer, path->name, path->type, &sum);
    }
    writer_end(writer);
    if (merged->has_edges)
        write_edges(writer, merged);
    writer_end(writer);

    for (size_t i = 0; i < merged->count; i++)
        merged->paths[merged->listed[i]] = (struct merged_path){0};
    merged->count = 0;
    merged->has_edges = false;
    outbox->merged_count--;
}

static void merge_path(struct outbox *outbox, struct merged_changes *merged, path_id id)
{
    const struct path *path = &merged->tree->paths[id];
    merged->paths = large_array_reserve(merged->paths, &merged->path_capacity, merged->tree->count,
                                        sizeof *merged->paths);
    struct merged_path *entry = &merged->paths[id];
    if (!entry->listed) {
        outbox->merged_count += merged->count == 0;
        merged->listed =
            array_reserve(merged->listed, &merged->capacity, merged->count + 1, sizeof id);
        merged->listed[merged->count++] = id;
        entry->listed = true;
    }
    if (path->type == VALUE_BUTTON) {
        entry->presses += path->value.numbers[0] != 0;
        entry->releases += path->value.numbers[0] == 0;
    }
    for (size_t i = 0; value_is_delta(path->type) && i < value_width(path->type); i++)
        entry->moved[i] += path->value.numbers[i];
}

static void merge_step(struct outbox *outbox, int player, const struct path_tree *tree)
{
    if (!outbox->merged[player])
        outbox->merged[player] = alloc_zeroed(1, sizeof(struct merged_changes));
    struct merged_changes *merged = outbox->merged[player];
    merged->tree = tree;

    bool has_press = false;
    for (size_t i = 0; i < tree->written_count; i++) {
        const struct path *path = &tree->paths[tree->written[i]];
        if (is_news(path)) {
            merge_path(outbox, merged, tree->written[i]);
            has_press |= path->type == VALUE_BUTTON;
        }
    }
    if (has_press && buffer_size(&outbox->writer.buffer) > MERGE_PRESSES_BACKLOG)
        merged->has_edges = true;
    else if (has_press)
        write_merged(outbox, player);
}

void outbox_changes(struct outbox *outbox, nanoseconds time, int player,
                    const struct path_tree *tree)
{
    outbox->time = time;
    if (outbox->blocked)
        merge_step(outbox, player, tree);
    else
        write_step(outbox, player, tree);
}

void outbox_release_trees(struct outbox *outbox)
{
    for (int player = 0; outbox->merged_count > 0; player++)
        write_merged(outbox, player);
}

struct writer *outbox_begin_message(struct outbox *outbox)
{
    outbox_release_trees(outbox);
    outbox->is_urgent = true;
    outbox->wake(outbox->wake_data);
    return &outbox->writer;
}

struct writer *outbox_begin_event(struct outbox *outbox, nanoseconds time, const char *name)
{
    struct writer *writer = outbox_begin_message(outbox);
    writer_begin_notification(writer, "event");
    writer_begin_map(writer, NULL);
    writer_number(writer, "t", to_seconds(time));
    writer_text(writer, "event", name);
    return writer;
}

void outbox_end_event(struct outbox *outbox)
{
    writer_end(&outbox->writer);
}

void outbox_sent(struct outbox *outbox, size_t size)
{
    buffer_consume(&outbox->writer.buffer, size);
    outbox->blocked = buffer_size(&outbox->writer.buffer) > 0;
    outbox->is_urgent = outbox->blocked;
    if (!outbox->blocked)
        outbox_release_trees(outbox);
}

bool outbox_overflows(const struct outbox *outbox)
{
    return outbox->writer.buffer.failed ||
           (outbox->blocked && buffer_size(&outbox->writer.buffer) > DROP_BACKLOG);
}

void outbox_finish(struct outbox *outbox)
{
    for (size_t i = 0; i < COUNT_OF(outbox->merged); i++) {
        if (outbox->merged[i]) {
            large_array_free(outbox->merged[i]->paths, outbox->merged[i]->path_capacity,
                             sizeof(struct merged_path));
            free(outbox->merged[i]->listed);
            free(outbox->merged[i]);
        }
    }
    buffer_finish(&outbox->writer.buffer);
}
