/* Calls to the daemon, with and without waiting. */
#include "client.h"
#include "errors.h"

enum {
    MAX_UNSENT = 16 << 20, /* bytes of earlier calls, past which the daemon is taken to be stuck */
};

static const char LOST[] = "the connection to interactd is lost";

static bool error_from(interact_error **out_error, const msgpack_object *map, msgpack_zone *zone)
{
    const char *code = object_to_text(object_get(map, "code"), zone);
    const char *message = object_to_text(object_get(map, "message"), zone);
    return error_set(out_error, code ? code : "protocol", "%s",
                     message ? message : "the daemon gave no reason");
}

static bool error_disconnected(interact_error **out_error)
{
    return error_set(out_error, "disconnected", "%s", LOST);
}

static void write_data(struct writer *writer, const void *parameters)
{
    for (size_t i = 0; i < interact_data_count(parameters); i++)
        data_write_member(writer, interact_data_at(parameters, i));
}

static bool is_in_ledger(const interact_client *client, const char *method)
{
    return ledger_follows(method) && recovery_is_possible(client);
}

/* An id of 0 makes it a notification. */
static void write_call(struct writer *output, uint32_t id, const struct outgoing *call)
{
    if (id)
        writer_begin_request(output, id, call->method);
    else
        writer_begin_notification(output, call->method);
    writer_begin_map(output, NULL);
    call->write(output, call->source);
    writer_end(output);
}

/* Copies a message that the next daemon may need. Returns false without memory. */
static bool keep_copy(interact_client *client, const char *method, uint32_t id, bool silent,
                      const char *message, size_t size)
{
    if (id == REPORT_ID)
        return reports_add(&client->recovery.reports, message, size);
    if (is_in_ledger(client, method))
        return ledger_add(&client->recovery.ledger, method, id, silent, message, size);
    return true;
}

/* Puts the whole call in the output and keeps its copy, or does neither. */
static bool queue_call(interact_client *client, uint32_t id, bool silent,
                       const struct outgoing *call, interact_error **out_error)
{
    struct buffer *output = &client->link.output.buffer;
    size_t unsent = buffer_size(output);
    write_call(&client->link.output, id, call);

    size_t size = buffer_size(output) - unsent;
    bool too_large = !output->failed && size > PROTOCOL_MAX_MESSAGE;
    if (!output->failed && !too_large &&
        keep_copy(client, call->method, id, silent, buffer_bytes(output) + unsent, size))
        return true;
    output->end -= size;
    output->failed = false;
    return too_large ? error_set(out_error, "limit", "%s", frame_problem(FRAME_TOO_LARGE))
                     : error_no_memory(out_error);
}

static bool send_call(interact_client *client, uint32_t id, bool silent,
                      const struct outgoing *call, interact_error **out_error)
{
    const struct buffer *output = &client->link.output.buffer;
    if (client->link.socket < 0)
        return error_disconnected(out_error);
    if (output->failed)
        return error_no_memory(out_error);
    if (buffer_size(output) > MAX_UNSENT + client->recovery.replay_size)
        return error_set(out_error, "limit", "interactd does not read; 16 MiB wait to be sent");
    if (!queue_call(client, id, silent, call, out_error))
        return false;
    link_send(&client->link);
    if (id)
        liveness_wake(client);
    return true;
}

static bool take_response(const struct message *response, msgpack_zone *zone,
                          interact_data **out_result, interact_error **out_error)
{
    if (response->error.type != MSGPACK_OBJECT_NIL)
        return error_from(out_error, &response->error, zone);
    if (!out_result)
        return true;
    *out_result = data_read(&response->result);
    return *out_result || error_no_memory(out_error);
}

static bool is_drop_notice(const struct message *message)
{
    const msgpack_object *event = object_get(&message->parameters, "event");
    return event && event->type == MSGPACK_OBJECT_STR &&
           string_is(event->via.str, "connection.dropped");
}

/* Waits for more to arrive. Returns false at the deadline. */
static bool wait_for_daemon(interact_client *client, double deadline)
{
    struct link *link = &client->link;
    if (!(link_now() < deadline))
        return false;
    double next_check = client->liveness.next_check;
    link_wait(link, next_check != 0 && next_check < deadline ? next_check : deadline);
    link_send(link);
    link_receive(link);
    return true;
}

