#include "reconnect.h"

#include <assert.h>
#include <stdlib.h>

#include "call_ids.h"
#include "client.h"

/* In seconds. */
static const double FIRST_PAUSE = 0.01;
static const double LONGEST_PAUSE = 0.1;
static const double PAUSE_AFTER_REFUSAL = 1;
static const double PAUSE_BETWEEN_STARTS = 1;
static const double TIME_TO_END = 1; /* for a private daemon, before it is killed */

/* For the service to answer, before a private daemon stands in. systemd waits 0.1 s to restart. */
static const double TIME_TO_RESTART = 0.3;

void reconnect_greet(interact_client *client)
{
    struct writer *output = &client->link.output;
    writer_begin_request(output, IGNORED_ID, "assignment.follow");
    data_write(output, NULL);
    writer_begin_request(output, IGNORED_ID, "control.follow");
    data_write(output, NULL);

    const char *display = getenv("DISPLAY");
    const char *authority = getenv("XAUTHORITY");
    const char *wayland = getenv("WAYLAND_DISPLAY");
    if (!display && !wayland)
        return;
    writer_begin_request(output, IGNORED_ID, "display.offer");
    writer_begin_map(output, NULL);
    if (display)
        writer_text(output, "display", display);
    if (wayland)
        writer_text(output, "wayland", wayland);
    if (authority)
        writer_text(output, "authority", authority);
    writer_end(output);
}

bool reconnect_hear_event(interact_client *client, const interact_data *event)
{
    saved_session_hear_event(&client->saved, event);
    if (event_data_is(event, "assignment") || event_data_is(event, "control.kept"))
        return false; /* it was the library that asked for these */
    if (!roster_hear(&client->reconnect.roster, event))
        return false;
    return exit_events_hear(&client->reconnect.exits, event);
}

void reconnect_take_restore_response(interact_client *client, const struct message *response)
{
    struct reconnect *reconnect = &client->reconnect;
    if (reconnect->restore_requests == 0)
        return;
    if (message_is_error(response)) {
        events_push_failure(&client->events, "session.open", &response->error);
        reconnect->restore_requests = 0;
        reconnect->pause = PAUSE_AFTER_REFUSAL;
        /* Each further try would interrupt the game, so it stays on the core in its process. */
        if (stand_in_is_instant && !client->dialer.is_on_stand_in)
            reconnect->had_service = false;
        link_close(&client->link);
        return;
    }
    reconnect->restore_requests--;
    if (reconnect->restore_requests > 0)
        return;
    reconnect->state = CONNECTION_UP;
    reconnect->restore_size = 0;
    values_end_restoring(&client->values);
    roster_remove_unconfirmed(&reconnect->roster, &client->events);
    events_push(&client->events, event_data_create("reconnected"));
}

void reconnect_hear_response(interact_client *client, const struct message *response,
                             struct event_queue *events)
{
    /* A daemon that has refused the session has not looked at the calls that came after it. */
    bool no_session = object_is_text(object_get(&response->error, "code"), "no_session");
    if (no_session && client->reconnect.state == CONNECTION_RESTORING)
        return;
    saved_session_hear_response(&client->saved, response, events);
}

bool reconnect_is_possible(const interact_client *client)
{
    return client->dialer.given < 0 && !saved_session_has_manual_clock(&client->saved);
}

static void plan_attempt(interact_client *client)
{
    struct reconnect *reconnect = &client->reconnect;
    transport_set_alarm(&client->link.transport, ALARM_RECONNECT, reconnect->pause);
    reconnect->pause *= 2;
    if (reconnect->pause > LONGEST_PAUSE)
        reconnect->pause = LONGEST_PAUSE;
}

/* Players have walked, teleported and recentred since the game last placed them. */
static void save_origins(interact_client *client)
{
    interact_path origin = values_declare(&client->values, "/origin/local", VALUE_POSE);
    interact_path floor = values_declare(&client->values, "/origin/floor_offset", VALUE_AXIS);
    for (int player = 1; player <= client->values.player_count; player++) {
        interact_pose pose = interact_get_pose(client, player, origin);
        float offset = interact_get_axis(client, player, floor);
        saved_session_note_origin(&client->saved, player, pose, offset);
    }
}

/* The daemon tells where a control is heading. One that the game sees on its way stays there. */
static void save_shown_controls(interact_client *client)
{
    static const char prefix[] = "/control/";
    for (size_t i = 0; i < client->values.count; i++) {
        const struct slot *slot = &client->values.slots[i];
        if (!slot->lasts || strncmp(slot->name, prefix, strlen(prefix)) != 0)
            continue;
        /* A control that has been removed reads 0 too, and may have a value for its return. */
        double value = slot->cells[0].value.numbers[0];
        if (value != 0)
            saved_controls_set(&client->saved.controls, slot->name + strlen(prefix), value);
    }
}

