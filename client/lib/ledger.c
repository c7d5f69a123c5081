#include "ledger.h"

enum {
    MAX_WAITING = 1 << 20,  /* bytes of calls, while there is no daemon */
    ZONE_CHUNK = 256 << 10, /* the first is kept, so a move of 1,000 nodes allocates nothing */
};

enum kind {
    SCENE_MOVE,
    SCENE_ADD,
    SCENE_UPDATE,
    SCENE_REMOVE,
    SCENE_MESH,
    ORIGIN_SET,
    INTERACTOR_UPDATE,
    KEYBOARD_SHOW,
    KEYBOARD_HIDE,
    KIND_COUNT,
};

static const char *const methods[KIND_COUNT] = {
    [SCENE_MOVE] = "scene.move",
    [SCENE_ADD] = "scene.add",
    [SCENE_UPDATE] = "scene.update",
    [SCENE_REMOVE] = "scene.remove",
    [SCENE_MESH] = "scene.mesh",
    [ORIGIN_SET] = "origin.set",
    [INTERACTOR_UPDATE] = "interactor.update",
    [KEYBOARD_SHOW] = "keyboard.show",
    [KEYBOARD_HIDE] = "keyboard.hide",
};

struct record {
    size_t size; /* of the message that follows */
    uint32_t id;
    enum kind kind;
    bool silent;
    bool failed;
};

static enum kind kind_of(const char *method)
{
    enum kind kind = 0;
    while (kind < KIND_COUNT && strcmp(methods[kind], method) != 0)
        kind++;
    return kind;
}

bool ledger_follows(const char *method)
{
    return kind_of(method) < KIND_COUNT;
}

bool ledger_add(struct ledger *ledger, const char *method, uint32_t id, bool silent,
                const char *message, size_t size)
{
    struct record record = {size, id, kind_of(method), silent, false};
    if (!buffer_reserve(&ledger->calls, sizeof record + size)) {
        ledger->calls.failed = false;
        return false;
    }
    buffer_append(&ledger->calls, &record, sizeof record);
    buffer_append(&ledger->calls, message, size);
    return true;
}

/* Records lie at any alignment. Returns false at the end. */
static bool read_record(const struct ledger *ledger, size_t offset, struct record *out_record)
{
    if (offset == buffer_size(&ledger->calls))
        return false;
    memcpy(out_record, ledger->calls.memory + ledger->calls.start + offset, sizeof *out_record);
    return true;
}

static void write_record(struct ledger *ledger, size_t offset, const struct record *record)
{
    memcpy(ledger->calls.memory + ledger->calls.start + offset, record, sizeof *record);
}

static const char *message_at(const struct ledger *ledger, size_t offset)
{
    return buffer_bytes(&ledger->calls) + offset + sizeof(struct record);
}

static size_t span_of(const struct record *record)
{
    return sizeof *record + record->size;
}

static bool apply(struct ledger *ledger, enum kind kind, const msgpack_object *parameters)
{
    switch (kind) {
    case SCENE_MOVE:
        scene_copy_move(&ledger->scene, parameters);
        return true;
    case SCENE_ADD:
        return scene_copy_add(&ledger->scene, parameters);
    case SCENE_UPDATE:
        return scene_copy_update(&ledger->scene, parameters);
    case SCENE_REMOVE:
        scene_copy_remove(&ledger->scene, parameters);
        rig_copy_follow_scene(&ledger->rigs, &ledger->scene);
        return true;
    case SCENE_MESH:
        return mesh_copy_set(&ledger->scene.meshes, parameters);
    case KEYBOARD_SHOW:
        return rig_copy_replace(&ledger->rigs, methods[kind], parameters);
    case KEYBOARD_HIDE:
        rig_copy_forget(&ledger->rigs, methods[KEYBOARD_SHOW], parameters);
        return true;
    default:
        return rig_copy_merge(&ledger->rigs, methods[kind], parameters);
    }
}

static bool apply_first(struct ledger *ledger, const struct record *record)
{
    if (!ledger->zone)
        ledger->zone = msgpack_zone_new(ZONE_CHUNK);
    if (!ledger->zone)
        return false;
    struct message call;
    bool applied = !message_read(message_at(ledger, 0), record->size, ledger->zone, &call) &&
                   apply(ledger, record->kind, &call.parameters);
    msgpack_zone_clear(ledger->zone);
    return applied;
}

/* Without memory a call stays where it is, to be tried again or replayed as it came. */
static bool retire_first(struct ledger *ledger)
{
    struct record record;
    if (!read_record(ledger, 0, &record) || (!record.failed && !apply_first(ledger, &record)))
        return false;
    buffer_consume(&ledger->calls, span_of(&record));
    ledger->judged -= ledger->judged ? span_of(&record) : 0;
    return true;
}

/* These methods are answered in order, so a response can only be to the first that is open. */
static bool find_open(struct ledger *ledger, struct record *out_record)
{
    for (; read_record(ledger, ledger->judged, out_record); ledger->judged += span_of(out_record)) {
        if (!out_record->failed)
            return true;
    }
    return false;
}

void ledger_hear(struct ledger *ledger, const struct message *response, struct event_queue *events)
{
    struct record record;
    if (!find_open(ledger, &record) || record.id != response->id)
        return;
    record.failed = response->error.type != MSGPACK_OBJECT_NIL;
    if (record.failed && record.silent)
        events_push_failure(events, methods[record.kind], &response->error);
    write_record(ledger, ledger->judged, &record);
    ledger->judged += span_of(&record);
    while (ledger->judged > 0 && retire_first(ledger))
        continue;
}

void ledger_abandon(struct ledger *ledger)
{
    struct record record;
    for (size_t offset = 0; read_record(ledger, offset, &record); offset += span_of(&record)) {
        record.failed |= offset >= ledger->judged && !record.silent;
        record.silent = true;
        write_record(ledger, offset, &record);
    }
    ledger->judged = 0;
}

void ledger_compact(struct ledger *ledger)
{
    while (buffer_size(&ledger->calls) > MAX_WAITING && retire_first(ledger))
        continue;
}

void ledger_replay(struct ledger *ledger, struct writer *writer)
{
    scene_copy_replay(&ledger->scene, writer);
    rig_copy_replay(&ledger->rigs, writer);
    struct record record;
    for (size_t offset = 0; read_record(ledger, offset, &record); offset += span_of(&record)) {
        if (!record.failed)
            buffer_append(&writer->buffer, message_at(ledger, offset), record.size);
    }
}

void ledger_finish(struct ledger *ledger)
{
    scene_copy_finish(&ledger->scene);
    rig_copy_finish(&ledger->rigs);
    buffer_finish(&ledger->calls);
    msgpack_zone_free(ledger->zone);
}
