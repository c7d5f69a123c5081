/* The life of a client: connecting, opening its session, finding paths, and polling. */
#include "client.h"

#include <stdlib.h>

#include "call.h"
#include "call_ids.h"
#include "errors.h"
#include "options.h"

/* In seconds. A poll must not wait for more than 1 ms, and being woken takes time too. */
static const double LONGEST_WAIT_FOR_REPORTS = 0.0008;

/* Takes a map with "path" and "type". A type that this library does not know gives no path. */
static interact_path declare(interact_client *client, const interact_data *description)
{
    enum value_type type;
    if (!value_type_parse(data_text_of(description, "type"), &type))
        return INTERACT_NO_PATH;
    return values_declare(&client->values, data_text_of(description, "path"), type);
}

/* Takes over the parameters, which are NULL if memory has run out. */
static bool load_script(interact_client *client, const char *method, interact_data *parameters,
                        interact_error **out_error)
{
    if (!parameters)
        return error_no_memory(out_error);
    interact_data *result;
    bool loaded = interact_call(client, method, parameters, &result, out_error);

    /* If memory runs out here, the action is looked up when the game asks for it. */
    const interact_data *actions = interact_data_get(result, "actions");
    for (size_t i = 0; i < interact_data_count(actions); i++)
        declare(client, interact_data_at(actions, i));
    interact_data_destroy(result);
    interact_data_destroy(parameters);
    return loaded;
}

static bool open_session(interact_client *client, const interact_options *options,
                         interact_error **out_error)
{
    client->values.player_count = options->players;
    if (load_script(client, "session.open", options_to_parameters(options), out_error))
        return true;
    client->values.player_count = 0;
    return false;
}

bool interact_reload(interact_client *client, const char *script, const char *bindings,
                     interact_error **out_error)
{
    if (!texts_check(script, NULL, bindings, NULL, out_error))
        return false;
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "script", script);
    interact_data_add_text(parameters, "bindings", bindings);
    return load_script(client, "session.reload", parameters, out_error);
}

static bool dial(interact_client *client, const interact_options *options, bool skips_service,
                 interact_error **out_error)
{
    struct dialer *dialer = &client->dialer;
    if (!dialer_init(dialer, options, out_error))
        return false;
    struct channel *channel;
    if (skips_service)
        channel = dialer_start_stand_in(dialer, out_error);
    else
        channel = dialer_connect(dialer, out_error);
    if (!channel || !link_open(&client->link, channel, out_error))
        return false;
    client->reconnect.had_service = !dialer->is_on_stand_in;
    if (!options->manual_clock)
        liveness_greet(client);
    if (!options->manual_clock && options->descriptor < 0)
        reconnect_greet(client);
    if (client->link.output.buffer.failed)
        return error_no_memory(out_error);
    return true;
}

/* The client is to be disconnected even after a failure. */
static bool start(interact_client *client, const interact_options *options, bool skips_service,
                  interact_error **out_error)
{
    client->timeout = options->timeout;
    client->change_events = options->change_events;
    if (!link_init(&client->link, out_error))
        return false;
    if (!dial(client, options, skips_service, out_error))
        return false;
    if (options->texts[TEXT_APP] && !open_session(client, options, out_error))
        return false;
    client->liveness.is_enabled = !options->manual_clock;
    return true;
}

/* After a failure, `out_could_stand_in` says whether an instant stand-in is still to be tried. */
static interact_client *create(const interact_options *options, bool skips_service,
                               bool *out_could_stand_in, interact_error **out_error)
{
    *out_could_stand_in = false;
    interact_client *client = calloc(1, sizeof *client);
    if (!client) {
        error_no_memory(out_error);
        return NULL;
    }
    if (start(client, options, skips_service, out_error))
        return client;
    const struct dialer *dialer = &client->dialer;
    *out_could_stand_in = stand_in_is_instant && dialer->stand_in && !dialer->is_on_stand_in;
    interact_disconnect(client);
    return NULL;
}

interact_client *interact_connect(const interact_options *options, interact_error **out_error)
{
    if (out_error)
        *out_error = NULL;
    if (!options_check(options, out_error))
        return NULL;
    bool could_stand_in;
    interact_client *client = create(options, false, &could_stand_in, out_error);
    if (!could_stand_in)
        return client;

    /* A service that hangs, is full, or is older than the game must not leave it without input. */
    error_clear(out_error);
    return create(options, true, &could_stand_in, out_error);
}

void interact_disconnect(interact_client *client)
{
    if (!client)
        return;
    reconnect_finish(client);
    link_finish(&client->link);
    dialer_finish(&client->dialer);
    saved_session_finish(&client->saved);
    liveness_finish(&client->liveness);
    replies_finish(&client->replies);
    values_finish(&client->values);
    events_clear(&client->events);
    events_clear(&client->next_events);
    free(client);
}

