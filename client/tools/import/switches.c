#include "switches.h"

#include <string.h>

#include "alloc.h"
#include "text.h"

enum {
    LAST_BUTTON = 255,
};

void control_of(const char *input, char out_control[WORD_SIZE])
{
    word_copy(out_control, input + strspn(input, "+-"));
    bool is_axis = ends_with(out_control, "/x") || ends_with(out_control, "/y");
    if (is_axis)
        out_control[strlen(out_control) - 2] = '\0';
}

bool input_is_analog(const char *input)
{
    return strchr("+-", *input) || starts_with(input, "trigger_") ||
           (starts_with(input, "thumbstick_") && !ends_with(input, "/click"));
}

static bool is_same_gesture(const struct press *a, const struct press *b)
{
    return strcmp(a->input, b->input) == 0 && strcmp(a->modifier, b->modifier) == 0 &&
           a->kind == b->kind && a->seconds == b->seconds;
}

/* True if the one leads back from where the other leads. */
static bool undoes(const struct layout *layout, const struct layout_switch *back,
                   const struct layout_switch *there)
{
    if (there->kind == SWITCH_ADD)
        return back->kind == SWITCH_REMOVE && back->target == there->target;
    return there->kind == SWITCH_CHANGE && back->kind == SWITCH_CHANGE &&
           back->press.mode == there->target &&
           back->target == layout_set_of(layout, there->press.mode);
}

/* A press that switches, and a release of the same button that switches back, are a hold. */
static void join_presses_and_releases(struct layout *layout)
{
    for (size_t i = layout->switch_count; i-- > 0;) {
        const struct layout_switch *back = &layout->switches[i];
        for (size_t j = 0; back->press.kind == PRESS_RELEASE && j < layout->switch_count; j++) {
            struct layout_switch *there = &layout->switches[j];
            if (there->press.kind == PRESS_RELEASE || !undoes(layout, back, there) ||
                strcmp(there->press.input, back->press.input) != 0)
                continue;
            there->kind = SWITCH_HOLD;
            array_remove(layout->switches, &layout->switch_count, i, sizeof *back);
            break;
        }
    }
}

/* A toggle cannot stand for a removal from outside, since that may come while the layer is off. */
static void drop_stray_removals(struct layout *layout)
{
    notes_move(layout->notes, 0, "%s", "");
    for (size_t i = layout->switch_count; i-- > 0;) {
        const struct layout_switch *one = &layout->switches[i];
        if (one->kind != SWITCH_REMOVE || one->press.mode == one->target)
            continue;
        notes_add(layout->notes, IMPORT_LEFT_OUT, NULL,
                  "Removing the layer \"%s\" from outside that layer, with %s.",
                  layout->modes[one->target].title, one->press.input);
        array_remove(layout->switches, &layout->switch_count, i, sizeof *one);
    }
}

static bool binds(const struct layout *layout, int mode, const char *input)
{
    for (size_t i = 0; i < layout->binding_count; i++) {
        const struct press *press = &layout->bindings[i].press;
        if (press->mode == mode && strcmp(press->input, input) == 0)
            return true;
    }
    return false;
}

static bool uses(const struct layout *layout, int mode, const char *input)
{
    for (size_t i = 0; i < layout->switch_count; i++) {
        const struct press *press = &layout->switches[i].press;
        if (press->mode == mode && strcmp(press->input, input) == 0)
            return true;
    }
    return binds(layout, mode, input);
}

/* True if a press leaves the mode on, as opposed to holding it. */
static bool is_latched(const struct layout *layout, int mode)
{
    for (size_t i = 0; i < layout->switch_count; i++) {
        const struct layout_switch *one = &layout->switches[i];
        if (one->target == mode && (one->kind == SWITCH_ADD || one->kind == SWITCH_CHANGE))
            return mode != BASE_MODE;
    }
    return false;
}

static const struct layout_switch *find_way_back(const struct layout *layout,
                                                 const struct layout_switch *there)
{
    for (size_t i = 0; i < layout->switch_count; i++) {
        const struct layout_switch *back = &layout->switches[i];
        if (back->press.mode == there->target && is_same_gesture(&back->press, &there->press) &&
            undoes(layout, back, there))
            return back;
    }
    return NULL;
}

/* True if a plain line of [modes] does what the switch did, whichever mode is on. */
static bool needs_no_spare(const struct layout *layout, const struct layout_switch *one)
{
    const char *input = one->press.input;
    const struct layout_switch *back = find_way_back(layout, one);
    if (one->press.mode != BASE_MODE || binds(layout, one->target, input))
        return false;
    if (one->kind != SWITCH_HOLD && (!back || binds(layout, BASE_MODE, input)))
        return false;
    for (int mode = 1; mode < layout->mode_count; mode++) {
        bool is_set = layout->modes[mode].parent == NO_MODE;
        if (mode == one->target && (back || !uses(layout, mode, input)))
            continue;
        if (uses(layout, mode, input) || is_set)
            return false;
    }
    return true;
}

