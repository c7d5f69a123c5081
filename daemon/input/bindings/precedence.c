#include "precedence.h"

#include <assert.h>

#include "shape.h"

static bool modifiers_held(const struct path_tree *tree, const struct binding *binding)
{
    for (size_t i = 0; i < binding->modifier_count; i++) {
        const struct source *source = &binding->sources[i];
        double level = take_half(path_tree_value(tree, source->path)->numbers[0], source->half);
        if (!past_threshold(level, DEFAULT_THRESHOLD, binding->state.modifiers_held))
            return false;
    }
    return true;
}

static size_t place_of(const struct bindings *bindings, path_id path, int half)
{
    assert(path < bindings->path_count && half >= -1 && half <= 1);
    return path * HALVES + (uint32_t)(half + 1);
}

static uint8_t *claim_on(const struct bindings *bindings, path_id path, int half)
{
    return &bindings->claims[place_of(bindings, path, half)];
}

/* No mode takes the input that switches a mode, or there could be no way out of it. */
static bool modes_allow(const struct bindings *bindings, const struct binding *binding)
{
    uint64_t rank = bindings->mode_ranks[binding->mode];
    if (rank == 0)
        return false;
    for (size_t i = binding->modifier_count; i < binding->source_count; i++) {
        if (rank < bindings->mode_claims[binding->sources[i].pair] &&
            binding->switched_mode == NO_MODE)
            return false;
    }
    return true;
}

/* The longer chord may end in the same half of an axis, in the whole axis, or in its pair. */
static bool chords_allow(const struct bindings *bindings, const struct binding *binding)
{
    if (!binding->state.modifiers_held)
        return false;
    uint8_t count = binding->modifier_count;
    for (size_t i = count; i < binding->source_count; i++) {
        const struct source *source = &binding->sources[i];
        if (count < *claim_on(bindings, source->path, source->half) ||
            count < *claim_on(bindings, source->path, 0) ||
            count < *claim_on(bindings, source->pair, 0))
            return false;
    }
    return true;
}

static bool can_claim(const struct bindings *bindings, const struct binding *binding)
{
    return bindings->actions[binding->action].on && binding->state.modifiers_held &&
           !binding->is_replaced;
}

/* A mode that names one direction of a stick takes the whole stick. */
static void claim_for_mode(struct bindings *bindings, const struct binding *binding)
{
    uint64_t rank = bindings->mode_ranks[binding->mode];
    for (size_t i = binding->modifier_count; i < binding->source_count; i++) {
        uint64_t *claim = &bindings->mode_claims[binding->sources[i].pair];
        if (rank > *claim)
            *claim = rank;
    }
}

static void claim_for_chord(struct bindings *bindings, const struct binding *binding)
{
    uint8_t *claim = claim_on(bindings, binding->input.path, binding->input.half);
    if ((binding->input.flags & INPUT_DERIVED) && value_width(binding->input.type) == 2)
        claim = claim_on(bindings, binding->input.pair, 0);
    if (binding->modifier_count > *claim)
        *claim = binding->modifier_count;
}

/* The members of an "&" chord are not taken: they pass once they are known to be alone. */
static void note_taken(struct bindings *bindings, const struct binding *binding)
{
    if (binding->passes || binding->source_count == 0 || binding->window > 0)
        return;
    if (activator_spares_quick_press(binding->activator))
        return;
    if (binding->is_stock_key && bindings->stock_keys != STOCK_KEYS_ONLY_PLAY)
        return;
    if (can_claim(bindings, binding) && modes_allow(bindings, binding))
        bindings->taken[place_of(bindings, binding->input.path, binding->input.half)] = true;
}

static bool is_taken(const struct bindings *bindings, const struct source *source)
{
    return bindings->taken[place_of(bindings, source->path, source->half)] ||
           bindings->taken[place_of(bindings, source->path, 0)] ||
           bindings->taken[place_of(bindings, source->pair, 0)];
}

/* Returns how much of the input's value reaches the game anyway, from the device itself. */
static double heard_directly(const struct bindings *bindings, const struct source *source)
{
    if (bindings->is_reporter_kept)
        return 0;
    path_id physical = bindings->tree->paths[source->path].physical;
    return path_tree_value(bindings->tree, physical)->numbers[0];
}

double precedence_passing_amount(const struct bindings *bindings, const struct binding *binding)
{
    const struct source *source = &binding->input;
    if (is_taken(bindings, source))
        return 0;
    double value = path_tree_value(bindings->tree, source->path)->numbers[0];
    if (value == 0)
        return 0;
    return take_half(value - heard_directly(bindings, source), source->half);
}

void precedence_update(struct bindings *bindings)
{
    memset(bindings->claims, 0, bindings->claim_count);
    memset(bindings->mode_claims, 0, bindings->path_count * sizeof *bindings->mode_claims);
    struct binding *end = bindings->all + bindings->count;
    for (struct binding *binding = bindings->all; binding < end; binding++) {
        binding->state.modifiers_held = modifiers_held(bindings->tree, binding);
        if (binding->mode != NO_MODE && can_claim(bindings, binding))
            claim_for_mode(bindings, binding);
    }
    for (const struct binding *binding = bindings->all; binding < end; binding++) {
        if (binding->modifier_count > 0 && can_claim(bindings, binding) &&
            modes_allow(bindings, binding))
            claim_for_chord(bindings, binding);
    }
    if (!bindings->list->has_virtual)
        return;
    memset(bindings->taken, 0, bindings->claim_count);
    for (const struct binding *binding = bindings->all; binding < end; binding++)
        note_taken(bindings, binding);
}

/* A key that a remap presses from another device is meant as that key. */
static bool stock_keys_play(const struct bindings *bindings)
{
    return bindings->stock_keys != STOCK_KEYS_SILENT && bindings->reporter &&
           bindings->reporter->has_keys;
}

bool precedence_allows_press(const struct bindings *bindings, const struct binding *binding)
{
    if (binding->is_replaced)
        return false;
    if (binding->passes && precedence_passing_amount(bindings, binding) == 0)
        return false;
    if (binding->is_stock_key && !stock_keys_play(bindings))
        return false;
    return modes_allow(bindings, binding) && chords_allow(bindings, binding);
}

bool precedence_allows_amount(const struct bindings *bindings, struct binding *binding)
{
    if (binding->is_replaced)
        return false;
    if (!is_held_from_before(&bindings->tree->paths[binding->input.path], binding->input.flags))
        binding->state.in_mode = modes_allow(bindings, binding);
    return binding->state.in_mode && chords_allow(bindings, binding);
}
