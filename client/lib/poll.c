/* A poll: taking in the daemon's messages, either all of them or those up to a given time. */
#include <math.h>

#include "call_ids.h"
#include "client.h"
#include "report.h"

enum {
    MAX_HELD_BACK = 1 << 20, /* bytes; a game whose time stands still must not fill the memory */
};

/* In seconds. A poll must not wait for more than 1 ms, and being woken takes time too. */
static const double LONGEST_WAIT_FOR_REPORTS = 0.0008;
static const double LONGEST_ALLOWED_WAIT = 0.1;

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

static void handle_changes(interact_client *client, const struct message *changes)
{
    client->values.time = clock_time_of(&client->clock, changes);
    values_apply(&client->values, &changes->parameters, &client->link.zone);
}

static void handle_event(interact_client *client, const msgpack_object *parameters)
{
    interact_data *event = data_read(parameters);
    liveness_follow_motors(&client->liveness, event);
    bool is_for_pad = pads_hear_event(&client->pads, event, !client->saved.unfocused);
    if (!is_for_pad && reconnect_hear_event(client, event))
        events_push(&client->events, event);
    else
        interact_data_destroy(event);
}

static void handle_message(interact_client *client, const struct message *message)
{
    if (liveness_hear(&client->liveness, message) || clock_hear(&client->clock, message))
        return;
    if (message->kind != MESSAGE_NOTIFICATION)
        handle_response(client, message);
    else if (string_is(message->method, "changes"))
        handle_changes(client, message);
    else if (string_is(message->method, "event"))
        handle_event(client, &message->parameters);
}

/* True for what is no part of the game's input, and so never waits for the game's time. */
static bool is_urgent(const struct message *message)
{
    if (message->kind != MESSAGE_NOTIFICATION)
        return message->id == REPORT_ID || message->id == PING_ID;
    return string_is(message->method, "busy") || liveness_is_check(message) ||
           object_is_text(object_get(&message->parameters, "event"), "device.output");
}

/* Once one message has to wait, so do those behind it. */
static bool must_wait(const interact_client *client, const struct message *message, double until)
{
    if (until == INFINITY || is_urgent(message))
        return false;
    if (client->link.offset > 0)
        return true;
    if (client->reconnect.state != CONNECTION_UP ||
        buffer_size(&client->link.input) > MAX_HELD_BACK)
        return false;
    return message->kind == MESSAGE_NOTIFICATION && clock_time_of(&client->clock, message) > until;
}

/* Messages of a later time stay in the input. */
static void take_messages(interact_client *client, double until)
{
    struct link *link = &client->link;
    struct message message;
    while (link_read(link, &message)) {
        if (must_wait(client, &message, until)) {
            link_keep(link);
            continue;
        }
        handle_message(client, &message);
        link_drop(link);
    }
}

static void exchange_messages(interact_client *client, double until)
{
    link_send(&client->link);
    link_receive(&client->link);
    take_messages(client, until);
}

static bool awaits_reports(const interact_client *client)
{
    return reports_are_unanswered(&client->saved.reports) && link_is_open(&client->link) &&
           client->reconnect.state == CONNECTION_UP;
}

void interact_await_reports(interact_client *client, double seconds)
{
    client->report_wait = report_clamp(seconds, 0, LONGEST_ALLOWED_WAIT);
}

/* A daemon that is a whole poll behind would cost every frame the longer wait, to no end. */
static double longest_wait(const interact_client *client)
{
    bool is_behind = client->saved.reports.answered < client->awaited_report;
    if (is_behind || client->report_wait < LONGEST_WAIT_FOR_REPORTS)
        return LONGEST_WAIT_FOR_REPORTS;
    return client->report_wait;
}

/* The daemon sends a report's changes before its answer, so waiting gets them into this poll. */
static void wait_for_reports(interact_client *client, double until)
{
    if (!awaits_reports(client))
        return;
    double deadline = transport_now() + longest_wait(client);
    client->awaited_report = client->saved.reports.next;
    while (awaits_reports(client) && transport_wait(&client->link.transport, deadline))
        exchange_messages(client, until);
}

static void begin_poll(interact_client *client)
{
    values_begin_poll(&client->values);
    events_clear(&client->events);
    client->events = client->next_events;
    client->next_events = (struct event_queue){0};
    link_rewind(&client->link);
    pads_send_motion(client);
}

/* A change of daemons releases everything, so it comes only after the last one's final message. */
static void follow_connection(interact_client *client)
{
    struct link *link = &client->link;
    if (!link_is_open(link)) {
        link_rewind(link);
        take_messages(client, INFINITY);
    }
    bool holds_back = link->offset > 0;
    transport_set_ready(&link->transport, holds_back);
    if (holds_back)
        return;
    bool was_up = client->reconnect.state == CONNECTION_UP;
    reconnect_step(client);
    if (was_up && client->reconnect.state != CONNECTION_UP)
        pads_rest(&client->pads);

    /* A core in this process has answered already, so the game goes no frame without input. */
    if (client->reconnect.state == CONNECTION_RESTORING && !transport_is_remote(&link->transport)) {
        events_set_times(&client->events, client->clock.start); /* by the last daemon's start */
        exchange_messages(client, INFINITY);
    }
    if (client->reconnect.state == CONNECTION_LOST)
        values_rest_unconfirmed(&client->values);
}

bool interact_poll_until(interact_client *client, double time)
{
    begin_poll(client);
    exchange_messages(client, time);
    if (client->saved.reports.has_new)
        wait_for_reports(client, time);
    client->saved.reports.has_new = false;
    client->report_wait = 0;
    liveness_check(client, false);
    follow_connection(client);
    pads_renew_motors(&client->pads);
    events_set_times(&client->events, client->clock.start);
    return client->reconnect.state == CONNECTION_UP || client->values.has_unconfirmed;
}

bool interact_poll(interact_client *client)
{
    return interact_poll_until(client, INFINITY);
}
