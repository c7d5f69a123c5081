/* A client's life: connecting, finding paths, polling. */
#include "client.h"

#include <stdlib.h>

#include "errors.h"

/* In seconds. A poll must not wait for more than 1 ms, and being woken takes time too. */
static const double LONGEST_WAIT_FOR_REPORTS = 0.0008;

/* Takes a map with "path" and "type". A type of a later daemon's is no path to this library. */
static interact_path declare(interact_client *client, const interact_data *description)
{
    enum value_type type;
    if (!value_type_parse(interact_data_text(interact_data_get(description, "type")), &type))
        return INTERACT_NO_PATH;
    return values_declare(&client->values,
                          interact_data_text(interact_data_get(description, "path")), type);
}

/* Takes over the parameters. */
static bool load_script(interact_client *client, const char *method, interact_data *parameters,
                        interact_error **out_error)
{
    interact_data *result = NULL;
    bool loaded = parameters ? interact_call(client, method, parameters, &result, out_error)
                             : error_no_memory(out_error);

    /*
     * An action that is not declared here, for want of memory, is looked up when it is asked for.
     */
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

static bool dial(interact_client *client, const interact_options *options,
                 interact_error **out_error)
{
    if (!dialer_init(&client->dialer, options, out_error))
        return false;
    int fd = dialer_connect(&client->dialer, out_error);
    if (fd < 0 || !link_open(&client->link, fd, out_error))
        return false;
    client->recovery.had_service = !client->dialer.daemon;
    if (!options->manual_clock)
        liveness_greet(client);
    if (!options->manual_clock && options->descriptor < 0)
        recovery_greet(client);
    return !client->link.output.buffer.failed || error_no_memory(out_error);
}

interact_client *interact_connect(const interact_options *options, interact_error **out_error)
{
    if (out_error)
        *out_error = NULL;
    if (!options_check(options, out_error))
        return NULL;
    interact_client *client = calloc(1, sizeof *client);
    if (!client) {
        error_no_memory(out_error);
        return NULL;
    }
    client->timeout = options->timeout;
    client->change_events = options->change_events;
    if (!link_init(&client->link, out_error) || !dial(client, options, out_error) ||
        (options->texts[TEXT_APP] && !open_session(client, options, out_error))) {
        interact_disconnect(client);
        return NULL;
    }
    client->liveness.is_enabled = !options->manual_clock;
    return client;
}

void interact_disconnect(interact_client *client)
{
    if (!client)
        return;
    probe_close(&client->recovery.probe, &client->link);
    link_finish(&client->link);
    dialer_finish(&client->dialer);
    recovery_finish(&client->recovery);
    liveness_finish(&client->liveness);
    buffer_finish(&client->unanswered);
    values_finish(&client->values);
    events_clear(&client->events);
    events_clear(&client->next_events);
    free(client);
}

int interact_fd(const interact_client *client)
{
    return client->link.epoll;
}

/* Controls are watched all at once, since a cockpit can have more than there may be watches. */
static bool watch(interact_client *client, const char *path)
{
    if (path_is_of_session(path))
        path = path[1] == 'c' ? "/control" : "/node";
    interact_data *parameters = interact_data_create();
    interact_data_add_text(interact_data_add_list(parameters, "paths"), NULL, path);
    bool watched = parameters && interact_call(client, "path.watch", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    return watched;
}

interact_path interact_find(interact_client *client, const char *path)
{
    interact_path handle = values_find(&client->values, path);
    if (handle)
        return handle;
    interact_data *parameters = interact_data_create();
    interact_data *description = NULL;
    interact_data_add_text(parameters, "path", path);
    if (parameters && interact_call(client, "path.describe", parameters, &description, NULL) &&
        watch(client, path))
        handle = declare(client, description);
    if (handle)
        client->values.slots[handle - 1].lasts =
            interact_data_bool(interact_data_get(description, "lasts"));
    interact_data_destroy(description);
    interact_data_destroy(parameters);
    return handle;
}

/* A daemon that has refused the session has not judged the reports that came after it. */
static void take_report_answer(interact_client *client, const struct message *response)
{
    if (client->recovery.state != RECOVERY_CONNECTED)
        return;
    reports_take_answer(&client->recovery.reports);
    if (response->error.type != MSGPACK_OBJECT_NIL)
        events_push_failure(&client->events, "device.set", &response->error);
}

static void handle_message(interact_client *client, const struct message *message)
{
    if (liveness_hear(&client->liveness, message))
        return;
    if (message->kind != MESSAGE_NOTIFICATION) {
        recovery_hear_response(&client->recovery, message, &client->events);
        /* Any other response has come after its call gave up. */
        if (message->id == RESTORING_ID)
            recovery_take_response(client, message);
        else if (message->id == REPORT_ID)
            take_report_answer(client, message);
        else if (message->id & SENT_ID_BIT)
            calls_answer(client, message);
        return;
    }
    if (string_is(message->method, "changes")) {
        values_apply(&client->values, &message->parameters, &client->link.zone);
        if (client->change_events)
            events_push_changes(&client->events, &message->parameters, &client->link.zone);
    } else if (string_is(message->method, "event")) {
        interact_data *event = data_read(&message->parameters);
        liveness_follow_motors(&client->liveness, event);
        if (recovery_hear(&client->recovery, event))
            events_push(&client->events, event);
        else
            interact_data_destroy(event);
    }
}

static void exchange_messages(interact_client *client)
{
    struct link *link = &client->link;
    link_send(link);
    link_receive(link);
    link_rewind(link);
    for (struct message message; link_read(link, &message); link_drop(link))
        handle_message(client, &message);
}

static bool awaits_reports(const interact_client *client)
{
    return reports_are_unanswered(&client->recovery.reports) && client->link.socket >= 0 &&
           client->recovery.state == RECOVERY_CONNECTED;
}

/* What a report changes comes before its answer, and so shows in this poll. */
static void wait_for_reports(interact_client *client)
{
    double deadline = link_now() + LONGEST_WAIT_FOR_REPORTS;
    while (awaits_reports(client) && link_wait(&client->link, deadline))
        exchange_messages(client);
}

bool interact_poll(interact_client *client)
{
    values_begin_poll(&client->values);
    events_clear(&client->events);
    client->events = client->next_events;
    client->next_events = (struct event_queue){0};

    exchange_messages(client);
    if (client->recovery.reports.has_new)
        wait_for_reports(client);
    client->recovery.reports.has_new = false;
    liveness_check(client, false);
    link_set_flag(&client->link, false);

    recovery_step(client);
    return client->recovery.state == RECOVERY_CONNECTED;
}
