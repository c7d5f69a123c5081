#include "alloc.h"
#include "call.h"
#include "log.h"
#include "report_feed.h"
#include "sandbox_policy.h"
#include "save.h"

struct connection *connection_create(struct service *service, void (*wake)(void *data), void *data)
{
    struct connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->service = service;
    connection->outbox.wake = wake;
    connection->outbox.wake_data = data;
    inbox_init(&connection->inbox, service->session_host.jobs);
    return connection;
}

void connection_speak_for(struct connection *connection, const struct device_source *source)
{
    connection->source = source;
}

void connection_set_process(struct connection *connection, struct client_process process)
{
    connection->process = process;
}

void connection_hold_desktops(struct connection *connection, bool holds)
{
    if (connection->holds_desktops != holds)
        service_hold_desktops(connection->service, holds);
    connection->holds_desktops = holds;
}

void connection_confine(struct connection *connection, const char *sandbox)
{
    connection->sandbox = alloc_text(sandbox);
    connection->process.is_sandboxed = true;
}

const char *connection_sandbox(const struct connection *connection)
{
    return connection->sandbox;
}

void connection_follow_service(struct connection *connection, bool follows)
{
    struct service *service = connection->service;
    if (connection->follows_service == follows)
        return;
    connection->follows_service = follows;
    service->follower_count = follows ? service->follower_count + 1 : service->follower_count - 1;
    service->user_files.followed = false;
}

void connection_tell_change(struct connection *connection, nanoseconds now)
{
    if (connection->follows_service) {
        connection_begin_event(connection, "service.changed", now);
        outbox_end_event(&connection->outbox);
    }
}

static void release(struct connection *connection, nanoseconds now)
{
    outbox_release_trees(&connection->outbox);
    if (connection->opening)
        session_destroy(connection->opening);
    service_remove_client(connection->service, connection, now);
    report_feed_destroy(connection->feed);
    connection_follow_service(connection, false);
    connection_hold_desktops(connection, false);
    save_release(connection->save);
    errand_release(connection->errand);
    connection->save = NULL;
    connection->errand = NULL;
    connection->resume = NULL;
    connection->opening = NULL;
    connection->session = NULL;
    connection->feed = NULL;
    connection->ended = true;
}

void connection_destroy(struct connection *connection, nanoseconds now)
{
    release(connection, now);
    outbox_finish(&connection->outbox);
    absent_list_finish(&connection->restored);
    inbox_finish(&connection->inbox);
    buffer_finish(&connection->result.buffer);
    free(connection->sandbox);
    free(connection);
}

static void on_changes(void *data, nanoseconds time, int player, const struct path_tree *tree)
{
    struct connection *connection = data;
    outbox_changes(&connection->outbox, time, player, tree);
}

static void on_event(void *data, nanoseconds time, const char *name,
                     const struct event_field *fields)
{
    struct connection *connection = data;
    struct writer *writer = outbox_begin_event(&connection->outbox, time, name);
    for (; fields->key; fields++) {
        if (strcmp(name, "settings.error") == 0 && fields->type == VALUE_TEXT)
            write_text_hiding(writer, fields->key, fields->value.text,
                              sandbox_hidden_folder(connection));
        else
            writer_value(writer, fields->key, fields->type, &fields->value);
    }
    outbox_end_event(&connection->outbox);
}

static void on_device(void *data, nanoseconds time, const struct device *device,
                      enum device_news news)
{
    struct connection *connection = data;
    if (connection->feed)
        report_feed_tell(connection->feed, time, device, news);
}

struct observer connection_observer(struct connection *connection)
{
    return (struct observer){on_changes,     on_event,       on_device,
                             tell_placement, answer_capture, connection};
}

static void write_failure(const struct connection *connection, struct writer *writer,
                          const struct failure *failure)
{
    writer_text(writer, "code", failure_code_name(failure->code));
    write_text_hiding(writer, "message", failure->message, sandbox_hidden_folder(connection));
}

struct writer *connection_begin_event(struct connection *connection, const char *name,
                                      nanoseconds now)
{
    nanoseconds time = connection->session ? session_time(connection->session, now) : 0;
    return outbox_begin_event(&connection->outbox, time, name);
}

static void emit_failure(struct connection *connection, const char *event, const char *method,
                         const struct failure *failure, nanoseconds now)
{
    struct writer *writer = connection_begin_event(connection, event, now);
    if (method)
        writer_text(writer, "method", method);
    write_failure(connection, writer, failure);
    outbox_end_event(&connection->outbox);
}

/* The failure is NULL for a call that went well. */
static void finish_call(struct connection *connection, const struct failure *failure,
                        nanoseconds now)
{
    struct buffer *result = &connection->result.buffer;
    if (connection->ticket.wants_reply) {
        struct writer *writer = outbox_begin_message(&connection->outbox);
        writer_begin_response(writer, connection->ticket.id);
        if (failure) {
            writer_begin_map(writer, NULL);
            write_failure(connection, writer, failure);
            writer_end(writer);
        } else {
            writer_null(writer, NULL);
        }
        if (failure || buffer_size(result) == 0)
            writer_null(writer, NULL);
        else
            buffer_append(&writer->buffer, buffer_bytes(result), buffer_size(result));
        writer->buffer.failed |= result->failed;
    } else if (failure) {
        emit_failure(connection, "call.failed",
                     connection->method ? connection->method->name : NULL, failure, now);
    }
    buffer_consume(result, buffer_size(result));
    connection->result.depth = 0; /* a call may fail with its result half written */
}

/* A call has ended only once the session has carried it out. */
static bool settle(struct call *call)
{
    session_do_chore(call->session, call->now);
    return true;
}

