#include "call.h"

#include <assert.h>

#include "call_ids.h"
#include "client.h"
#include "errors.h"

enum {
    MAX_UNSENT = 16 << 20, /* bytes of earlier calls, past which the daemon is taken to be stuck */
    NO_ID = 0,             /* makes a call a notification */
};

/* In seconds. A report that is older than this is part of a backlog, as after a long frame. */
static const double BACKLOG_AGE = 0.02;

static uint32_t next_id(interact_client *client)
{
    client->last_id = client->last_id % LAST_CALL_ID + 1;
    return client->last_id;
}

static void write_data(struct writer *writer, const void *parameters)
{
    data_write_members(writer, parameters);
}

static void write_call(struct writer *output, uint32_t id, const struct outgoing *call)
{
    if (id == NO_ID)
        writer_begin_notification(output, call->method);
    else
        writer_begin_request(output, id, call->method);
    writer_begin_map(output, NULL);
    call->write(output, call->source);
    writer_end(output);
}

/*
 * Returns the method's declaration if its calls must be kept until they are answered, or else NULL.
 */
static const struct method_declaration *find_if_pending(const interact_client *client,
                                                        const char *method)
{
    const struct method_declaration *declared = method_declaration_find_restored(method);
    if (!declared || declared->restore.when != WHEN_ANSWERED || !reconnect_is_possible(client))
        return NULL;
    return declared;
}

/* Copies a message if the next daemon may need it. Returns false without memory. */
static bool keep_message(interact_client *client, const char *method, uint32_t id, bool silent,
                         const char *message, size_t size)
{
    if (id == REPORT_ID)
        return reports_add(&client->saved.reports, message, size, transport_now());
    const struct method_declaration *declared = find_if_pending(client, method);
    if (!declared)
        return true;
    struct pending_call call = {.declared = declared, .size = size, .id = id, .silent = silent};
    return pending_calls_add(&client->saved.pending, &call, message);
}

/* Puts the whole call in the output and keeps its copy, or does neither and returns false. */
static bool queue_call(interact_client *client, uint32_t id, bool silent,
                       const struct outgoing *call, interact_error **out_error)
{
    struct buffer *output = &client->link.output.buffer;
    size_t start = buffer_size(output);
    write_call(&client->link.output, id, call);
    size_t size = buffer_size(output) - start;

    bool too_large = !output->failed && size > PROTOCOL_MAX_MESSAGE;
    bool is_written = !output->failed && !too_large;
    if (is_written &&
        keep_message(client, call->method, id, silent, buffer_bytes(output) + start, size))
        return true;

    output->end -= size;
    output->failed = false;
    if (too_large)
        return error_set(out_error, "limit", "%s", frame_problem(FRAME_TOO_LARGE));
    return error_no_memory(out_error);
}

static bool can_send(const interact_client *client, interact_error **out_error)
{
    const struct buffer *output = &client->link.output.buffer;
    if (!link_is_open(&client->link))
        return dialer_explain_loss(&client->dialer, out_error);
    if (output->failed)
        return error_no_memory(out_error);
    if (buffer_size(output) > MAX_UNSENT + client->reconnect.restore_size)
        return error_set(out_error, "limit", "interactd does not read; 16 MiB wait to be sent");
    return true;
}

/* A silent call is one whose response the game does not get. Sending can lose the connection. */
static bool send_call(interact_client *client, uint32_t id, bool silent,
                      const struct outgoing *call, interact_error **out_error)
{
    if (!can_send(client, out_error) || !queue_call(client, id, silent, call, out_error))
        return false;
    link_send(&client->link);
    if (id != NO_ID)
        liveness_wake(client);
    return true;
}

/* Keeps a call without sending it. The output only serves to put the message together. */
static bool keep_for_next_daemon(interact_client *client, uint32_t id, const struct outgoing *call)
{
    assert(!link_is_open(&client->link));
    struct buffer *output = &client->link.output.buffer;
    output->failed = false;
    bool kept = queue_call(client, id, true, call, NULL);
    buffer_consume(output, buffer_size(output));
    if (client->reconnect.state == CONNECTION_LOST)
        saved_session_limit_pending(&client->saved, &client->next_events);
    return kept;
}

/* Makes an error from a map with "code" and "message". Returns false. */
static bool error_from(interact_error **out_error, const msgpack_object *map, msgpack_zone *zone)
{
    const char *code = object_to_text(object_get(map, "code"), zone);
    const char *message = object_to_text(object_get(map, "message"), zone);
    if (!code)
        code = "protocol";
    if (!message)
        message = "the daemon gave no reason";
    return error_set(out_error, code, "%s", message);
}

static bool read_result(const struct message *response, msgpack_zone *zone,
                        interact_data **out_result, interact_error **out_error)
{
    if (message_is_error(response))
        return error_from(out_error, &response->error, zone);
    if (!out_result)
        return true;
    *out_result = data_read(&response->result);
    if (!*out_result)
        return error_no_memory(out_error);
    return true;
}

/*
 * Reads on to the call's response, or to the daemon's notice that it drops the connection. Returns
 * false if neither has come. Other messages stay in the input, so that values hold still until the
 * next poll.
 */
