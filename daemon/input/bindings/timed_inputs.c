#include "timed_inputs.h"

#include "source.h"
#include "timed_button.h"

static void take_press(struct bindings *bindings, struct timed_button *button)
{
    button->state.down_at = bindings->time.now;
    button->state.pressed_on = bindings->reporter;
    timed_button_note_claims(bindings, button);
    if (button->is_member && !bindings->holding_off)
        button->state.is_gathering = true;
    else
        timed_button_press(bindings, button);
}

static void take_release(struct bindings *bindings, struct timed_button *button)
{
    if (bindings->time.is_interrupted)
        timed_button_cancel(bindings, button);
    timed_button_release(bindings, button);
}

static void read_input(struct bindings *bindings, struct timed_button *button)
{
    bool was_down = button->state.is_down;
    bool is_down = source_is_down(bindings->tree, &button->source, button->options, was_down);
    button->state.is_down = is_down;
    if (is_down && !was_down)
        take_press(bindings, button);
    if (was_down && !is_down)
        take_release(bindings, button);
}

/* How far an "&" chord has come. */
struct progress {
    size_t gathered;
    bool is_spoiled; /* a member is down for another reason, or has been let go */
    nanoseconds first;
    nanoseconds last;
    nanoseconds end; /* of its window */
};

static nanoseconds window_of(const struct bindings *bindings, const struct timed_button *chord)
{
    double seconds = 0;
    for (size_t i = 0; i < chord->binding_count; i++) {
        if (chord->bindings[i]->state.is_eligible)
            seconds = fmax(seconds, chord->bindings[i]->window);
    }
    return timed_button_scale(bindings, seconds);
}

/* Nothing has gathered for a chord none of whose bindings has the claim. */
static struct progress progress_of(struct bindings *bindings, struct timed_button *chord)
{
    struct progress progress = {.first = NEVER};
    for (size_t i = 0; i < chord->member_count; i++) {
        const struct button_state *member = &chord->members[i]->state;
        progress.is_spoiled |= member->is_gathering != member->is_down;
        if (!member->is_gathering)
            continue;
        progress.gathered++;
        progress.first = nanoseconds_min(progress.first, member->down_at);
        progress.last = nanoseconds_max(progress.last, member->down_at);
    }
    if (progress.gathered == 0 || !timed_button_note_claims(bindings, chord))
        return (struct progress){0};
    progress.end = progress.first + window_of(bindings, chord);
    return progress;
}

/* Returns until when the chord's missing members may come, or 0 if they cannot. */
static nanoseconds open_until(struct bindings *bindings, struct timed_button *chord)
{
    struct progress progress = progress_of(bindings, chord);
    if (progress.is_spoiled || bindings->time.now >= progress.end)
        return 0;
    return progress.end;
}

static bool has_member(const struct timed_button *chord, const struct timed_button *input)
{
    for (size_t i = 0; i < chord->member_count; i++) {
        if (chord->members[i] == input)
            return true;
    }
    return false;
}

static bool has_members_of(const struct timed_button *chord, const struct timed_button *other)
{
    for (size_t i = 0; i < other->member_count; i++) {
        if (!has_member(chord, other->members[i]))
            return false;
    }
    return true;
}

static bool may_become_longer(struct bindings *bindings, const struct timed_button *chord)
{
    struct timed_button *other = &bindings->buttons[bindings->input_button_count];
    for (; other->member_count > chord->member_count; other++) {
        if (has_members_of(other, chord) && open_until(bindings, other))
            return true;
    }
    return false;
}

static void press_if_complete(struct bindings *bindings, struct timed_button *chord)
{
    struct progress progress = progress_of(bindings, chord);
    if (progress.gathered < chord->member_count || progress.last > progress.end)
        return;
    if (may_become_longer(bindings, chord))
        return;
    for (size_t i = 0; i < chord->member_count; i++)
        chord->members[i]->state.is_gathering = false;
    chord->state.is_down = true;
    chord->state.down_at = progress.last;
    chord->state.pressed_on = chord->members[0]->state.pressed_on;
    timed_button_press(bindings, chord);
}

static void press_if_alone(struct bindings *bindings, struct timed_button *input)
{
    bool must_wait = false;
    for (size_t i = bindings->input_button_count; i < bindings->button_count; i++) {
        struct timed_button *chord = &bindings->buttons[i];
        nanoseconds end = has_member(chord, input) ? open_until(bindings, chord) : 0;
        if (end == 0)
            continue;
        plan_step(&bindings->due, end);
        must_wait = true;
    }
    if (must_wait)
        return;
    input->state.is_gathering = false;
    timed_button_press(bindings, input);
    if (!input->state.is_down)
        timed_button_release(bindings, input);
}

static void settle_gathering(struct bindings *bindings)
{
    for (size_t i = bindings->input_button_count; i < bindings->button_count; i++)
        press_if_complete(bindings, &bindings->buttons[i]);
    for (size_t i = 0; i < bindings->input_button_count; i++) {
        if (bindings->buttons[i].state.is_gathering)
            press_if_alone(bindings, &bindings->buttons[i]);
    }
}

/* A chord ends with the first of its members. The others do nothing until they are let go. */
static void release_if_broken(struct bindings *bindings, struct timed_button *chord)
{
    for (size_t i = 0; i < chord->member_count && chord->state.is_down; i++) {
        if (chord->members[i]->state.is_down)
            continue;
        chord->state.is_down = false;
        take_release(bindings, chord);
    }
}

void timed_inputs_step(struct bindings *bindings, bool only_switches)
{
    bool is_any_gathering = false;
    for (size_t i = 0; i < bindings->input_button_count; i++) {
        struct timed_button *input = &bindings->buttons[i];
        if (only_switches && !input->switches_mode)
            continue;
        read_input(bindings, input);
        is_any_gathering |= input->state.is_gathering;
    }
    if (is_any_gathering)
        settle_gathering(bindings);
    for (size_t i = 0; i < bindings->button_count; i++) {
        struct timed_button *button = &bindings->buttons[i];
        if (only_switches && !button->switches_mode)
            continue;
        release_if_broken(bindings, button);
        timed_button_advance(bindings, button);
    }
}