static void run(struct connection *connection, method_function *function, const msgpack_object *map,
                nanoseconds now)
{
    struct failure failure; /* its message is too large to clear for every report */
    failure.code = FAILURE_NONE;
    struct parameters parameters;
    parameters_init(&parameters, map, &connection->inbox.zone, &failure);

    struct call call = {
        .connection = connection,
        .service = connection->service,
        .session = connection->session,
        .parameters = map ? &parameters : NULL,
        .result = &connection->result,
        .failure = &failure,
        .now = now,
    };
    connection->resume = NULL;
    connection->awaits_drain = false;
    connection->awaits_desktops = false;
    bool succeeded = function(&call);
    if (connection->session && session_has_new_outputs(connection->session))
        service_settle(connection->service, now);
    if (succeeded && !connection->resume && connection->session &&
        session_is_settling(connection->session))
        connection->resume = settle;
    if (!connection->resume)
        finish_call(connection, succeeded ? NULL : &failure, now);
}

static void handle_message(struct connection *connection, const struct delivery *delivery,
                           nanoseconds now)
{
    const struct message *message = &delivery->message;
    const char *problem = delivery->problem;
    if (!problem && message->kind == MESSAGE_RESPONSE)
        problem = "the daemon makes no calls, so it takes no responses";
    connection->ticket.wants_reply = message->has_id && message->kind == MESSAGE_REQUEST;
    connection->ticket.id = message->id;

    struct failure failure;
    const struct method *method =
        problem ? NULL : method_find(connection->service, message->method, &failure);
    connection->method = method;
    if (method && !sandbox_check_method(connection, method->name, &failure))
        method = NULL;
    connection->awaits_files = method && (method->flags & USES_FILES);
    if (connection_is_waiting(connection))
        return;
    connection->awaits_files = false;
    if (method && (connection->session || !(method->flags & NEEDS_SESSION))) {
        run(connection, method->run, &message->parameters, now);
        return;
    }
    if (problem)
        fail(&failure, FAILURE_PROTOCOL, "%s", problem);
    else if (method)
        fail(&failure, FAILURE_NO_SESSION, "%s needs a session; call session.open first",
             method->name);
    finish_call(connection, &failure, now);
}

/* There is no telling where the next message starts, so this one is the last. */
static void refuse_frame(struct connection *connection, enum frame_status status, nanoseconds now)
{
    const struct buffer *input = &connection->inbox.bytes;
    struct failure failure;
    fail(&failure, status == FRAME_MALFORMED ? FAILURE_PROTOCOL : FAILURE_LIMIT,
         "at byte %zu of a message: %s", connection->inbox.frame.size, frame_problem(status));
    connection->ticket.wants_reply =
        message_peek_request_id(buffer_bytes(input), buffer_size(input), &connection->ticket.id);
    if (connection->ticket.wants_reply)
        finish_call(connection, &failure, now);
    connection_end(connection, &failure, now);
}

bool connection_is_waiting(const struct connection *connection)
{
    const struct service *service = connection->service;
    if (!connection->resume)
        return inbox_is_unpacking(&connection->inbox) ||
               (connection->awaits_files && (service->user_files.store->running_jobs > 0 ||
                                             service_stage(service)->is_reading_files(service)));
    const struct session *session = connection->opening ? connection->opening : connection->session;
    return (connection->awaits_drain && connection->outbox.blocked) ||
           (connection->awaits_desktops && service->desktop.is_pending) ||
           (connection->save && (!connection->save->done || service_is_rebinding(service))) ||
           (connection->errand && !connection->errand->done) ||
           (session && (session->preparation || session->awaits_stage) && !session->owing);
}

bool connection_has_pinged(const struct connection *connection)
{
    return connection->has_pinged && !connection->ended;
}

bool connection_is_advancing(const struct connection *connection)
{
    return connection->awaits_drain;
}

enum connection_state connection_work(struct connection *connection, nanoseconds now)
{
    if (connection->ended)
        return CONNECTION_ENDED;
    if (connection_is_waiting(connection))
        return CONNECTION_WAITING;
    if (connection->resume) {
        run(connection, connection->resume, NULL, now);
        return CONNECTION_BUSY;
    }

    struct delivery delivery;
    enum inbox_state state = inbox_peek(&connection->inbox, &delivery);
    if (state == INBOX_BROKEN) {
        refuse_frame(connection, delivery.status, now);
        return CONNECTION_ENDED;
    }
    if (state != INBOX_MESSAGE)
        return state == INBOX_BUSY ? CONNECTION_BUSY : CONNECTION_IDLE;
    handle_message(connection, &delivery, now);
    if (connection->awaits_files)
        return CONNECTION_WAITING;
    inbox_drop(&connection->inbox);
    return connection->resume || buffer_size(&connection->inbox.bytes) > 0 ? CONNECTION_BUSY
                                                                           : CONNECTION_IDLE;
}

struct buffer *connection_input(struct connection *connection)
{
    return connection->inbox.bulk ? NULL : &connection->inbox.bytes;
}

const struct buffer *connection_output(const struct connection *connection)
{
    return &connection->outbox.writer.buffer;
}

void connection_sent(struct connection *connection, size_t size, nanoseconds now)
{
    outbox_sent(&connection->outbox, size);
    if (!connection->ended && outbox_overflows(&connection->outbox)) {
        struct failure failure;
        fail(&failure, FAILURE_LIMIT,
             "the client does not read, and its backlog is past the limit of 16 MiB");
        connection_end(connection, &failure, now);
    }
}

void connection_end(struct connection *connection, const struct failure *reason, nanoseconds now)
{
    log_line("dropped %s: %s", connection->session ? connection->session->app : "a client",
             reason->message);
    emit_failure(connection, "connection.dropped", NULL, reason, now);
    release(connection, now);
}

bool connection_has_ended(const struct connection *connection)
{
    return connection->ended;
}