/* Notifications stay in the input, so that values hold still until the next poll. */
static bool await_response(interact_client *client, uint32_t id, interact_data **out_result,
                           interact_error **out_error)
{
    struct link *link = &client->link;
    double deadline = link_now() + client->timeout;
    for (;;) {
        for (struct message message; link_read(link, &message);) {
            if (liveness_hear(&client->liveness, &message)) {
                link_drop(link);
                continue;
            }
            if (message.kind == MESSAGE_RESPONSE)
                recovery_hear_response(&client->recovery, &message, &client->next_events);
            if (message.kind == MESSAGE_RESPONSE && message.id == id) {
                bool succeeded = take_response(&message, &link->zone, out_result, out_error);
                link_drop(link);
                return succeeded;
            }
            link_keep(link);
            if (is_drop_notice(&message))
                return error_from(out_error, &message.parameters, &link->zone);
        }
        liveness_check(client, true);
        if (link->socket < 0)
            return error_disconnected(out_error);
        if (!wait_for_daemon(client, deadline))
            return error_set(out_error, "timeout", "interactd has not answered for %g s",
                             client->timeout);
    }
}

static bool prepare(const char *method, const interact_data *parameters, struct entry **out_entry,
                    interact_error **out_error)
{
    *out_entry = NULL;
    return data_check(parameters, out_error) &&
           (entry_create(method, parameters, out_entry) || error_no_memory(out_error));
}

/* Takes any call of the game's, other than a report that is kept. */
static void follow_devices(interact_client *client, const char *method,
                           const interact_data *parameters)
{
    if (strcmp(method, "device.set") == 0)
        reports_forget_buttons(&client->recovery.reports, parameters);
    if (strcmp(method, "device.remove") != 0)
        return;
    const char *device = interact_data_text(interact_data_get(parameters, "device"));
    input_set_remove(&client->recovery.reports.held, device, NULL);
    input_set_remove(&client->liveness.motors, device, NULL);
}

static uint32_t next_id(interact_client *client)
{
    client->last_id = client->last_id % (REPORT_ID - 1) + 1;
    return client->last_id;
}

bool call_and_wait(interact_client *client, const struct outgoing *call, interact_data **out_result,
                   interact_error **out_error)
{
    if (out_result)
        *out_result = NULL;
    if (out_error)
        *out_error = NULL;
    uint32_t id = next_id(client);
    bool succeeded = send_call(client, id, false, call, out_error) &&
                     await_response(client, id, out_result, out_error);
    if (buffer_size(&client->link.input) > 0)
        link_set_flag(&client->link, true);
    return succeeded;
}

bool interact_call(interact_client *client, const char *method, const interact_data *parameters,
                   interact_data **out_result, interact_error **out_error)
{
    if (out_result)
        *out_result = NULL;
    struct outgoing call = {method, write_data, parameters};
    struct entry *entry;
    bool succeeded = prepare(method, parameters, &entry, out_error) &&
                     call_and_wait(client, &call, out_result, out_error);
    if (succeeded)
        journal_add(&client->recovery.journal, entry, true);
    else
        entry_destroy(entry);
    follow_devices(client, method, parameters);
    return succeeded;
}

/* The output is only where the message is put together. */
static bool keep_for_next_daemon(interact_client *client, uint32_t id, const struct outgoing *call)
{
    struct buffer *output = &client->link.output.buffer;
    output->failed = false;
    bool kept = queue_call(client, id, true, call, NULL);
    buffer_consume(output, buffer_size(output));
    if (client->recovery.state == RECOVERY_LOST)
        ledger_compact(&client->recovery.ledger);
    return kept;
}

bool call_silently(interact_client *client, const struct outgoing *call)
{
    if (!is_in_ledger(client, call->method))
        return send_call(client, 0, true, call, NULL) && client->link.socket >= 0;
    return client->link.socket < 0 ? keep_for_next_daemon(client, next_id(client), call)
                                   : send_call(client, next_id(client), true, call, NULL);
}

