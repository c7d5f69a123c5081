#include "stick.h"

static const float REST = 0.15F; /* a worn stick does not come back to 0 */

static bool is_pushed(const struct reading *reading)
{
    return fabsf(reading->move) > REST || fabsf(reading->rotate) > REST;
}

static bool points_at_panel(const struct interactor *interactor)
{
    const struct target *target = &interactor->target;
    return interactor->hover && target->kind == OBJECT_PANEL && target->reach != REACH_POKE;
}

static bool has_use_for_stick(const struct interactor *interactor)
{
    const path_id *paths = interactor->sources.paths;
    if (interactor->teleporting || (paths[KEY_MOVE] == PATH_NONE && paths[KEY_ROTATE] == PATH_NONE))
        return false;
    if (interactor->hold.id && interactor->hold.reach == REACH_RAY)
        return true;
    return points_at_panel(interactor);
}

void stick_follow(struct interactor *interactor)
{
    bool has_use = has_use_for_stick(interactor);
    if (has_use && !is_pushed(&interactor->before))
        interactor->has_stick = true;
    if (!has_use && !is_pushed(&interactor->now))
        interactor->has_stick = false;
}

bool stick_is_busy(const struct interactor *interactor)
{
    return interactor->has_stick && is_pushed(&interactor->now);
}

bool stick_scrolls(const struct interactor *interactor)
{
    return stick_is_busy(interactor) && points_at_panel(interactor);
}
