#include "timed_button.h"

#include "precedence.h"

static const nanoseconds PULSE = 50 * MILLISECOND;

/* Before every time of a session, so that no press is within it. */
static const nanoseconds NO_WINDOW = -1;

nanoseconds timed_button_scale(const struct bindings *bindings, double seconds)
{
    return from_seconds(seconds * bindings->settings->service[SETTING_TIMING].number);
}

static nanoseconds time_of(const struct bindings *bindings, const struct binding *binding)
{
    if (binding->activator != ACTIVATOR_HOLD)
        return timed_button_scale(bindings, binding->seconds);
    return from_seconds(binding->seconds * bindings->settings->service[SETTING_HOLD_TIMING].number);
}

/* A mode is no meaning of a press, and has to be on before the next button goes down. */
static bool holds_mode(const struct binding *binding)
{
    return binding->switched_mode != NO_MODE && binding->activator == ACTIVATOR_PLAIN &&
           !binding->toggles;
}

static bool is_armed_for(const struct binding *binding, enum activator activator)
{
    return binding->state.armed && binding->activator == activator && !holds_mode(binding);
}

/* Returns the latest time that an armed binding of that kind waits for, or NO_WINDOW. */
static nanoseconds window_end(const struct bindings *bindings, const struct timed_button *button,
                              enum activator activator)
{
    nanoseconds end = NO_WINDOW;
    for (size_t i = 0; i < button->binding_count; i++) {
        const struct binding *binding = button->bindings[i];
        if (is_armed_for(binding, activator))
            end = nanoseconds_max(end, button->state.pressed_at + time_of(bindings, binding));
    }
    return end;
}

static bool has_armed(const struct bindings *bindings, const struct timed_button *button,
                      enum activator activator)
{
    return window_end(bindings, button, activator) != NO_WINDOW;
}

static void switch_on(struct bindings *bindings, struct binding *binding)
{
    binding->state.on = true;
    mark_stale(bindings, binding->action);
}

static void pulse(struct bindings *bindings, struct binding *binding, nanoseconds length)
{
    binding->state.needs_gap = binding->state.was_pressed;
    binding->state.pulse_end = bindings->time.now + length;
    mark_stale(bindings, binding->action);
}

static bool is_tapped(const struct bindings *bindings, const struct timed_button *button,
                      const struct binding *binding)
{
    return is_armed_for(binding, ACTIVATOR_TAP) &&
           button->state.press_length <= time_of(bindings, binding);
}

/* Returns true if a press that is over, and was no hold or double, would reach some binding. */
static bool wants_short_press(const struct bindings *bindings, const struct timed_button *button)
{
    for (size_t i = 0; i < button->binding_count; i++) {
        if (is_tapped(bindings, button, button->bindings[i]))
            return true;
    }
    return has_armed(bindings, button, ACTIVATOR_PLAIN);
}

static void give_short_press(struct bindings *bindings, struct timed_button *button)
{
    button->state.phase = PHASE_UP;
    bool is_tap = false;
    for (size_t i = 0; i < button->binding_count; i++) {
        if (!is_tapped(bindings, button, button->bindings[i]))
            continue;
        pulse(bindings, button->bindings[i], PULSE);
        is_tap = true;
    }
    for (size_t i = 0; i < button->binding_count && !is_tap; i++) {
        if (is_armed_for(button->bindings[i], ACTIVATOR_PLAIN))
            pulse(bindings, button->bindings[i], PULSE);
    }
}

/* A double needs the claim at both presses. Returns true if the second has switched one on. */
static bool give_double(struct bindings *bindings, struct timed_button *button)
{
    nanoseconds interval = button->state.down_at - button->state.pressed_at;
    bool is_double = false;
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        if (!is_armed_for(binding, ACTIVATOR_DOUBLE) || !binding->state.is_eligible)
            continue;
        if (interval > time_of(bindings, binding))
            continue;
        switch_on(bindings, binding);
        is_double = true;
    }
    return is_double;
}

bool timed_button_note_claims(struct bindings *bindings, struct timed_button *button)
{
    bool has_any = false;
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        binding->state.is_eligible =
            accepts_press(bindings, binding) && precedence_allows_press(bindings, binding);
        has_any |= binding->state.is_eligible;
    }
    return has_any;
}

void timed_button_press(struct bindings *bindings, struct timed_button *button)
{
    struct button_state *state = &button->state;
    bool is_double = state->phase == PHASE_AWAITING_SECOND && give_double(bindings, button);
    if (state->phase == PHASE_AWAITING_SECOND && !is_double)
        give_short_press(bindings, button);

    state->pressed_at = state->down_at;
    state->phase = is_double ? PHASE_DECIDED : PHASE_UNDECIDED;
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        binding->state.armed = binding->state.is_eligible;
        if (!binding->state.armed)
            continue;
        timed_button_cancel_modifiers(bindings, binding);
        if (holds_mode(binding))
            switch_on(bindings, binding);
    }
}

void timed_button_release(struct bindings *bindings, struct timed_button *button)
{
    struct button_state *state = &button->state;
    if (state->phase == PHASE_UP || state->phase == PHASE_AWAITING_SECOND)
        return;
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        binding->state.on = false;
        mark_stale(bindings, binding->action);
        if (is_armed_for(binding, ACTIVATOR_RELEASE))
            pulse(bindings, binding, from_seconds(binding->seconds));
    }
    if (state->phase != PHASE_UNDECIDED) {
        state->phase = PHASE_UP;
        return;
    }
    state->press_length = bindings->time.now - state->pressed_at;
    state->phase = PHASE_AWAITING_SECOND;
    if (bindings->time.now >= window_end(bindings, button, ACTIVATOR_DOUBLE))
        give_short_press(bindings, button);
}

