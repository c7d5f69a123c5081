#include "press_options.h"

/* A turbo that is slower than this many nanoseconds a press needs no step for its next change. */
static const double LONGEST_WAIT = 1e18;

static bool toggles(const struct group *group)
{
    return group->options.values[OPTION_TOGGLE] != 0;
}

/* A change passes at once, and then nothing does for a while. */
void press_options_follow(struct bound_action *action, struct group *group, bool down,
                          nanoseconds now)
{
    struct group_state *state = &group->state;
    if (action->toggled_by == group && (!action->on || !toggles(group)))
        action->toggled_by = NULL;
    if (down == state->down)
        return;
    if (now < state->steady_until) {
        plan_step(&action->due, state->steady_until);
        return;
    }
    state->down = down;
    state->steady_until = now + from_seconds(group->options.values[OPTION_DEBOUNCE]);
    if (!down || !toggles(group))
        return;
    if (action->toggled_by)
        action->toggled_by = NULL;
    else
        action->toggled_by = group;
}

static bool apply_turbo(struct bound_action *action, const struct group *group, nanoseconds now)
{
    double half_period = (double)SECOND / (2 * group->options.values[OPTION_TURBO]);
    if (half_period > LONGEST_WAIT)
        return true;
    /* Each change is rounded to a nanosecond by itself, so that no error adds up. */
    double halves = floor(((double)(now - group->state.held_since) + 0.5) / half_period);
    nanoseconds next = group->state.held_since + llround((halves + 1) * half_period);
    plan_step(&action->due, nanoseconds_max(next, now + 1));
    return (int64_t)halves % 2 == 0;
}

bool press_options_read(struct bound_action *action, struct group *group, nanoseconds now)
{
    struct group_state *state = &group->state;
    bool held = state->down;
    if (toggles(group))
        held = action->toggled_by == group;
    if (held && !state->held)
        state->held_since = now;
    state->held = held;
    if (!held || group->options.values[OPTION_TURBO] == 0)
        return held;
    return apply_turbo(action, group, now);
}
