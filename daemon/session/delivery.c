#include "delivery.h"

#include "pending_work.h"
#include "pick_up.h"
#include "seating.h"
#include "session_files.h"
#include "ticks.h"

static bool presses_escape(const struct device *device)
{
    if (!device->pressed)
        return false;
    for (size_t i = 0; i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        if (strcmp(device->device_class->inputs[index].name, "esc") == 0)
            return device->inputs[index].value.numbers[0] != 0;
    }
    return false;
}

/* Returns the players who had a capture. They are not to see the key that cancelled it. */
static player_set cancel_captures(struct session *session)
{
    player_set cancelled = 0;
    for (int number = 1; number <= session->player_count; number++) {
        struct player *player = session_player(session, number);
        if (!player->capture)
            continue;
        cancelled |= only_player(number);
        player_cancel_capture(player);
    }
    return cancelled;
}

/*
 * No player sees the press with which a device joins, even when the device's twin reports it again.
 * Returns true if this report is that second one.
 */
static bool swallow_echo(struct session *session, struct placement *placement)
{
    if (session->context.time >= placement->echo_ends || !placement->device->pressed)
        return false;
    placement->echo_ends = 0;
    seating_remount(session, placement);
    return true;
}

static void report_to(struct session *session, player_set players, const struct device *device)
{
    for (; players; players &= players - 1) {
        struct player *player = session_first_of(session, players);
        player_report(player, device);
        session_plan_tick(session, player);
    }
}

static void deliver(struct session *session, struct placement *placement)
{
    const struct device *device = placement->device;
    player_set cancelled = 0;
    if (presses_escape(device))
        cancelled = cancel_captures(session);

    /* An Escape that cancels a capture moves no device, and makes nobody join. */
    bool is_heard = true;
    if (!cancelled)
        is_heard = session_follow_use(session, placement);
    bool is_echo = swallow_echo(session, placement);
    if (!is_heard)
        return;
    if (!is_echo)
        report_to(session, placement->players & ~cancelled, device);
    if (!placement->players && device->pressed && !cancelled)
        seating_join(session, placement);
}

/* The window may hear of the key that ends the typing before we do. It is still no press. */
static void swallow_typed_keys(struct session *session, const struct placement *keyboard)
{
    for (player_set players = keyboard->players; players; players &= players - 1) {
        struct mounts *mounts = &session_first_of(session, players)->mounts;
        struct mount *mount = mounts_find(mounts, keyboard->device);
        mounts_set_muted(mounts, mount, mount->is_muted);
    }
}

/* A recording takes what the focused game hears, and that may come from the game's own window. */
static void overhear(struct session *session, const struct device *device, nanoseconds now)
{
    if (!device->fallback || !device_is_of_desk(device))
        return;
    if (!session->focused || session->manual_clock)
        return;
    session_catch_up(session, now);
    session_tell_device(session, device, DEVICE_OVERHEARD);
}

void session_report(struct session *session, const struct device *device, nanoseconds now)
{
    if (device->new_identity && assignment_find(&session->assignment, device))
        session_follow_profiles(session, session_everybody(session));
    struct placement *placement = NULL;
    if (session->focused || session->pending_players)
        placement = assignment_find(&session->assignment, device);
    if (!placement) {
        overhear(session, device, now);
        return;
    }
    session_run_overdue_steps(session, now);
    session_catch_up(session, now);
    /* Pending work comes first, or a player who has yet to come to rest would miss a release. */
    while (placement->players & session->pending_players)
        session_do_work_of(session, first_player(placement->players & session->pending_players));
    if (now < session->typing_ended && device->device_class->has_keys)
        swallow_typed_keys(session, placement);
    else if (session_hears(session, device))
        deliver(session, placement);
    if (session->focused)
        session_tell_device(session, device, DEVICE_REPORTED);
}
