#include "liveness.h"

#include "call_ids.h"
#include "client.h"

/* In seconds. */
static const double CHECK_INTERVAL = 0.2; /* and the silence after which the daemon is pinged */
static const double SILENCE_LIMIT = 0.75;
static const double LONG_SILENCE_LIMIT = 10; /* while the daemon starts, or has warned us */

/*
 * The most that the time between two checks counts for. If we were kept from running, as when the
 * whole machine stalls, so was the daemon.
 */
static const double LONGEST_STEP = 0.25;

/* The outputs that move something. */
static const char *const motor_outputs[] = {
    "rumble", "trigger_rumble", "left/haptic", "right/haptic", "force", "spring", "damper", NULL,
};

static double shorter(double a, double b)
{
    return a < b ? a : b;
}

static void write_ping(struct link *link)
{
    writer_begin_request(&link->output, PING_ID, "ping");
    data_write(&link->output, NULL);
}

void liveness_greet(interact_client *client)
{
    write_ping(&client->link);
}

static bool has_true(const msgpack_object *map, const char *key)
{
    const msgpack_object *value = object_get(map, key);
    return value && value->type == MSGPACK_OBJECT_BOOLEAN && value->via.boolean;
}

bool liveness_is_check(const struct message *message)
{
    return message->kind == MESSAGE_NOTIFICATION && string_is(message->method, "event") &&
           object_is_text(object_get(&message->parameters, "event"), "session.check");
}

bool liveness_hear(struct liveness *liveness, const struct message *message)
{
    liveness->has_heard = true;
    liveness->is_blocked = false;
    if (liveness_is_check(message)) {
        liveness->owes_answer = true;
        return true;
    }
    if (message->kind == MESSAGE_NOTIFICATION) {
        if (!string_is(message->method, "busy")) {
            liveness->only_pointing = false;
            return false;
        }
        liveness->is_blocked = has_true(&message->parameters, "blocking");
        return true;
    }
    if (message->id != PING_ID)
        return false;
    liveness->has_answered = !message_is_error(message);
    liveness->only_pointing = has_true(&message->result, "only_pointing");
    return true;
}

static bool is_motor(const char *output)
{
    for (const char *const *name = motor_outputs; *name; name++) {
        if (strcmp(*name, output) == 0)
            return true;
    }
    return false;
}

static bool is_zero(const interact_data *value)
{
    for (size_t i = 0; i < interact_data_count(value); i++) {
        if (interact_data_number(interact_data_at(value, i)) != 0)
            return false;
    }
    return interact_data_number(value) == 0;
}

void liveness_follow_motors(struct liveness *liveness, const interact_data *event)
{

    const char *device = data_text_of(event, "device");
    const char *output = data_text_of(event, "output");
    if (!event_data_is(event, "device.output") || !is_motor(output))
        return;
    if (is_zero(interact_data_get(event, "value")))
        input_set_remove(&liveness->motors, device, output);
    else
        input_set_add(&liveness->motors, device, output, 0);
}

/* A tool without a session holds nothing, and is better off waiting for a slow daemon. */
static bool would_hang_do_harm(const interact_client *client, bool is_waiting)
{
    if (client->liveness.motors.first)
        return true;
    if (!client_is_game(client))
        return false;
    if (is_waiting || client->reconnect.state == CONNECTION_RESTORING)
        return true;
    if (replies_are_expected(&client->replies) || reports_are_unanswered(&client->saved.reports))
        return true;
    return values_are_held(&client->values, !client->liveness.only_pointing);
}

static double silence_limit(const interact_client *client)
{
    const struct liveness *liveness = &client->liveness;
    bool is_restoring = client->reconnect.state == CONNECTION_RESTORING;
    if (liveness->has_answered && !liveness->is_blocked && !is_restoring)
        return SILENCE_LIMIT;
    if (client->timeout > LONG_SILENCE_LIMIT)
        return client->timeout;
    return LONG_SILENCE_LIMIT;
}

static void plan_check(interact_client *client, double seconds)
{
    client->liveness.next_check = client->liveness.checked_at + seconds;
    transport_set_alarm(&client->link.transport, ALARM_LIVENESS, seconds);
}

static void stop_checking(interact_client *client)
{
    client->liveness.next_check = 0;
    transport_set_alarm(&client->link.transport, ALARM_LIVENESS, 0);
}

static void begin_silence(struct liveness *liveness, double now)
{
    liveness->silence = 0;
    liveness->checked_at = now;
    liveness->has_pinged = false;
    liveness->has_heard = false;
}

void liveness_wake(interact_client *client)
{
    struct liveness *liveness = &client->liveness;
    if (!liveness->is_enabled || liveness->next_check != 0)
        return;
    if (!transport_is_remote(&client->link.transport))
        return;
    if (!client_is_game(client) && !liveness->motors.first)
        return;
    begin_silence(liveness, transport_now());
    plan_check(client, CHECK_INTERVAL);
}

static void ping_or_give_up(interact_client *client)
{
    struct liveness *liveness = &client->liveness;
    struct link *link = &client->link;
    double left = silence_limit(client) - liveness->silence;
    if (left > 0) {
        if (!liveness->has_pinged)
            write_ping(link);
        liveness->has_pinged = true;
        link_send(link);
        plan_check(client, shorter(left, CHECK_INTERVAL));
        return;
    }

    /* We may have been stopped since we last read the socket. */
    if (transport_has_input(&link->transport)) {
        plan_check(client, CHECK_INTERVAL);
        return;
    }
    liveness->has_hung = true;
    link_close(link);
}

static void answer_check(interact_client *client)
{
    client->liveness.owes_answer = false;
    write_ping(&client->link);
    link_send(&client->link);
}

void liveness_check(interact_client *client, bool is_waiting)
{
    struct liveness *liveness = &client->liveness;
    if (liveness->owes_answer && link_is_open(&client->link))
        answer_check(client);

    /* A ping waits behind a large call, but a daemon that reads that call is alive. */
    bool has_heard = liveness->has_heard || client->link.has_drained;
    client->link.has_drained = false;
    if (has_heard)
        liveness_wake(client);
    if (liveness->next_check == 0 || !link_is_open(&client->link))
        return;

    double now = transport_now();
    if (has_heard)
        begin_silence(liveness, now);
    if (now < liveness->next_check)
        return;
    double step = now - liveness->checked_at;
    liveness->silence += shorter(step, LONGEST_STEP);
    liveness->checked_at = now;

    if (liveness->silence < CHECK_INTERVAL)
        plan_check(client, CHECK_INTERVAL - liveness->silence);
    else if (would_hang_do_harm(client, is_waiting))
        ping_or_give_up(client);
    else
        stop_checking(client);
}

bool liveness_forget_daemon(interact_client *client)
{
    struct liveness *liveness = &client->liveness;
    bool has_hung = liveness->has_hung;
    stop_checking(client);
    input_set_clear(&liveness->motors);
    *liveness = (struct liveness){.is_enabled = liveness->is_enabled};
    return has_hung;
}

void liveness_finish(struct liveness *liveness)
{
    input_set_clear(&liveness->motors);
}
