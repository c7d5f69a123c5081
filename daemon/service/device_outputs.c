#include "device_outputs.h"

/* Returns false if the player's devices are not to get it. */
static bool value_for_devices(const struct session *session, const struct player *player,
                              const struct held_output *held, union value *out_value)
{
    if (held->output->kind == OUTPUT_LIGHT) {
        *out_value = held->value;
        return player_config_is_on(&player->config, SETTING_GAME_LIGHTS);
    }
    /*
     * While a player rests, nothing renews a force or lets it lapse. And during a capture, a wheel
     * that turned itself would be captured.
     */
    *out_value = output_scale(held->output, held->value,
                              player_config_number(&player->config, SETTING_HAPTICS));
    return !player->mounts.resting && session->liveness.state != GAME_FROZEN;
}

static bool pushes(const struct output_state *state)
{
    return state->claimed && state->output->kind != OUTPUT_LIGHT &&
           !value_at_rest(state->output->type, &state->wanted);
}

/* The first to claim an output has it. */
static void claim(struct session *session, const struct player *player,
                  const struct held_output *const *by_number, struct device *device)
{
    for (size_t i = 0; i < device->output_count; i++) {
        struct output_state *state = &device->outputs[i];
        const struct held_output *held = by_number[state->output->number];
        if (state->claimed || !held)
            continue;
        state->claimed = value_for_devices(session, player, held, &state->wanted);
        device->is_driven = true;
        if (pushes(state) && device->owner != session->owner)
            session->liveness.drives_force = true;
    }
}

static void claim_for_player(const struct player *player, struct session *session)
{
    const struct held_output *by_number[MAX_OUTPUTS] = {0};
    for (size_t i = 0; i < player->outputs.count; i++)
        by_number[player->outputs.held[i].output->number] = &player->outputs.held[i];
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if ((placement->players & only_player(player->number)) &&
            session_may_drive(session, placement->device))
            claim(session, player, by_number, placement->device);
    }
}

static void claim_for_session(struct session *session)
{
    session->liveness.drives_force = false;
    if (!session->focused)
        return;
    for (int number = 1; number <= session->player_count; number++) {
        if (session_player(session, number)->outputs.count > 0)
            claim_for_player(session_player(session, number), session);
    }
}

/* A force that nobody claims is sent as 0. A light is sent no value at all, which gives it back. */
static void send_if_changed(struct device *device, struct output_state *state, nanoseconds now)
{
    const struct output *output = state->output;
    const union value *value = &value_rest;
    if (state->claimed)
        value = &state->wanted;
    bool is_light = output->kind == OUTPUT_LIGHT;
    bool has_changed = !value_equal(output->type, value, &state->sent) ||
                       (is_light && state->claimed != state->was_claimed);
    if (has_changed && is_light && !state->claimed)
        device->send_output(device, output->name, output->type, NULL, now);
    else if (has_changed)
        device->send_output(device, output->name, output->type, value, now);
    state->sent = *value;
    state->was_claimed = state->claimed;
    state->claimed = false;
}

void service_update_outputs(struct service *service, nanoseconds now)
{
    for (size_t i = service->session_count; i-- > 0;)
        claim_for_session(service->sessions[i]);
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *device = service->devices[i];
        if (!device->is_driven)
            continue;
        device->is_driven = false;
        for (size_t index = 0; index < device->output_count; index++) {
            device->is_driven |= device->outputs[index].claimed;
            send_if_changed(device, &device->outputs[index], now);
        }
    }
}