static void handle_loss(interact_client *client)
{
    assert(!link_is_open(&client->link));
    struct reconnect *reconnect = &client->reconnect;
    save_origins(client);
    save_shown_controls(client);

    /* A release that is sent again would be missed if the next daemon pressed the button anew. */
    if (stand_in_is_instant && !reports_have_unanswered_release(&client->saved.reports))
        values_carry_actions(&client->values);
    else
        values_rest(&client->values);
    exit_events_push_all(&reconnect->exits, &client->events);
    pending_calls_forget_daemon(&client->saved.pending);
    replies_fail_all(&client->replies, &client->events);
    roster_mark_unconfirmed(&reconnect->roster);
    if (reconnect->state == CONNECTION_UP) {
        events_push(&client->events, event_data_create("disconnected"));
        reconnect->pause = FIRST_PAUSE;
    }
    bool has_hung = liveness_forget_daemon(client);
    bool was_service = !client->dialer.is_on_stand_in;
    if (has_hung || (was_service && stand_in_is_instant))
        reconnect->next_start = 0;
    else if (was_service)
        reconnect->next_start = transport_now() + reconnect->pause + TIME_TO_RESTART;
    reconnect->state = CONNECTION_LOST;
    reconnect->stands_in = false;
    if (reconnect_is_possible(client))
        plan_attempt(client);
}

static void restore(interact_client *client, struct channel *channel)
{
    struct reconnect *reconnect = &client->reconnect;
    struct link *link = &client->link;
    reconnect->state = CONNECTION_RESTORING;
    if (!link_open(link, channel, NULL))
        return;
    liveness_greet(client);
    reconnect_greet(client);
    reconnect->restore_requests =
        saved_session_write(&client->saved, transport_now(), &link->output);
    reconnect->restore_size = buffer_size(&link->output.buffer);
    link_send(link);
    liveness_wake(client);
}

/* For a stand-in that we have left. Returns true once it has ended, or if there is none. */
static bool reap_stand_in(interact_client *client)
{
    struct stand_in *stand_in = client->dialer.stand_in;
    bool is_overdue = transport_now() >= client->reconnect.kill_time;
    return !stand_in || stand_in_has_ended(stand_in, is_overdue);
}

/* A private daemon must end first, or the service could not grab the pads that it still holds. */
static void return_to_service(interact_client *client)
{
    struct reconnect *reconnect = &client->reconnect;
    struct link *link = &client->link;
    if (reconnect->stands_in) {
        link_close(link);
        handle_loss(client);
        reconnect->kill_time = transport_now() + TIME_TO_END;
    }
    if (!reap_stand_in(client) && transport_now() < reconnect->kill_time) {
        transport_set_alarm(&link->transport, ALARM_RECONNECT, FIRST_PAUSE);
        return;
    }
    transport_set_alarm(&link->transport, ALARM_RECONNECT, 0);
    client->dialer.is_on_stand_in = false;
    restore(client, probe_take_channel(&reconnect->probe, &link->transport.waker));
}

static void start_stand_in(interact_client *client)
{
    struct reconnect *reconnect = &client->reconnect;
    if (!client->dialer.stand_in || transport_now() < reconnect->next_start)
        return;
    if (!reap_stand_in(client))
        return;
    reconnect->next_start = transport_now() + PAUSE_BETWEEN_STARTS;
    struct channel *channel = dialer_start_stand_in(&client->dialer, NULL);
    if (!channel)
        return;
    reconnect->stands_in = reconnect->had_service;
    if (!reconnect->stands_in)
        transport_set_alarm(&client->link.transport, ALARM_RECONNECT, 0);
    restore(client, channel);
}

static void attempt(interact_client *client)
{
    struct reconnect *reconnect = &client->reconnect;
    probe_open(&reconnect->probe, &client->dialer.address, &client->link.transport.waker);
    if (reconnect->probe.channel && !reconnect->had_service) {
        reconnect->had_service = true;
        if (!stand_in_is_instant)
            reconnect->next_start = transport_now() + TIME_TO_RESTART;
    }
    if (reconnect->state == CONNECTION_LOST)
        start_stand_in(client);
    if (reconnect->state == CONNECTION_LOST || reconnect->stands_in)
        plan_attempt(client);
}

void reconnect_step(interact_client *client)
{
    struct reconnect *reconnect = &client->reconnect;
    struct link *link = &client->link;
    if (!link_is_open(link) && reconnect->state != CONNECTION_LOST) {
        handle_loss(client);
        if (stand_in_is_instant && reconnect_is_possible(client))
            start_stand_in(client);
        return;
    }
    if (reconnect->state != CONNECTION_LOST && !reconnect->stands_in)
        return;
    if (probe_is_answered(&reconnect->probe, &link->transport.waker))
        return_to_service(client);
    else if (transport_alarm_has_rung(&link->transport, ALARM_RECONNECT))
        attempt(client);
}

void reconnect_finish(interact_client *client)
{
    probe_close(&client->reconnect.probe, &client->link.transport.waker);
    roster_finish(&client->reconnect.roster);
    exit_events_finish(&client->reconnect.exits);
}