/* A tap outlasts its modifiers, since people let go of both at about the same time. */
static void drop_lost_bindings(struct bindings *bindings, struct timed_button *button)
{
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        struct binding_state *state = &binding->state;
        bool needs_modifiers = state->on || binding->activator == ACTIVATOR_HOLD;
        bool is_lost = needs_modifiers && !state->modifiers_held;
        if (!bindings->actions[binding->action].on && !binding->takes_held) {
            is_lost = true;
            state->pulse_end = 0;
        }
        if (!is_lost)
            continue;
        state->armed = false;
        state->on = false;
    }
}

static void give_holds(struct bindings *bindings, struct timed_button *button)
{
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        if (!is_armed_for(binding, ACTIVATOR_HOLD) || binding->state.on)
            continue;
        nanoseconds start = button->state.pressed_at + time_of(bindings, binding);
        if (bindings->time.now < start) {
            plan_step(&bindings->due, start);
            continue;
        }
        switch_on(bindings, binding);
        button->state.phase = PHASE_HELD;
    }
}

/* While a hold is possible, only the release can show that a press is a plain one. */
static void give_plain_press(struct bindings *bindings, struct timed_button *button)
{
    if (has_armed(bindings, button, ACTIVATOR_HOLD) ||
        !has_armed(bindings, button, ACTIVATOR_PLAIN))
        return;
    nanoseconds known = nanoseconds_max(window_end(bindings, button, ACTIVATOR_TAP),
                                        window_end(bindings, button, ACTIVATOR_DOUBLE));
    if (bindings->time.now < known) {
        plan_step(&bindings->due, known);
        return;
    }
    button->state.phase = PHASE_DECIDED;
    for (size_t i = 0; i < button->binding_count; i++) {
        struct binding *binding = button->bindings[i];
        if (!is_armed_for(binding, ACTIVATOR_PLAIN) || !binding->state.modifiers_held)
            continue;
        binding->state.needs_gap = binding->state.was_pressed && !bindings->holding_off;
        /* A press that comes late lasts at least as long as a pulse, or a game could miss it. */
        binding->state.pulse_end = 0;
        if (bindings->time.now > button->state.pressed_at)
            binding->state.pulse_end = bindings->time.now + PULSE;
        switch_on(bindings, binding);
    }
}

/* If the input is down again but still gathers, that may yet be the second press. */
static void await_second(struct bindings *bindings, struct timed_button *button)
{
    if (button->state.is_gathering || !wants_short_press(bindings, button))
        return;
    nanoseconds end = window_end(bindings, button, ACTIVATOR_DOUBLE);
    if (bindings->time.now < end)
        plan_step(&bindings->due, end);
    else
        give_short_press(bindings, button);
}

void timed_button_advance(struct bindings *bindings, struct timed_button *button)
{
    const struct button_state *state = &button->state;
    if (bindings->all_stale)
        drop_lost_bindings(bindings, button);
    if (state->phase == PHASE_UNDECIDED || state->phase == PHASE_HELD)
        give_holds(bindings, button);
    if (state->phase == PHASE_UNDECIDED)
        give_plain_press(bindings, button);
    if (state->phase == PHASE_AWAITING_SECOND)
        await_second(bindings, button);
}

static void disarm(struct timed_button *button)
{
    struct button_state *state = &button->state;
    for (size_t i = 0; i < button->binding_count; i++)
        button->bindings[i]->state.armed = button->bindings[i]->state.on;
    state->is_gathering = false;
    if (state->phase == PHASE_AWAITING_SECOND)
        state->phase = PHASE_UP;
    else if (state->phase != PHASE_UP)
        state->phase = PHASE_DECIDED;
}

void timed_button_cancel(struct bindings *bindings, struct timed_button *button)
{
    disarm(button);
    for (size_t i = 0; i < button->binding_count; i++) {
        button->bindings[i]->state.pulse_end = 0;
        mark_stale(bindings, button->bindings[i]->action);
    }
}

static bool is_modifier_of(const struct timed_button *button, const struct binding *binding)
{
    for (size_t i = 0; i < binding->modifier_count && button->member_count == 0; i++) {
        if (button->source.path == binding->sources[i].path)
            return true;
    }
    return false;
}

static bool holds_mode_of(const struct timed_button *button, const struct binding *binding)
{
    for (size_t i = 0; i < button->binding_count && binding->mode != NO_MODE; i++) {
        const struct binding *other = button->bindings[i];
        if (holds_mode(other) && other->state.on && other->switched_mode == binding->mode)
            return true;
    }
    return false;
}

void timed_button_cancel_modifiers(struct bindings *bindings, const struct binding *binding)
{
    if (binding->modifier_count == 0 && binding->mode == NO_MODE)
        return;
    for (size_t i = 0; i < bindings->button_count; i++) {
        struct timed_button *button = &bindings->buttons[i];
        if (button->state.phase != PHASE_UNDECIDED && !button->state.is_gathering)
            continue;
        if (is_modifier_of(button, binding) || holds_mode_of(button, binding))
            disarm(button);
    }
}
