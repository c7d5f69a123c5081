#include <stdlib.h>

#include "client.h"
#include "private_daemon.h"

/* In seconds. */
static const double FIRST_PAUSE = 0.01;
static const double LONGEST_PAUSE = 0.1;
static const double PAUSE_AFTER_REFUSAL = 1;
static const double PAUSE_BETWEEN_STARTS = 1;
static const double TIME_TO_END = 1; /* for a stand-in, before it is killed */

/* For the service to answer, before a private daemon stands in. systemd waits 0.1 s to restart. */
static const double TIME_TO_RESTART = 0.3;

void recovery_greet(interact_client *client)
{
    struct writer *output = &client->link.output;
    writer_begin_request(output, IGNORED_ID, "assignment.follow");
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

/* Keeps the call that would have the same effect as the event. The keys end with NULL. */
static void keep_as_call(struct recovery *recovery, const interact_data *event, const char *method,
                         const char *const *keys)
{
    interact_data *parameters = interact_data_create();
    for (size_t i = 0; keys[i]; i++)
        data_add_copy(parameters, interact_data_get(event, keys[i]));
    struct entry *entry;
    if (parameters && data_check(parameters, NULL) && entry_create(method, parameters, &entry))
        journal_add(&recovery->journal, entry, true);
    interact_data_destroy(parameters);
}

bool recovery_hear(struct recovery *recovery, const interact_data *event)
{
    const char *name = interact_data_text(interact_data_get(event, "event"));
    if (strcmp(name, "grasp.changed") == 0)
        keep_as_call(recovery, event, "grasp.select",
                     (const char *[]){"player", "hand", "name", NULL});
    if (strcmp(name, "assignment") != 0)
        return roster_hear(&recovery->roster, event) && exits_hear(&recovery->exits, event);
    keep_as_call(recovery, event, "assignment.restore",
                 (const char *[]){"device", "players", "assigned", "idle", NULL});
    return false;
}

void recovery_take_response(interact_client *client, const struct message *response)
{
    struct recovery *recovery = &client->recovery;
    if (recovery->open_steps == 0)
        return;
    if (response->error.type != MSGPACK_OBJECT_NIL) {
        events_push_failure(&client->events, "session.open", &response->error);
        recovery->open_steps = 0;
        recovery->pause = PAUSE_AFTER_REFUSAL;
        link_close(&client->link);
    } else if (--recovery->open_steps == 0) {
        recovery->state = RECOVERY_CONNECTED;
        recovery->replay_size = 0;
        roster_settle(&recovery->roster, &client->events);
        events_push(&client->events, event_data_create("reconnected"));
    }
}

/* A daemon that has refused the session has not judged the calls that came after it. */
void recovery_hear_response(struct recovery *recovery, const struct message *response,
                            struct event_queue *events)
{
    const msgpack_object *code = object_get(&response->error, "code");
    bool no_session =
        code && code->type == MSGPACK_OBJECT_STR && string_is(code->via.str, "no_session");
    if (!no_session || recovery->state != RECOVERY_RESTORING)
        ledger_hear(&recovery->ledger, response, events);
}

bool recovery_is_possible(const interact_client *client)
{
    return client->dialer.given < 0 && !journal_has_manual_clock(&client->recovery.journal);
}

static void plan_attempt(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    link_set_alarm(&client->link, ALARM_RECOVERY, recovery->pause);
    recovery->pause = recovery->pause * 2 < LONGEST_PAUSE ? recovery->pause * 2 : LONGEST_PAUSE;
}

/* Players have walked, teleported and recentred since the game last placed them. */
static void keep_origins(interact_client *client)
{
    interact_path origin = values_declare(&client->values, "/origin/local", VALUE_POSE);
    interact_path floor = values_declare(&client->values, "/origin/floor_offset", VALUE_AXIS);
    for (int player = 1; player <= client->values.player_count; player++) {
        interact_pose pose = interact_get_pose(client, player, origin);
        if (pose.tracked)
            rig_copy_place_origin(&client->recovery.ledger.rigs, player, pose);
        float offset = interact_get_axis(client, player, floor);
        if (pose.tracked || offset != 0)
            rig_copy_set_floor_offset(&client->recovery.ledger.rigs, player, offset);
    }
}

static void handle_loss(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    keep_origins(client);
    values_rest(&client->values);
    exits_pay(&recovery->exits, &client->events);
    ledger_abandon(&recovery->ledger);
    calls_abandon(client);
    roster_doubt(&recovery->roster);
    if (recovery->state == RECOVERY_CONNECTED) {
        events_push(&client->events, event_data_create("disconnected"));
        recovery->pause = FIRST_PAUSE;
    }
    bool has_hung = liveness_forget_daemon(client);
    if (has_hung)
        recovery->next_start = 0;
    else if (recovery->had_service && !recovery->stands_in)
        recovery->next_start = link_now() + recovery->pause + TIME_TO_RESTART;
    recovery->state = RECOVERY_LOST;
    recovery->stands_in = false;
    if (recovery_is_possible(client))
        plan_attempt(client);
}

static void restore(interact_client *client, int fd)
{
    struct recovery *recovery = &client->recovery;
    struct link *link = &client->link;
    recovery->state = RECOVERY_RESTORING;
    if (!link_open(link, fd, NULL))
        return;
    liveness_greet(client);
    recovery_greet(client);
    recovery->open_steps = journal_begin_replay(&recovery->journal, &link->output, RESTORING_ID);
    values_replay(&client->values, &link->output);
    ledger_replay(&recovery->ledger, &link->output);
    recovery->open_steps += journal_end_replay(&recovery->journal, &link->output, RESTORING_ID);
    reports_replay(&recovery->reports, &recovery->journal, &link->output);
    recovery->replay_size = buffer_size(&link->output.buffer);
    link_send(link);
    liveness_wake(client);
}

/* Takes a private daemon that we have left. Returns true once it has ended, or if there is none. */
static bool reap_private_daemon(interact_client *client)
{
    pid_t pid = client->dialer.daemon;
    if (!pid)
        return true;
    bool has_time = link_now() < client->recovery.kill_time;
    if (has_time ? !private_daemon_has_ended(pid) : !private_daemon_try_reap(pid))
        return false;
    client->dialer.daemon = 0;
    return true;
}

/* A stand-in ends first. The service could not grab a pad that the stand-in still has. */
static void return_to_service(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    struct link *link = &client->link;
    if (recovery->stands_in) {
        link_close(link);
        handle_loss(client);
        recovery->kill_time = link_now() + TIME_TO_END;
    }
    if (!reap_private_daemon(client) && link_now() < recovery->kill_time) {
        link_set_alarm(link, ALARM_RECOVERY, FIRST_PAUSE);
        return;
    }
    link_set_alarm(link, ALARM_RECOVERY, 0);
    restore(client, probe_take_socket(&recovery->probe, link));
}

static void start_private_daemon(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    if (!client->dialer.may_start || link_now() < recovery->next_start)
        return;
    if (!reap_private_daemon(client))
        return;
    recovery->next_start = link_now() + PAUSE_BETWEEN_STARTS;
    int fd = dialer_start_daemon(&client->dialer);
    if (fd < 0)
        return;
    recovery->stands_in = recovery->had_service;
    restore(client, fd);
}

static void attempt(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    probe_open(&recovery->probe, &client->dialer, &client->link);
    if (recovery->probe.is_open && !recovery->had_service) {
        recovery->had_service = true;
        recovery->next_start = link_now() + TIME_TO_RESTART;
    }
    if (recovery->state == RECOVERY_LOST)
        start_private_daemon(client);
    if (recovery->state == RECOVERY_LOST || recovery->stands_in)
        plan_attempt(client);
}

void recovery_step(interact_client *client)
{
    struct recovery *recovery = &client->recovery;
    struct link *link = &client->link;
    if (link->socket < 0 && recovery->state != RECOVERY_LOST) {
        handle_loss(client);
        return;
    }
    if (recovery->state != RECOVERY_LOST && !recovery->stands_in)
        return;
    if (probe_is_answered(&recovery->probe, link))
        return_to_service(client);
    else if (link_alarm_has_rung(link, ALARM_RECOVERY))
        attempt(client);
}

void recovery_finish(struct recovery *recovery)
{
    journal_finish(&recovery->journal);
    ledger_finish(&recovery->ledger);
    roster_finish(&recovery->roster);
    reports_finish(&recovery->reports);
    exits_finish(&recovery->exits);
}
