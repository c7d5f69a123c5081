#include "compile_buttons.h"

#include "alloc.h"

struct builder {
    struct bindings *bindings;
    struct timed_button **by_input; /* two for each path: its positive side, and its negative */
};

typedef void binding_visitor(struct builder *builder, const struct group *group,
                             struct binding *binding);

static void visit_bindings(struct builder *builder, binding_visitor *visit)
{
    for (size_t row = 0; row < builder->bindings->row_count; row++) {
        const struct bound_action *action = &builder->bindings->actions[row];
        for (size_t index = 0; index < action->group_count; index++) {
            const struct group *group = &action->groups[index];
            for (size_t i = 0; i < group->count; i++)
                visit(builder, group, &group->bindings[i]);
        }
    }
}

static bool is_simultaneous(const struct binding *binding)
{
    return binding->window > 0;
}

static bool is_button_or_axis(const struct source *source)
{
    return source->type == VALUE_BUTTON || source->type == VALUE_AXIS;
}

/* So that the press which switches a mode counts as made before that, its input is timed too. */
static bool needs_button(const struct binding *binding)
{
    if (binding->switched_mode != NO_MODE)
        return is_button_or_axis(&binding->input);
    return is_simultaneous(binding) || binding->activator != ACTIVATOR_PLAIN;
}

static struct timed_button **button_of(const struct builder *builder, const struct source *source)
{
    return &builder->by_input[(size_t)source->path * 2 + (source->half < 0)];
}

static void offer_options(struct timed_button *button, const struct options *options)
{
    if (!button->options ||
        options->values[OPTION_THRESHOLD] < button->options->values[OPTION_THRESHOLD])
        button->options = options;
}

static void add_inputs(struct builder *builder, const struct group *group, struct binding *binding)
{
    struct bindings *bindings = builder->bindings;
    if (!needs_button(binding))
        return;
    for (size_t i = binding->modifier_count; i < binding->source_count; i++) {
        struct timed_button **button = button_of(builder, &binding->sources[i]);
        if (!*button) {
            *button = &bindings->buttons[bindings->button_count++];
            (*button)->source = binding->sources[i];
        }
        (*button)->is_member |= is_simultaneous(binding);
        (*button)->switches_mode |= binding->switched_mode != NO_MODE;
        offer_options(*button, &group->options);
    }
}

static void attach(struct timed_button *button, struct binding *binding)
{
    button->bindings = array_reserve(button->bindings, &button->binding_capacity,
                                     button->binding_count + 1, sizeof(struct binding *));
    button->bindings[button->binding_count++] = binding;
    button->switches_mode |= binding->switched_mode != NO_MODE;
    binding->button = button;
}

/* A stick that steers or walks is no press, so it never waits for a hold on the same axis. */
static void attach_to_input(struct builder *builder, const struct group *group,
                            struct binding *binding)
{
    const struct source *input = &binding->input;
    if (binding->source_count == 0 || is_simultaneous(binding) || !*button_of(builder, input))
        return;
    if (binding->takes_held && input->type != VALUE_BUTTON && !(input->flags & INPUT_UNSIGNED))
        return;
    attach(*button_of(builder, input), binding);
    if (!binding->takes_held)
        offer_options(binding->button, &group->options);
}

/* The members are in the order of their addresses, so that equal chords have equal lists. */
static struct timed_button make_chord(const struct builder *builder, const struct binding *binding)
{
    struct timed_button chord = {0};
    for (size_t i = 0; i < binding->source_count; i++) {
        struct timed_button *member = *button_of(builder, &binding->sources[i]);
        size_t place = chord.member_count++;
        for (; place > 0 && chord.members[place - 1] > member; place--)
            chord.members[place] = chord.members[place - 1];
        chord.members[place] = member;
    }
    return chord;
}

static void attach_to_chord(const struct builder *builder, struct binding *binding)
{
    struct bindings *bindings = builder->bindings;
    struct timed_button chord = make_chord(builder, binding);
    size_t index = bindings->input_button_count;
    while (index < bindings->button_count &&
           memcmp(bindings->buttons[index].members, chord.members, sizeof chord.members) != 0)
        index++;
    if (index == bindings->button_count)
        bindings->buttons[bindings->button_count++] = chord;
    attach(&bindings->buttons[index], binding);
}

void compile_buttons(struct bindings *bindings)
{
    size_t most = 0;
    for (size_t i = 0; i < bindings->count; i++) {
        const struct binding *binding = &bindings->all[i];
        if (needs_button(binding))
            most += binding->source_count - binding->modifier_count + is_simultaneous(binding);
    }
    if (most == 0)
        return;
    bindings->buttons = alloc_zeroed(most, sizeof *bindings->buttons);
    struct builder builder = {
        .bindings = bindings,
        .by_input = alloc_zeroed(bindings->path_count * 2, sizeof(struct timed_button *)),
    };
    visit_bindings(&builder, add_inputs);
    bindings->input_button_count = bindings->button_count;
    visit_bindings(&builder, attach_to_input);
    for (size_t length = MAX_CHORD; length > 1; length--) {
        for (size_t i = 0; i < bindings->count; i++) {
            if (is_simultaneous(&bindings->all[i]) && bindings->all[i].source_count == length)
                attach_to_chord(&builder, &bindings->all[i]);
        }
    }
    free(builder.by_input);
}