static bool find_outcome(interact_client *client, uint32_t id, struct message *out_message)
{
    struct link *link = &client->link;
    while (link_read(link, out_message)) {
        if (liveness_hear(&client->liveness, out_message) ||
            clock_hear(&client->clock, out_message)) {
            link_drop(link);
            continue;
        }
        if (out_message->kind == MESSAGE_RESPONSE) {
            reconnect_hear_response(client, out_message, &client->next_events);
            if (out_message->id == id)
                return true;
        }
        if (object_is_text(object_get(&out_message->parameters, "event"), "connection.dropped"))
            return true;
        link_keep(link);
    }
    return false;
}

/* Waits for more to arrive, or until the daemon is to be checked. Returns false at the deadline. */
static bool wait_for_daemon(interact_client *client, double deadline)
{
    struct link *link = &client->link;
    if (!(transport_now() < deadline)) /* a timeout that is NaN has passed too */
        return false;
    double next_check = client->liveness.next_check;
    if (next_check != 0 && next_check < deadline)
        deadline = next_check;
    transport_wait(&link->transport, deadline);
    link_send(link);
    link_receive(link);
    return true;
}

static bool await_response(interact_client *client, uint32_t id, interact_data **out_result,
                           interact_error **out_error)
{
    struct link *link = &client->link;
    double deadline = transport_now() + client->timeout;
    struct message outcome;
    while (!find_outcome(client, id, &outcome)) {
        liveness_check(client, true);
        if (!link_is_open(link))
            return dialer_explain_loss(&client->dialer, out_error);
        if (!wait_for_daemon(client, deadline))
            return error_timeout(out_error, client->timeout);
    }
    if (outcome.kind != MESSAGE_RESPONSE) {
        link_keep(link); /* the next poll gives the notice as an event */
        return error_from(out_error, &outcome.parameters, &link->zone);
    }
    bool succeeded = read_result(&outcome, &link->zone, out_result, out_error);
    link_drop(link);
    return succeeded;
}

bool call_and_wait(interact_client *client, const struct outgoing *call, interact_data **out_result,
                   interact_error **out_error)
{
    if (out_result)
        *out_result = NULL;
    if (out_error)
        *out_error = NULL;
    uint32_t id = next_id(client);
    bool succeeded = send_call(client, id, false, call, out_error);
    if (succeeded)
        succeeded = await_response(client, id, out_result, out_error);
    if (buffer_size(&client->link.input) > 0)
        transport_set_ready(&client->link.transport, true);
    return succeeded;
}

bool call_silently(interact_client *client, const struct outgoing *call)
{
    if (!find_if_pending(client, call->method)) {
        if (!send_call(client, NO_ID, true, call, NULL))
            return false;
        return link_is_open(&client->link);
    }
    uint32_t id = next_id(client);
    if (!link_is_open(&client->link))
        return keep_for_next_daemon(client, id, call);
    return send_call(client, id, true, call, NULL);
}

/* Checks the parameters, and gives the copy that is to be saved, which is NULL for most methods. */
static bool check_and_copy(const char *method, const interact_data *parameters,
                           struct saved_call **out_copy, interact_error **out_error)
{
    *out_copy = NULL;
    if (!data_check(parameters, out_error))
        return false;
    if (!saved_session_copy_call(method, parameters, out_copy))
        return error_no_memory(out_error);
    return true;
}

/*
 * Forgets the held buttons and running motors that a call makes out of date. It takes every call of
 * the game's that send_report() does not.
 */
static void follow_devices(interact_client *client, const char *method,
                           const interact_data *parameters)
{
    if (strcmp(method, "device.set") == 0) {
        reports_forget_buttons(&client->saved.reports, parameters);
    } else if (strcmp(method, "device.remove") == 0) {
        const char *device = data_text_of(parameters, "device");
        input_set_remove(&client->saved.reports.held, device, NULL);
        input_set_remove(&client->liveness.motors, device, NULL);
    }
}

bool interact_call(interact_client *client, const char *method, const interact_data *parameters,
                   interact_data **out_result, interact_error **out_error)
{
    if (out_result)
        *out_result = NULL;
    struct outgoing call = {method, write_data, parameters};
    struct saved_call *copy;
    bool succeeded = check_and_copy(method, parameters, &copy, out_error);
    if (succeeded)
        succeeded = call_and_wait(client, &call, out_result, out_error);
    if (succeeded)
        saved_session_add(&client->saved, copy, true);
    else
        saved_call_destroy(copy);
    follow_devices(client, method, parameters);
    return succeeded;
}

static bool is_report(const interact_client *client, const char *method)
{
    const struct method_declaration *declared = method_declaration_find_restored(method);
    return declared && declared->restore.how == HOW_RESEND && client_is_game(client);
}

/*
 * A backlog goes out as a whole, with the next call or poll. If the daemon got an old press by
 * itself, it would take that for a hold before the release came.
 */
static bool queue_backlog(interact_client *client, const struct outgoing *call)
{
    if (!can_send(client, NULL) || !queue_call(client, REPORT_ID, true, call, NULL))
        return false;
    transport_set_ready(&client->link.transport, true);
    liveness_wake(client);
    return true;
}

