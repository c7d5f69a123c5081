#include "touch.h"

#include <math.h>

static const double HEIGHT = 0.5; /* in widths; it is about that on all of Sony's pads */
static const double COUNTS_PER_WIDTH = 1000;

struct touch_result touch_step(struct touch *touch, const struct player_settings *settings,
                               const double *cursor)
{
    struct touch_result result = {0};
    if (!cursor) {
        touch->is_down = false;
        return result;
    }
    double place[2] = {cursor[0], -cursor[1] * HEIGHT};
    if (!touch->is_down)
        *touch = (struct touch){true, {place[0], place[1]}, {place[0], place[1]}};

    double gain = COUNTS_PER_WIDTH * settings->service[SETTING_TOUCHPAD_SENSITIVITY].number;
    double full_push = fmax(settings->service[SETTING_TOUCHPAD_STICK_TRAVEL].number,
                            hypot(place[0] - touch->origin[0], place[1] - touch->origin[1]));
    for (size_t axis = 0; axis < 2; axis++) {
        result.counts[axis] = (place[axis] - touch->place[axis]) * gain;
        result.stick[axis] = (place[axis] - touch->origin[axis]) / full_push;
        touch->place[axis] = place[axis];
    }
    return result;
}
