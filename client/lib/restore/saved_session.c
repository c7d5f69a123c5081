#include "saved_session.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "call_ids.h"

enum {
    MAX_PENDING = 1 << 20,  /* bytes, while there is no daemon */
    ZONE_CHUNK = 256 << 10, /* the first is kept, so a move of 1,000 nodes allocates nothing */
};

static const char *const player_key[] = {"player", NULL};

bool saved_session_copy_call(const char *method, const interact_data *parameters,
                             struct saved_call **out_copy)
{
    *out_copy = NULL;
    const struct method_declaration *declared = method_declaration_find_restored(method);
    if (!declared || declared->restore.when != WHEN_SENT || declared->restore.how == HOW_RESEND)
        return true;
    assert(declared->restore.how != HOW_MERGE &&
           declared->restore.how != HOW_EDIT_SCENE); /* these can fail */
    *out_copy = saved_call_create(declared, data_copy(parameters));
    return *out_copy != NULL;
}

void saved_session_add(struct saved_session *saved, struct saved_call *copy, bool accepted)
{
    if (!copy)
        return;
    const interact_data *focused = interact_data_get(copy->parameters, "focused");
    if (interact_data_get_type(focused) == INTERACT_DATA_BOOL)
        saved->unfocused = !interact_data_bool(focused);
    copy->accepted = accepted;
    saved_calls_add(&saved->calls, copy);
}

/* Copies a call's parameters, with a player that is always there and always an integer. */
static interact_data *copy_with_player(const msgpack_object *parameters)
{
    int64_t player;
    if (!object_to_integer(object_get(parameters, "player"), &player))
        player = 1;
    interact_data *copy = data_merge(NULL, parameters, player_key);
    interact_data_add_integer(copy, "player", player);
    return data_unless_faulty(copy);
}

/* These are two ways for origin.set to say where, and it takes only one. */
static void keep_newer_place(interact_data *merged, const msgpack_object *newer)
{
    if (object_get(newer, "floor"))
        data_remove(merged, "pose");
    else if (object_get(newer, "pose"))
        data_remove(merged, "floor");
}

/* Returns false without memory, and then nothing has changed. */
static bool save_call(struct saved_session *saved, const struct method_declaration *declared,
                      const msgpack_object *parameters)
{
    struct saved_call *call = saved_call_create(declared, copy_with_player(parameters));
    if (!call)
        return false;
    struct saved_call *older = NULL;
    if (declared->restore.how == HOW_MERGE)
        older = saved_calls_find_replaced(&saved->calls, call);
    if (!older) {
        saved_calls_add(&saved->calls, call);
        return true;
    }
    saved_call_destroy(call);
    if (!data_merge_into(&older->parameters, parameters, player_key))
        return false;
    keep_newer_place(older->parameters, parameters);
    return true;
}

static void forget_node_if_gone(const struct saved_scene *scene, interact_data *parameters,
                                const char *key)
{
    const interact_data *node = interact_data_get(parameters, key);
    int64_t id = interact_data_integer(node);

    /* Some languages have only one kind of number. */
    double number = interact_data_number(node);
    if (id == 0 && number > 0 && number < 0x1p63)
        id = (int64_t)number;
    if (id != 0 && !saved_scene_has(scene, id))
        data_remove(parameters, key);
}

/* A new daemon would refuse a whole call that names a node which it does not have. */
static void forget_removed_nodes(struct saved_session *saved)
{
    for (struct saved_call *call = saved->calls.first; call; call = call->next) {
        if (call->declared->restore.phase != PHASE_AVATAR)
            continue;
        forget_node_if_gone(&saved->scene, call->parameters, "parent");
        forget_node_if_gone(&saved->scene, call->parameters, "reference");
    }
}

static enum save_result save_parameters(struct saved_session *saved,
                                        const struct method_declaration *declared,
                                        const msgpack_object *parameters)
{
    static enum save_result (*const edits[])(struct saved_scene * scene,
                                             const msgpack_object *parameters) = {
        [SCENE_EDIT_SET_MESH] = saved_scene_set_mesh, [SCENE_EDIT_ADD] = saved_scene_add,
        [SCENE_EDIT_UPDATE] = saved_scene_update,     [SCENE_EDIT_MOVE] = saved_scene_move,
        [SCENE_EDIT_REMOVE] = saved_scene_remove,
    };
    if (declared->restore.how != HOW_EDIT_SCENE)
        return save_call(saved, declared, parameters) ? SAVE_DONE : SAVE_NO_MEMORY;

    /* It is the first of the pending calls, so it has had its answer if any of them has. */
    bool is_checked = saved->pending.answered > 0;
    if (!is_checked && declared->restore.scene_edit == SCENE_EDIT_ADD)
        return saved_scene_add_unchecked(&saved->scene, parameters);
    if (!is_checked && declared->restore.scene_edit == SCENE_EDIT_UPDATE)
        return saved_scene_update_unchecked(&saved->scene, parameters);
    enum save_result result = edits[declared->restore.scene_edit](&saved->scene, parameters);
    if (declared->restore.scene_edit == SCENE_EDIT_REMOVE)
        forget_removed_nodes(saved);
    return result;
}

