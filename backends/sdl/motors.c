/* The motors of a pad on hidraw. SDL's drivers queue what they send, so nothing here waits. */
#include "hidraw_pad.h"

enum {
    SDL_MILLISECONDS = 3000,      /* after which SDL stops a rumble that has not been renewed */
    AFTERMATH_MILLISECONDS = 100, /* for which SDL may hold back a change, until an update */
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

void motors_renew(struct hidraw_pad *pad)
{
    Uint16(*levels)[2] = pad->motors.levels;
    if (!motors_need_updates(pad))
        return;
    SDL_JoystickRumble(pad->joystick, levels[0][0], levels[0][1], SDL_MILLISECONDS);
    SDL_JoystickRumbleTriggers(pad->joystick, levels[1][0], levels[1][1], SDL_MILLISECONDS);
}

bool motors_need_updates(const struct hidraw_pad *pad)
{
    const Uint16(*levels)[2] = pad->motors.levels;
    return pad->motors.quiet_from && (levels[0][0] || levels[0][1] || levels[1][0] ||
                                      levels[1][1] || SDL_GetTicks64() < pad->motors.quiet_from);
}