/* Returns false if the report could be neither sent nor kept. */
static bool submit_report(interact_client *client, const struct outgoing *call, double age)
{
    if (!link_is_open(&client->link))
        return reconnect_is_possible(client) && keep_for_next_daemon(client, REPORT_ID, call);
    if (age > BACKLOG_AGE)
        return queue_backlog(client, call);
    return send_call(client, REPORT_ID, true, call, NULL);
}

struct stamped_data {
    const interact_data *parameters;
    double time; /* 0 adds none */
};

static void write_stamped_data(struct writer *writer, const void *source)
{
    const struct stamped_data *stamped = source;
    data_write_members(writer, stamped->parameters);
    if (stamped->time != 0)
        writer_number(writer, "time", stamped->time);
}

static bool send_report(interact_client *client, const char *method,
                        const interact_data *parameters)
{
    if (!data_check(parameters, NULL))
        return false;
    struct stamped_data stamped = {.parameters = parameters};
    const interact_data *time = interact_data_get(parameters, "time");
    double age = 0;
    if (time)
        age = transport_now() - interact_data_number(time);
    else if (client->clock.is_real)
        stamped.time = transport_now();
    if (!submit_report(client, &(struct outgoing){method, write_stamped_data, &stamped}, age)) {
        reports_forget_buttons(&client->saved.reports, parameters);
        return false;
    }
    reports_note_buttons(&client->saved.reports, parameters);
    return link_is_open(&client->link) || reconnect_is_possible(client);
}

struct stamped_report {
    const struct report *report;
    double time; /* 0 adds none */
};

static void write_stamped_report(struct writer *writer, const void *source)
{
    const struct stamped_report *stamped = source;
    const struct report *report = stamped->report;
    writer_text(writer, "device", report->device);
    writer_begin_map(writer, "values");
    for (size_t i = 0; i < report->count; i++) {
        const struct report_value *reported = &report->values[i];
        union value value = {{reported->numbers[0], reported->numbers[1], reported->numbers[2]}};
        writer_value(writer, reported->input, reported->type, &value);
    }
    writer_end(writer);
    if (stamped->time != 0)
        writer_number(writer, "time", stamped->time);
}

/* Gives the report straight to a core in this process, if that keeps everything in order. */
static bool hand_over(interact_client *client, const struct stamped_report *stamped)
{
    struct link *link = &client->link;
    struct reports *reports = &client->saved.reports;
    if (buffer_size(&link->output.buffer) > 0 || reports_are_unanswered(reports))
        return false;
    if (!transport_hand_over(&link->transport, stamped->report, stamped->time))
        return false;
    reports_add_handled(reports);
    return true;
}

void call_report(interact_client *client, const struct report *report)
{
    struct stamped_report stamped = {.report = report};
    double age = 0;
    if (client->clock.is_real) {
        double now = transport_now();
        stamped.time = now;
        if (report->time > 0 && report->time < now)
            stamped.time = report->time;
        age = now - stamped.time;
    }
    struct outgoing call = {"device.set", write_stamped_report, &stamped};
    bool is_taken = age <= BACKLOG_AGE && hand_over(client, &stamped);
    if (!is_taken)
        is_taken = submit_report(client, &call, age);
    reports_note_values(&client->saved.reports, report, is_taken);
}

bool interact_notify(interact_client *client, const char *method, const interact_data *parameters)
{
    if (is_report(client, method))
        return send_report(client, method, parameters);
    struct saved_call *copy;
    if (!check_and_copy(method, parameters, &copy, NULL))
        return false;
    follow_devices(client, method, parameters);
    struct outgoing call = {method, write_data, parameters};
    bool sent = call_silently(client, &call);

    /* While there is no daemon, a call that is saved is as good as sent: the next one gets it. */
    if (copy && !link_is_open(&client->link))
        sent = reconnect_is_possible(client);
    if (!sent) {
        saved_call_destroy(copy);
        return false;
    }
    saved_session_add(&client->saved, copy, false);
    return true;
}

static bool send_for_reply(interact_client *client, uint32_t id, const struct outgoing *call)
{
    if (!replies_reserve(&client->replies))
        return false;
    if (!send_call(client, id, false, call, NULL) || !link_is_open(&client->link))
        return false;
    replies_expect(&client->replies, id);
    return true;
}

uint32_t interact_send(interact_client *client, const char *method, const interact_data *parameters)
{
    uint32_t id = next_id(client) | SENT_ID_BIT;
    struct saved_call *copy;
    if (!check_and_copy(method, parameters, &copy, NULL))
        return 0;
    struct outgoing call = {method, write_data, parameters};
    if (!send_for_reply(client, id, &call)) {
        saved_call_destroy(copy);
        return 0;
    }
    saved_session_add(&client->saved, copy, false);
    follow_devices(client, method, parameters);
    return id;
}

bool notify_and_destroy(interact_client *client, const char *method, interact_data *parameters)
{
    if (!parameters)
        return false;
    bool sent = interact_notify(client, method, parameters);
    interact_data_destroy(parameters);
    return sent;
}
