/* Gives a game's handler the rumble and the light of the pads that it forwards. */
#include "pads.h"

#include "client.h"

/* In seconds. The rest of the motors' time allows for a slow frame. */
static const double RENEW_AFTER = INTERACT_PAD_RUMBLE_MILLISECONDS / 1000.0 / 2;

static const char *const motor_outputs[PAD_MOTOR_PAIRS] = {
    [INTERACT_PAD_RUMBLE] = "rumble",
    [INTERACT_PAD_TRIGGER_RUMBLE] = "trigger_rumble",
};

void interact_pad_set_handler(interact_client *client, interact_pad_handler handler, void *data)
{
    client->pads.handler = handler;
    client->pads.handler_data = data;
}

static void play(const struct pads *pads, const struct forwarded_pad *pad,
                 interact_pad_output output, const float *levels)
{
    if (pads->handler)
        pads->handler(pads->handler_data, pad->number, output, levels);
}

static bool is_running(const float levels[2])
{
    return levels[0] != 0 || levels[1] != 0;
}

static void set_motors(const struct pads *pads, struct forwarded_pad *pad, interact_pad_output pair,
                       const float levels[2])
{
    if (!is_running(levels) && !is_running(pad->motors[pair]))
        return;
    memcpy(pad->motors[pair], levels, sizeof pad->motors[pair]);
    play(pads, pad, pair, levels);
    if (is_running(levels) && pad->renewal == 0)
        pad->renewal = transport_now() + RENEW_AFTER;
}

static void stop_motors(const struct pads *pads, struct forwarded_pad *pad)
{
    static const float still[2];
    set_motors(pads, pad, INTERACT_PAD_RUMBLE, still);
    set_motors(pads, pad, INTERACT_PAD_TRIGGER_RUMBLE, still);
}

/* No engine can tell what a light bar showed before, so it gets its player's usual colour. */
static void give_light_back(const struct pads *pads, struct forwarded_pad *pad)
{
    static const float colors[][3] = {
        {0, 0, 0.25F}, {0.25F, 0, 0}, {0, 0.25F, 0}, {0.125F, 0, 0.125F}};
    if (!pad->is_lit)
        return;
    pad->is_lit = false;
    size_t index = 0;
    if (pad->player > 0)
        index = (size_t)(pad->player - 1) % (sizeof colors / sizeof *colors);
    play(pads, pad, INTERACT_PAD_LIGHT_BAR, colors[index]);
}

static void take_output(const struct pads *pads, struct forwarded_pad *pad, const char *output,
                        const interact_data *value, bool has_focus)
{
    float levels[3];
    for (size_t i = 0; i < 3; i++)
        levels[i] = (float)interact_data_number(interact_data_at(value, i));

    /* Levels may have been on their way when the focus went. */
    for (interact_pad_output pair = 0; has_focus && (int)pair < PAD_MOTOR_PAIRS; pair++) {
        if (strcmp(output, motor_outputs[pair]) == 0)
            set_motors(pads, pad, pair, levels);
    }
    if (strcmp(output, "player_led") == 0)
        pad->player = interact_data_integer(value);
    if (strcmp(output, "light_bar") != 0)
        return;
    if (interact_data_get_type(value) == INTERACT_DATA_NULL) {
        give_light_back(pads, pad);
        return;
    }
    pad->is_lit = true;
    play(pads, pad, INTERACT_PAD_LIGHT_BAR, levels);
}

bool pads_hear_event(struct pads *pads, const interact_data *event, bool has_focus)
{
    if (!pads->first || !event_data_is(event, "device.output"))
        return false;
    struct forwarded_pad *pad = pads->first;
    while (pad && strcmp(pad->id, data_text_of(event, "device")) != 0)
        pad = pad->next;
    if (!pad)
        return false;
    take_output(pads, pad, data_text_of(event, "output"), interact_data_get(event, "value"),
                has_focus);
    return true;
}

void pads_renew_motors(struct pads *pads)
{
    for (struct forwarded_pad *pad = pads->first; pad; pad = pad->next) {
        if (pad->renewal == 0 || transport_now() < pad->renewal)
            continue;
        pad->renewal = 0;
        for (interact_pad_output pair = 0; (int)pair < PAD_MOTOR_PAIRS; pair++) {
            const float levels[2] = {pad->motors[pair][0], pad->motors[pair][1]};
            set_motors(pads, pad, pair, levels);
        }
    }
}

void pads_stop_motors(struct pads *pads)
{
    for (struct forwarded_pad *pad = pads->first; pad; pad = pad->next)
        stop_motors(pads, pad);
}

void pad_rest(const struct pads *pads, struct forwarded_pad *pad)
{
    stop_motors(pads, pad);
    give_light_back(pads, pad);
}

void pads_rest(struct pads *pads)
{
    for (struct forwarded_pad *pad = pads->first; pad; pad = pad->next)
        pad_rest(pads, pad);
}