static bool send_report(interact_client *client, const interact_data *parameters)
{
    struct outgoing call = {"device.set", write_data, parameters};
    if (!data_check(parameters, NULL))
        return false;
    bool taken = false;
    if (client->link.socket >= 0)
        taken = send_call(client, REPORT_ID, true, &call, NULL);
    else if (recovery_is_possible(client))
        taken = keep_for_next_daemon(client, REPORT_ID, &call);
    if (!taken) {
        reports_forget_buttons(&client->recovery.reports, parameters);
        return false;
    }
    reports_note_buttons(&client->recovery.reports, parameters);
    return client->link.socket >= 0 || recovery_is_possible(client);
}

/* What can be restored is as good as sent while there is no daemon: the next one gets it. */
bool interact_notify(interact_client *client, const char *method, const interact_data *parameters)
{
    if (client_is_game(client) && strcmp(method, "device.set") == 0)
        return send_report(client, parameters);
    struct entry *entry;
    if (!prepare(method, parameters, &entry, NULL))
        return false;
    follow_devices(client, method, parameters);
    bool sent = call_silently(client, &(struct outgoing){method, write_data, parameters});
    if (entry && client->link.socket < 0)
        sent = recovery_is_possible(client);
    if (sent)
        journal_add(&client->recovery.journal, entry, false);
    else
        entry_destroy(entry);
    return sent;
}

uint32_t interact_send(interact_client *client, const char *method, const interact_data *parameters)
{
    uint32_t id = next_id(client) | SENT_ID_BIT;
    struct entry *entry;
    if (!prepare(method, parameters, &entry, NULL) ||
        !buffer_reserve(&client->unanswered, sizeof id) ||
        !send_call(client, id, false, &(struct outgoing){method, write_data, parameters}, NULL) ||
        client->link.socket < 0) {
        entry_destroy(entry);
        return 0;
    }
    journal_add(&client->recovery.journal, entry, false);
    follow_devices(client, method, parameters);
    buffer_append(&client->unanswered, &id, sizeof id);
    return id;
}

static uint32_t unanswered_at(const interact_client *client, size_t offset)
{
    uint32_t id;
    memcpy(&id, buffer_bytes(&client->unanswered) + offset, sizeof id);
    return id;
}

static interact_data *begin_reply(uint32_t id)
{
    interact_data *reply = event_data_create("reply");
    interact_data_add_integer(reply, "id", id);
    return reply;
}

void calls_answer(interact_client *client, const struct message *response)
{
    struct buffer *ids = &client->unanswered;
    size_t offset = 0;
    while (offset < buffer_size(ids) && unanswered_at(client, offset) != response->id)
        offset += sizeof response->id;
    if (offset == buffer_size(ids))
        return;
    memmove(buffer_bytes(ids) + sizeof response->id, buffer_bytes(ids), offset);
    buffer_consume(ids, sizeof response->id);

    bool failed = response->error.type != MSGPACK_OBJECT_NIL;
    interact_data *reply = begin_reply(response->id);
    data_add_object(reply, failed ? "error" : "result",
                    failed ? &response->error : &response->result);
    events_push(&client->events, reply);
}

void calls_abandon(interact_client *client)
{
    for (size_t offset = 0; offset < buffer_size(&client->unanswered); offset += sizeof(uint32_t)) {
        interact_data *reply = begin_reply(unanswered_at(client, offset));
        interact_data *error = interact_data_add_map(reply, "error");
        interact_data_add_text(error, "code", "disconnected");
        interact_data_add_text(error, "message", LOST);
        events_push(&client->events, reply);
    }
    buffer_finish(&client->unanswered);
}

bool notify_and_destroy(interact_client *client, const char *method, interact_data *parameters)
{
    bool sent = parameters && interact_notify(client, method, parameters);
    interact_data_destroy(parameters);
    return sent;
}

bool interact_set_focus(interact_client *client, bool focused)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_bool(parameters, "focused", focused);
    return notify_and_destroy(client, "session.focus", parameters);
}

bool interact_switch_set(interact_client *client, int player, const char *set, bool on)
{
    interact_data *parameters = interact_data_create();
    if (player)
        interact_data_add_integer(parameters, "player", player);
    interact_data_add_bool(interact_data_add_map(parameters, "sets"), set, on);
    return notify_and_destroy(client, "session.sets", parameters);
}
