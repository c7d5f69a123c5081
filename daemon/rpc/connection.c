#include "connection.h"

#include <assert.h>

#include "alloc.h"
#include "dispatch.h"
#include "frozen_games.h"
#include "log.h"
#include "notices.h"
#include "protocol_methods.h"
#include "report_feed.h"
#include "results.h"
#include "sandbox_policy.h"

struct connection *connection_create(struct service *service, void (*wake)(void *data), void *data)
{
    struct connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->service = service;
    connection->outbox.wake = wake;
    connection->outbox.wake_data = data;
    inbox_init(&connection->inbox, service);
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
    if (follows)
        service->follower_count++;
    else
        service->follower_count--;
    service->user_files.followed = false;
    if (follows)
        service_read_batteries(service);
}

void connection_tell_change(struct connection *connection, nanoseconds now)
{
    if (connection->follows_service) {
        connection_begin_event(connection, "service.changed", now);
        outbox_end_event(&connection->outbox);
    }
}

void connection_follow_windows(struct connection *connection, bool follows)
{
    if (connection->follows_windows != follows)
        service_hold_desktops(connection->service, follows);
    connection->follows_windows = follows;
}

void connection_tell_windows(struct connection *connection, nanoseconds now)
{
    /* A call that waits for the desktops gets their news as its result. */
    if (connection->follows_windows && !connection->awaits_desktops) {
        connection_begin_event(connection, "windows.changed", now);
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
    connection_follow_windows(connection, false);
    connection_hold_desktops(connection, false);
    call_job_release(connection->job);
    connection->job = NULL;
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

static void write_failure(const struct connection *connection, struct writer *writer,
                          const struct failure *failure)
{
    writer_text(writer, "code", failure_code_name(failure->code));
    write_text_hiding(writer, "message", failure->message, sandbox_hidden_folder(connection));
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

/*
 * A large result makes way for the output and takes its place. Moving megabytes within their pages
 * is several times quicker than filling new pages with them.
 */
static void append_result(struct buffer *output, struct buffer *result)
{
    static const size_t large = 256 << 10;
    size_t front = buffer_size(output);
    size_t size = buffer_size(result);
    if (size < large || size < front || output->failed || !buffer_reserve(result, front)) {
        buffer_append(output, buffer_bytes(result), size);
        return;
    }
    memmove(buffer_bytes(result) + front, buffer_bytes(result), size);
    memcpy(buffer_bytes(result), buffer_bytes(output), front);
    buffer_commit(result, front);
    buffer_finish(output);
    *output = *result;
    *result = (struct buffer){0};
}

static void write_response(struct connection *connection, const struct failure *failure)
{
    struct buffer *result = &connection->result.buffer;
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
        append_result(&writer->buffer, result);
    writer->buffer.failed |= result->failed;
}

/* The failure is NULL for a call that went well. */
static void finish_call(struct connection *connection, const struct failure *failure,
                        nanoseconds now)
{
    const char *method = connection->method ? connection->method->name : NULL;
    if (connection->ticket.wants_reply)
        write_response(connection, failure);
    else if (failure)
        emit_failure(connection, "call.failed", method, failure, now);
    buffer_consume(&connection->result.buffer, buffer_size(&connection->result.buffer));
    connection->result.depth = 0; /* a call may fail with its result half written */
}

/* A call has ended only once the session has carried it out. */
static bool settle(struct call *call)
{
    session_do_pending_work(call->session, call->now);
    return true;
}

/* The parameters are NULL when a call is resumed. */
static void run(struct connection *connection, method_function *function,
                struct parameters *parameters, struct failure *failure, nanoseconds now)
{
    struct call call = {
        .connection = connection,
        .service = connection->service,
        .session = connection->session,
        .parameters = parameters,
        .result = &connection->result,
        .failure = failure,
        .now = now,
    };
    failure->code = FAILURE_NONE; /* its message is too large to clear for every report */
    connection->resume = NULL;
    connection->awaits_drain = false;
    connection->awaits_desktops = false;
    connection->awaits_batteries = false;
    bool has_succeeded = function(&call);

    struct session *session = connection->session;
    if (session && connection->has_pinged)
        frozen_game_hear(session, now);
    if (session && session_has_new_outputs(session))
        service_settle(connection->service, now);
    if (connection->resume)
        return;
    if (!has_succeeded)
        finish_call(connection, failure, now);
    else if (session && session_has_pending_work(session))
        connection->resume = settle;
    else
        finish_call(connection, NULL, now);
}

/* Returns the handler of the message's method, or NULL if the connection may not call that. */
static method_function *find_handler(struct connection *connection, const struct delivery *delivery,
                                     struct failure *failure)
{
    connection->method = NULL;
    const char *problem = delivery->problem;
    if (!problem && delivery->message.kind == MESSAGE_RESPONSE)
        problem = "the daemon makes no calls, so it takes no responses";
    if (problem) {
        fail(failure, FAILURE_PROTOCOL, "%s", problem);
        return NULL;
    }
    const struct method *method =
        method_require(connection->service, delivery->message.method, failure);
    if (!method)
        return NULL;
    connection->method = method_declaration_find(method->name);
    assert(connection->method);
    if (!sandbox_check_method(connection, connection->method, failure))
        return NULL;
    return method->run;
}

static bool check_call(struct connection *connection, const struct message *message,
                       struct parameters *out_parameters, struct failure *failure)
{
    const struct method_declaration *method = connection->method;
    if (method->needs_session && !connection->session)
        return fail(failure, FAILURE_NO_SESSION, "%s needs a session; call session.open first",
                    method->name);
    int player_count = connection->session ? connection->session->player_count : 0;
    return parameters_read(out_parameters, method->parameters, &message->parameters, player_count,
                           &connection->inbox.zone, failure);
}

/* If this leaves `awaits_files` set, the same message is to be handled again later. */
static void handle_message(struct connection *connection, const struct delivery *delivery,
                           nanoseconds now)
{
    const struct message *message = &delivery->message;
    connection->ticket.wants_reply = message->has_id && message->kind == MESSAGE_REQUEST;
    connection->ticket.id = message->id;

    struct failure failure;
    method_function *handler = find_handler(connection, delivery, &failure);
    connection->awaits_files = handler && connection->method->uses_files;
    if (connection_is_waiting(connection))
        return;
    connection->awaits_files = false;

    struct parameters parameters;
    if (handler && check_call(connection, message, &parameters, &failure))
        run(connection, handler, &parameters, &failure, now);
    else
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

static bool are_files_in_use(const struct service *service)
{
    return service->user_files.store->running_jobs > 0 ||
           service_stage(service)->is_reading_files(service);
}

/* True while a job of the session has to end before the loop can do any more for it. */
static bool awaits_session(const struct connection *connection)
{
    const struct session *session = connection->opening ? connection->opening : connection->session;
    if (!session || session->pending_players)
        return false;
    return session->player_job || session->awaits_stage;
}

bool connection_is_waiting(const struct connection *connection)
{
    if (!connection->resume) {
        if (inbox_is_unpacking(&connection->inbox))
            return true;
        return connection->awaits_files && are_files_in_use(connection->service);
    }
    if (connection->awaits_drain && connection->outbox.blocked)
        return true;
    if (connection->awaits_desktops && connection->service->desktop.is_pending)
        return true;
    if (connection->awaits_batteries && connection->service->is_reading_batteries)
        return true;
    if (connection->job && call_job_is_pending(connection->job))
        return true;
    return awaits_session(connection);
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
        struct failure failure;
        run(connection, connection->resume, NULL, &failure, now);
        return CONNECTION_BUSY;
    }

    struct delivery delivery;
    enum inbox_state state = inbox_peek(&connection->inbox, &delivery);
    if (state == INBOX_BROKEN) {
        refuse_frame(connection, delivery.status, now);
        return CONNECTION_ENDED;
    }
    if (state == INBOX_BUSY)
        return CONNECTION_BUSY;
    if (state == INBOX_EMPTY)
        return CONNECTION_IDLE;
    handle_message(connection, &delivery, now);
    if (connection->awaits_files)
        return CONNECTION_WAITING;
    inbox_drop(&connection->inbox);
    if (connection->resume || buffer_size(&connection->inbox.bytes) > 0)
        return CONNECTION_BUSY;
    return CONNECTION_IDLE;
}

bool connection_take_message(struct connection *connection, const struct message *message,
                             nanoseconds now)
{
    struct inbox *inbox = &connection->inbox;
    if (connection->ended || connection->resume || inbox->large || buffer_size(&inbox->bytes) > 0)
        return false;
    handle_message(connection, &(struct delivery){.message = *message}, now);
    inbox_drop(inbox);
    return true;
}

struct buffer *connection_input(struct connection *connection)
{
    if (connection->inbox.large)
        return NULL;
    return &connection->inbox.bytes;
}

const struct buffer *connection_output(const struct connection *connection)
{
    return &connection->outbox.writer.buffer;
}

bool connection_output_is_urgent(const struct connection *connection)
{
    return connection->outbox.is_urgent || connection->ended;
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
    const char *who = connection->session ? connection->session->app : "a client";
    log_line("dropped %s: %s", who, reason->message);
    emit_failure(connection, "connection.dropped", NULL, reason, now);
    release(connection, now);
}

bool connection_has_ended(const struct connection *connection)
{
    return connection->ended;
}
