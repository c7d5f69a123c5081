#include "motors.h"

#include "node_list.h"

enum {
    SDL_MILLISECONDS = 3000,      /* after which SDL stops a rumble that has not been renewed */
    AFTERMATH_MILLISECONDS = 100, /* for which SDL may hold back a change, until an update */
    HOLD_OFF_MILLISECONDS = 100,  /* between two requests to the brakes */
    REPEAT_MILLISECONDS = 30,     /* within which SDL has sent what it has queued */
};

static Uint16 to_level(double level)
{
    return (Uint16)SDL_lround(level * UINT16_MAX);
}

void motors_set(struct hidraw_pad *pad, bool of_triggers, const union value *levels)
{
    Uint16 *kept = pad->motors.levels[of_triggers];
    kept[0] = to_level(levels->numbers[0]);
    kept[1] = to_level(levels->numbers[1]);
    pad->motors.quiet_from = SDL_GetTicks64() + AFTERMATH_MILLISECONDS;
    motors_renew(pad);
}

void motors_follow_light_bar(struct hidraw_pad *pad)
{
    struct motors *motors = &pad->motors;
    Uint64 now = SDL_GetTicks64();
    if (now >= motors->quiet_from || motors->repeat_at)
        return;
    motors->repeat_at = now + REPEAT_MILLISECONDS;
    motors->quiet_from = now + AFTERMATH_MILLISECONDS;
}

/* SDL does not send the same levels twice, so this gives it a difference that no motor can show. */
static void repeat_if_due(struct hidraw_pad *pad)
{
    struct motors *motors = &pad->motors;
    if (!motors->repeat_at || SDL_GetTicks64() < motors->repeat_at)
        return;
    motors->repeat_at = 0;
    const Uint16 *levels = motors->levels[0];
    SDL_JoystickRumble(pad->joystick, levels[0] ^ 1, levels[1], SDL_MILLISECONDS);
}

static bool are_running(const struct motors *motors)
{
    const Uint16(*levels)[2] = motors->levels;
    return levels[0][0] || levels[0][1] || levels[1][0] || levels[1][1];
}

/* A pair of Joy-Cons has no node of its own, so each half gets a brake. */
static void create_brakes(struct hidraw_pad *pad)
{
    struct backend_host *host = pad->pad.host;
    struct brake **brakes = pad->motors.brakes;
    pad->motors.has_tried_brakes = true;
    if (!pad->controller)
        return;
    SDL_GameControllerType type = SDL_GameControllerGetType(pad->controller);
    if (pad->fd >= 0) {
        brakes[0] = brake_create(host, SDL_JoystickPath(pad->joystick), type);
        return;
    }
    size_t count = 0;
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        bool is_half = (node->verdict.roles & ROLE_JOYSTICK) &&
                       database_is_same_pad(pad->joystick, &node->facts);
        if (is_half && count < MAX_PAD_NODES)
            brakes[count++] = brake_create(host, node->facts.hidraw, type);
    }
}

static void hold_off_brakes(struct hidraw_pad *pad, bool motors_run)
{
    if (!pad->motors.has_tried_brakes)
        create_brakes(pad);
    for (size_t i = 0; i < MAX_PAD_NODES; i++)
        brake_hold_off(pad->motors.brakes[i], motors_run);
    pad->motors.held_off_at = 0;
    if (motors_run)
        pad->motors.held_off_at = SDL_GetTicks64();
}

static void follow_with_brakes(struct hidraw_pad *pad)
{
    const struct motors *motors = &pad->motors;
    Uint64 elapsed = SDL_GetTicks64() - motors->held_off_at;
    /* The brakes may have acted. SDL does not know, and would not send the same levels again. */
    if (motors->held_off_at && elapsed >= BRAKE_MILLISECONDS) {
        SDL_JoystickRumble(pad->joystick, 0, 0, 0);
        SDL_JoystickRumbleTriggers(pad->joystick, 0, 0, 0);
    }
    if (are_running(motors) && (!motors->held_off_at || elapsed >= HOLD_OFF_MILLISECONDS))
        hold_off_brakes(pad, true);
}

void motors_renew(struct hidraw_pad *pad)
{
    Uint16(*levels)[2] = pad->motors.levels;
    if (!motors_need_updates(pad))
        return;
    follow_with_brakes(pad);
    repeat_if_due(pad);
    SDL_JoystickRumble(pad->joystick, levels[0][0], levels[0][1], SDL_MILLISECONDS);
    SDL_JoystickRumbleTriggers(pad->joystick, levels[1][0], levels[1][1], SDL_MILLISECONDS);

    /* Only after the aftermath has SDL surely sent its own stop. */
    bool has_stopped = !are_running(&pad->motors) && SDL_GetTicks64() >= pad->motors.quiet_from;
    if (has_stopped && pad->motors.held_off_at)
        hold_off_brakes(pad, false);
}

bool motors_need_updates(const struct hidraw_pad *pad)
{
    const struct motors *motors = &pad->motors;
    return are_running(motors) || motors->held_off_at || motors->repeat_at ||
           SDL_GetTicks64() < motors->quiet_from;
}

void motors_finish(struct hidraw_pad *pad)
{
    for (size_t i = 0; i < MAX_PAD_NODES; i++)
        brake_destroy(pad->motors.brakes[i]);
}