static void tell_mistake(const char *method, const msgpack_object *parameters,
                         enum save_result mistake, struct event_queue *events)
{
    static const struct {
        const char *code;
        const char *message;
    } errors[] = {
        [SAVE_BAD_ID] = {"invalid", "a node's id must be positive"},
        [SAVE_ID_TAKEN] = {"exists", "there is already such a node"},
        [SAVE_NO_NODE] = {"not_found", "there is no such node"},
        [SAVE_NO_PARENT] = {"not_found", "there is no such parent"},
        [SAVE_NO_MESH] = {"not_found", "there is no such mesh"},
        [SAVE_OWN_ANCESTOR] = {"invalid", "a node cannot be its own ancestor"},
        [SAVE_BAD_POSE] = {"invalid", "a pose is malformed, or too far away"},
        [SAVE_BAD_MOVE] = {"invalid", "\"ids\" and \"poses\" must be lists of one length"},
        [SAVE_BAD_MESH] = {"invalid", "a mesh needs an id, and lists of vertices and triangles"},
    };
    char message[128];
    int64_t id;
    if (object_to_integer(object_get(parameters, "id"), &id))
        snprintf(message, sizeof message, "node %" PRId64 ": %s", id, errors[mistake].message);
    else
        snprintf(message, sizeof message, "%s", errors[mistake].message);
    interact_data *event = event_data_create("call.failed");
    interact_data_add_text(event, "method", method);
    interact_data_add_text(event, "code", errors[mistake].code);
    interact_data_add_text(event, "message", message);
    events_push(events, event);
}

static bool save_message(struct saved_session *saved, const struct pending_call *call,
                         const char *bytes, struct event_queue *mistakes)
{
    if (!saved->zone)
        saved->zone = msgpack_zone_new(ZONE_CHUNK);
    if (!saved->zone)
        return false;
    struct message message;
    enum save_result result = SAVE_NO_MEMORY;
    const char *problem = message_read(bytes, call->size, saved->zone, &message);
    if (!problem)
        result = save_parameters(saved, call->declared, &message.parameters);
    if (mistakes && result != SAVE_DONE && result != SAVE_NO_MEMORY)
        tell_mistake(call->declared->name, &message.parameters, result, mistakes);
    msgpack_zone_clear(saved->zone);
    return result != SAVE_NO_MEMORY;
}

/*
 * Returns false without memory. The call then stays pending, to be tried again or sent as it is. A
 * call with a mistake is dropped, and becomes an event in `mistakes` unless that is NULL.
 */
static bool save_first_pending(struct saved_session *saved, struct event_queue *mistakes)
{
    struct pending_call call;
    const char *message = pending_calls_first(&saved->pending, &call);
    if (!call.failed && !save_message(saved, &call, message, mistakes))
        return false;
    pending_calls_drop_first(&saved->pending);
    return true;
}

void saved_session_hear_response(struct saved_session *saved, const struct message *response,
                                 struct event_queue *events)
{
    struct pending_call call;
    if (!pending_calls_answer(&saved->pending, response, &call))
        return;
    if (call.failed && call.silent)
        events_push_failure(events, call.declared->name, &response->error);
    while (saved->pending.answered > 0) {
        if (!save_first_pending(saved, NULL))
            return;
    }
}

void saved_session_limit_pending(struct saved_session *saved, struct event_queue *events)
{
    while (buffer_size(&saved->pending.queue) > MAX_PENDING) {
        if (!save_first_pending(saved, events))
            return;
    }
}

/* The keys are those that the call takes from the event, and end with NULL. */
static void save_event_as(struct saved_session *saved, const interact_data *event,
                          const char *method, const char *const *keys)
{
    interact_data *parameters = interact_data_create();
    for (size_t i = 0; keys[i]; i++)
        data_add_copy(parameters, interact_data_get(event, keys[i]));
    const struct method_declaration *declared = method_declaration_find_restored(method);
    saved_session_add(saved, saved_call_create(declared, data_unless_faulty(parameters)), true);
}