int interact_fd(const interact_client *client)
{
    /* Asking starts the upkeep of the descriptor, which changes nothing that the game can see. */
    return transport_fd((struct transport *)&client->link.transport);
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

static bool watch(interact_client *client, const char *path)
{
    /* A cockpit can have more controls than a client may have watches, so all are watched as one.
     */
    if (path_is_within(path, "/control"))
        path = "/control";
    else if (path_is_within(path, "/node"))
        path = "/node";
    interact_data *parameters = interact_data_create();
    if (!parameters)
        return false;
    interact_data_add_text(interact_data_add_list(parameters, "paths"), NULL, path);
    bool watched = interact_call(client, "path.watch", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    return watched;
}

/* Returns the daemon's description of a path, or NULL on any failure. */
static interact_data *describe(interact_client *client, const char *path)
{
    interact_data *parameters = interact_data_create();
    if (!parameters)
        return NULL;
    interact_data_add_text(parameters, "path", path);
    interact_data *description;
    interact_call(client, "path.describe", parameters, &description, NULL);
    interact_data_destroy(parameters);
    return description;
}

interact_path interact_find(interact_client *client, const char *path)
{
    interact_path handle = values_find(&client->values, path);
    if (handle)
        return handle;
    interact_data *description = describe(client, path);
    if (!description)
        return INTERACT_NO_PATH;
    if (watch(client, path))
        handle = declare(client, description);
    if (handle)
        client->values.slots[handle - 1].lasts =
            interact_data_bool(interact_data_get(description, "lasts"));
    interact_data_destroy(description);
    return handle;
}

/* A daemon that has refused the session has not looked at the reports that came after it. */
static void take_report_answer(interact_client *client, const struct message *response)
{
    if (client->reconnect.state != CONNECTION_UP)
        return;
    reports_take_answer(&client->saved.reports);
    if (message_is_error(response))
        events_push_failure(&client->events, "device.set", &response->error);
}

/* A response that matches nothing here is to a call that has stopped waiting. */
static void handle_response(interact_client *client, const struct message *response)
{
    reconnect_hear_response(client, response, &client->events);
    if (response->id == RESTORING_ID)
        reconnect_take_restore_response(client, response);
    else if (response->id == REPORT_ID)
        take_report_answer(client, response);
    else if (response->id & SENT_ID_BIT)
        replies_hear(&client->replies, response, &client->events);
}

static void handle_changes(interact_client *client, const msgpack_object *changes)
{
    values_apply(&client->values, changes, &client->link.zone);
    if (client->change_events)
        events_push_changes(&client->events, changes, &client->link.zone);
}

static void handle_event(interact_client *client, const msgpack_object *parameters)
{
    interact_data *event = data_read(parameters);
    liveness_follow_motors(&client->liveness, event);
    if (reconnect_hear_event(client, event))
        events_push(&client->events, event);
    else
        interact_data_destroy(event);
}

static void handle_message(interact_client *client, const struct message *message)
{
    if (liveness_hear(&client->liveness, message))
        return;
    if (message->kind != MESSAGE_NOTIFICATION)
        handle_response(client, message);
    else if (string_is(message->method, "changes"))
        handle_changes(client, &message->parameters);
    else if (string_is(message->method, "event"))
        handle_event(client, &message->parameters);
}

static void exchange_messages(interact_client *client)
{
    struct link *link = &client->link;
    link_send(link);
    link_receive(link);
    link_rewind(link);
    struct message message;
    while (link_read(link, &message)) {
        handle_message(client, &message);
        link_drop(link);
    }
}

static bool awaits_reports(const interact_client *client)
{
    return reports_are_unanswered(&client->saved.reports) && link_is_open(&client->link) &&
           client->reconnect.state == CONNECTION_UP;
}

/* The daemon sends a report's changes before its answer, so waiting gets them into this poll. */
static void wait_for_reports(interact_client *client)
{
    double deadline = transport_now() + LONGEST_WAIT_FOR_REPORTS;
    while (awaits_reports(client) && transport_wait(&client->link.transport, deadline))
        exchange_messages(client);
}

bool interact_poll(interact_client *client)
{
    values_begin_poll(&client->values);
    events_clear(&client->events);
    client->events = client->next_events;
    client->next_events = (struct event_queue){0};

    exchange_messages(client);
    if (client->saved.reports.has_new)
        wait_for_reports(client);
    client->saved.reports.has_new = false;
    liveness_check(client, false);
    transport_set_ready(&client->link.transport, false);

    reconnect_step(client);
    /* A core in this process has answered already, so the game goes no frame without input. */
    if (client->reconnect.state == CONNECTION_RESTORING &&
        !transport_is_remote(&client->link.transport))
        exchange_messages(client);
    return client->reconnect.state == CONNECTION_UP;
}