static const struct spare_button *find_spare(const struct switching *switching, int mode,
                                             const char *input)
{
    for (size_t i = 0; i < switching->spare_count; i++) {
        const struct spare_button *spare = &switching->spares[i];
        if (spare->mode == mode && strcmp(spare->input, input) == 0)
            return spare;
    }
    return NULL;
}

static bool is_way_back_without_spare(const struct layout *layout, const struct layout_switch *back)
{
    for (size_t i = 0; i < layout->switch_count; i++) {
        const struct layout_switch *there = &layout->switches[i];
        if (find_way_back(layout, there) == back && needs_no_spare(layout, there))
            return true;
    }
    return false;
}

static void add_spare(struct switching *switching, const struct press *press)
{
    if (find_spare(switching, press->mode, press->input))
        return;
    struct spare_button *spare = &switching->spares[switching->spare_count];
    spare->mode = press->mode;
    word_copy(spare->input, press->input);
    snprintf(spare->name, sizeof spare->name, "button/%zu", LAST_BUTTON - switching->spare_count);
    switching->spare_count++;
}

static bool hides(const struct layout *layout, int mode, const char *input)
{
    const struct layout_mode *own = &layout->modes[mode];
    bool is_hidden = own->parent == NO_MODE || uses(layout, mode, input);
    for (const char *const *hidden = own->hidden; hidden && *hidden; hidden++)
        is_hidden |= strcmp(*hidden, input) == 0;
    return is_hidden;
}

bool switching_is_undone(const struct layout *layout, const struct spare_button *spare, int mode)
{
    if (mode == spare->mode || mode == BASE_MODE || !hides(layout, mode, spare->input))
        return false;
    if (spare->mode == BASE_MODE)
        return true;
    /* A set that is held lies over the one from which it was entered. */
    for (size_t i = 0; i < layout->switch_count; i++) {
        const struct layout_switch *one = &layout->switches[i];
        if (one->target == mode && one->press.mode == spare->mode && one->kind != SWITCH_CHANGE)
            return true;
    }
    return layout->modes[mode].parent == spare->mode;
}

static void rename_modifier(const struct switching *switching, const struct layout *layout,
                            struct press *press)
{
    if (!*press->modifier || input_is_analog(press->modifier))
        return;
    for (int mode = press->mode; mode != NO_MODE; mode = layout->modes[mode].parent) {
        const struct spare_button *spare = find_spare(switching, mode, press->modifier);
        if (spare)
            word_copy(press->modifier, spare->name);
        if (spare || hides(layout, mode, press->modifier))
            return;
    }
}

static void add_input(struct switching *switching, int target, const struct press *press)
{
    for (size_t i = 0; i < switching->input_count; i++) {
        const struct mode_input *other = &switching->inputs[i];
        if (other->target == target && is_same_gesture(&other->press, press))
            return;
    }
    if (target != BASE_MODE)
        switching->inputs[switching->input_count++] = (struct mode_input){target, *press};
}

static void add_switch(struct switching *switching, const struct layout *layout,
                       const struct layout_switch *one)
{
    struct press press = one->press;
    rename_modifier(switching, layout, &press);
    const struct spare_button *spare = find_spare(switching, press.mode, press.input);
    if (spare)
        word_copy(press.input, spare->name);
    press.toggles |= one->kind != SWITCH_HOLD;
    add_input(switching, one->target, &press);
    if (one->kind != SWITCH_CHANGE)
        return;
    for (int mode = press.mode; mode != NO_MODE; mode = layout->modes[mode].parent) {
        if (is_latched(layout, mode))
            add_input(switching, mode, &press);
    }
}

/* The press is judged after the switch, so what else it does has to hold in every mode. */
static void move_to_spare(const struct switching *switching, struct press *press)
{
    const struct spare_button *spare = find_spare(switching, press->mode, press->input);
    if (!spare || input_is_analog(press->input))
        return;
    word_copy(press->input, spare->name);
    press->mode = BASE_MODE;
}

struct switching *switching_create(struct layout *layout)
{
    struct switching *switching = alloc_zeroed(1, sizeof *switching);
    join_presses_and_releases(layout);
    drop_stray_removals(layout);
    const struct layout_switch *end = layout->switches + layout->switch_count;
    for (const struct layout_switch *one = layout->switches; one < end; one++) {
        if (!needs_no_spare(layout, one) && !is_way_back_without_spare(layout, one))
            add_spare(switching, &one->press);
    }
    for (const struct layout_switch *one = layout->switches; one < end; one++)
        add_switch(switching, layout, one);
    for (size_t i = 0; i < layout->binding_count; i++)
        rename_modifier(switching, layout, &layout->bindings[i].press);
    for (size_t i = 0; i < layout->binding_count; i++)
        move_to_spare(switching, &layout->bindings[i].press);
    return switching;
}