void saved_session_hear_event(struct saved_session *saved, const interact_data *event)
{
    static const char *const grasp_keys[] = {"player", "hand", "name", NULL};
    static const char *const assignment_keys[] = {"device", "players",  "assigned", "idle",
                                                  "class",  "fallback", NULL};
    if (event_data_is(event, "grasp.changed"))
        save_event_as(saved, event, "grasp.select", grasp_keys);
    else if (event_data_is(event, "assignment"))
        save_event_as(saved, event, "assignment.restore", assignment_keys);
    else if (event_data_is(event, "control.kept"))
        saved_controls_set(&saved->controls, data_text_of(event, "action"),
                           interact_data_number(interact_data_get(event, "value")));
}

static msgpack_object number_object(double number)
{
    return (msgpack_object){.type = MSGPACK_OBJECT_FLOAT64, .via.f64 = number};
}

static msgpack_object_kv map_member(const char *key, msgpack_object value)
{
    msgpack_object text = {.type = MSGPACK_OBJECT_STR, .via.str = string_from(key)};
    return (msgpack_object_kv){.key = text, .val = value};
}

/* Acts as if the game had called origin.set with one key. */
static void set_origin(struct saved_session *saved, int player, const char *key,
                       msgpack_object value)
{
    msgpack_object_kv members[] = {
        map_member("player", number_object(player)),
        map_member(key, value),
    };
    msgpack_object parameters = {.type = MSGPACK_OBJECT_MAP, .via.map = {2, members}};
    save_call(saved, method_declaration_find_restored("origin.set"), &parameters);
}

void saved_session_note_origin(struct saved_session *saved, int player, interact_pose pose,
                               float floor_offset)
{
    if (pose.tracked) {
        msgpack_object numbers[] = {
            number_object(pose.position.x),  number_object(pose.position.y),
            number_object(pose.position.z),  number_object(pose.rotation[0]),
            number_object(pose.rotation[1]), number_object(pose.rotation[2]),
            number_object(pose.rotation[3]),
        };
        msgpack_object list = {.type = MSGPACK_OBJECT_ARRAY, .via.array = {7, numbers}};
        set_origin(saved, player, "floor", list);
    }
    if (pose.tracked || floor_offset != 0)
        set_origin(saved, player, "floor_offset", number_object(floor_offset));
}

bool saved_session_has_manual_clock(const struct saved_session *saved)
{
    const struct saved_call *open = saved_call_next_in_phase(saved->calls.first, PHASE_OPEN);
    return open && strcmp(data_text_of(open->parameters, "clock"), "manual") == 0;
}

/* The session starts without the focus, so that nothing is pressed before its sets are back. */
static void write_open(struct writer *writer, const interact_data *parameters)
{
    writer_begin_request(writer, RESTORING_ID, "session.open");
    writer_begin_map(writer, NULL);
    for (size_t i = 0; i < interact_data_count(parameters); i++) {
        const interact_data *member = interact_data_at(parameters, i);
        if (strcmp(interact_data_key(member), "focused") != 0)
            data_write_member(writer, member);
    }
    writer_bool(writer, "focused", false);
    writer_end(writer);
}

static void write_focus(struct writer *writer, uint32_t id, bool focused)
{
    writer_begin_request(writer, id, "session.focus");
    writer_begin_map(writer, NULL);
    writer_bool(writer, "focused", focused);
    writer_end(writer);
}

unsigned saved_session_write(struct saved_session *saved, double now, struct writer *writer)
{
    const struct saved_call *open = saved_call_next_in_phase(saved->calls.first, PHASE_OPEN);
    unsigned requests = 1;
    saved_calls_write(&saved->calls, PHASE_ASSIGNMENT, writer);
    if (open) {
        write_open(writer, open->parameters);
        requests++;
    }
    saved_calls_write(&saved->calls, PHASE_RELOAD, writer);
    saved_calls_write(&saved->calls, PHASE_SESSION, writer);
    saved_controls_write(&saved->controls, writer);
    saved_scene_write(&saved->scene, writer);
    saved_calls_write(&saved->calls, PHASE_AVATAR, writer);
    pending_calls_write(&saved->pending, writer);

    /* Reports would do nothing before the session has the focus. */
    if (open)
        write_focus(writer, IGNORED_ID, !saved->unfocused);
    reports_write_held(&saved->reports, &saved->calls, now, writer);

    /* The response to this request shows that the daemon has handled all of the above. */
    if (open) {
        write_focus(writer, RESTORING_ID, !saved->unfocused);
    } else {
        writer_begin_request(writer, RESTORING_ID, "status");
        data_write(writer, NULL);
    }
    reports_write_unanswered(&saved->reports, writer);
    return requests;
}

void saved_session_finish(struct saved_session *saved)
{
    saved_calls_finish(&saved->calls);
    saved_scene_finish(&saved->scene);
    saved_controls_finish(&saved->controls);
    buffer_finish(&saved->pending.queue);
    reports_finish(&saved->reports);
    msgpack_zone_free(saved->zone);
}
