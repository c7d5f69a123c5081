#include "player_leds.h"

/* Of the games that hear the pad, the latest with focus decides, else the latest. */
static const struct placement *deciding_placement(const struct service *service,
                                                  const struct device *device)
{
    const struct placement *best = NULL;
    bool best_has_focus = false;
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        const struct placement *placement = assignment_find(&session->assignment, device);
        if (!placement || session->manual_clock || !session_is_game(session))
            continue;
        bool has_focus = session_may_use(session, device);
        if (has_focus || !best_has_focus) {
            best = placement;
            best_has_focus = has_focus;
        }
    }
    return best;
}

void service_update_player_leds(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *device = service->devices[i];
        if (device->device_class->group != GROUP_NONE || !device->send_output)
            continue;
        const struct placement *placement = deciding_placement(service, device);
        if (placement && first_player(placement->players) != device->shown_player) {
            device->shown_player = first_player(placement->players);
            device->send_output(device, "player_led", VALUE_INTEGER,
                                &(union value){.integer = device->shown_player}, now);
        }
    }
}
