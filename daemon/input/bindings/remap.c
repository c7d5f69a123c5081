#include "remap.h"

#include "alloc.h"
#include "shape.h"

/*
 * An input that is a source or a target, and that the remap therefore writes. A pair is followed by
 * its x and y.
 */
struct outlet {
    path_id path;
    path_id physical;
    enum value_type type;
    unsigned flags;      /* the input's */
    mode_id wanted_mode; /* the latest of the modes that are on and have it as a source */
    mode_id mode;        /* whose links it follows; that lags while it is held */
    bool keeps_positive; /* which of its own halves it still acts as */
    bool keeps_negative;
    union value value;
};

/* A mode that some link is in. */
struct remap_mode {
    char *name; /* NULL for the others */
    path_id path;
    uint64_t rank; /* 0 while it is off, and else higher than that of any that came on earlier */
};

struct remap {
    struct link_list links;
    struct remap_mode modes[MAX_MODES + 1];
    uint64_t last_rank;
    bool has_modes;
    struct path_tree *tree; /* NULL until it is installed */
    struct outlet *outlets;
    size_t outlet_count;
    size_t outlet_capacity;
};

struct remap *remap_create(const struct layers *layers, const struct binding_table *table,
                           struct problems *problems)
{
    struct remap *remap = alloc_zeroed(1, sizeof *remap);
    link_list_init(&remap->links, layers, table, problems);
    for (size_t i = 0; i < remap->links.count; i++) {
        mode_id mode = remap->links.list[i].mode;
        if (mode == NO_MODE || remap->modes[mode].name)
            continue;
        remap->modes[mode].name = alloc_text(commands_mode(&table->commands, mode)->name);
        remap->has_modes = true;
    }
    return remap;
}

const struct link_list *remap_links(const struct remap *remap)
{
    return &remap->links;
}

static void add_outlet(struct remap *remap, const struct chord_input *input)
{
    struct path_tree *tree = remap->tree;
    enum value_type type = input->input->type;
    char *name = alloc_format("physical%s", input->path);
    struct outlet outlet = {.type = type, .flags = input->input->flags};
    outlet.path = path_tree_add(tree, input->path, type, PATH_INPUT);
    outlet.physical = path_tree_add(tree, name, type, PATH_PHYSICAL);
    tree->paths[outlet.path].physical = outlet.physical;
    path_tree_use(tree, outlet.path);
    free(name);
    remap->outlets = array_reserve(remap->outlets, &remap->outlet_capacity, remap->outlet_count + 1,
                                   sizeof outlet);
    remap->outlets[remap->outlet_count++] = outlet;
}

static size_t find_or_add_outlet(struct remap *remap, const struct chord_input *input)
{
    path_id path = path_tree_find(remap->tree, input->path, strlen(input->path));
    for (size_t i = 0; i < remap->outlet_count; i++) {
        if (remap->outlets[i].path == path)
            return i;
    }
    if (!input_in_pair(input->input)) {
        add_outlet(remap, input);
        return remap->outlet_count - 1;
    }
    for (int member = 0; member <= 2; member++) {
        char name[MAX_PATH_LENGTH];
        struct chord_input relative = chord_input_in_pair(input, member, name);
        add_outlet(remap, &relative);
    }
    return find_or_add_outlet(remap, input);
}

static bool is_followed(const struct remap *remap, const struct link *link)
{
    return link->mode == remap->outlets[link->from].mode;
}

/* A source stops acting as itself, or as that half of itself. */
static void follow_sources(struct remap *remap)
{
    for (size_t i = 0; i < remap->outlet_count; i++) {
        remap->outlets[i].keeps_positive = true;
        remap->outlets[i].keeps_negative = true;
    }
    for (size_t i = 0; i < remap->links.count; i++) {
        const struct link *link = &remap->links.list[i];
        if (!is_followed(remap, link))
            continue;
        remap->outlets[link->from].keeps_positive &= link->source.half < 0;
        remap->outlets[link->from].keeps_negative &= link->source.half > 0;
    }
}

void remap_install(struct remap *remap, struct path_tree *tree)
{
    remap->tree = tree;
    for (size_t i = 0; i < remap->links.count; i++) {
        struct link *link = &remap->links.list[i];
        link->from = find_or_add_outlet(remap, &link->source);
        link->to = find_or_add_outlet(remap, &link->target);
    }
    for (unsigned mode = 1; mode <= MAX_MODES; mode++) {
        if (remap->modes[mode].name)
            remap->modes[mode].path = mode_add_path(tree, remap->modes[mode].name);
    }
    follow_sources(remap);
}

bool remap_follow_modes(struct remap *remap)
{
    if (!remap->has_modes)
        return false;
    for (struct remap_mode *mode = remap->modes; mode <= remap->modes + MAX_MODES; mode++) {
        if (!mode->name || path_tree_value(remap->tree, mode->path)->numbers[0] == 0)
            mode->rank = 0;
        else if (mode->rank == 0)
            mode->rank = ++remap->last_rank;
    }
    for (size_t i = 0; i < remap->outlet_count; i++)
        remap->outlets[i].wanted_mode = NO_MODE;
    for (size_t i = 0; i < remap->links.count; i++) {
        const struct link *link = &remap->links.list[i];
        mode_id *wanted = &remap->outlets[link->from].wanted_mode;
        if (remap->modes[link->mode].rank > remap->modes[*wanted].rank)
            *wanted = link->mode;
    }
    return true;
}

/* A press belongs to the mode in which it began. */
static void hand_over_sources(struct remap *remap)
{
    bool has_changed = false;
    for (size_t i = 0; i < remap->outlet_count; i++) {
        struct outlet *outlet = &remap->outlets[i];
        if (outlet->mode == outlet->wanted_mode ||
            is_held_from_before(&remap->tree->paths[outlet->physical], outlet->flags))
            continue;
        outlet->mode = outlet->wanted_mode;
        has_changed = true;
    }
    if (has_changed)
        follow_sources(remap);
}

void remap_destroy(struct remap *remap)
{
    if (!remap)
        return;
    for (size_t i = 0; i < remap->outlet_count; i++) {
        const struct outlet *outlet = &remap->outlets[i];
        remap->tree->paths[outlet->path].physical = outlet->path;
        path_tree_write(remap->tree, outlet->path, &value_rest);
        path_tree_write(remap->tree, outlet->physical, &value_rest);
    }
    for (unsigned mode = 1; mode <= MAX_MODES; mode++)
        free(remap->modes[mode].name);
    link_list_finish(&remap->links);
    free(remap->outlets);
    free(remap);
}

static void follow_link(struct remap *remap, struct link *link)
{
    const union value *source = path_tree_value(remap->tree, remap->outlets[link->from].physical);
    struct outlet *target = &remap->outlets[link->to];
    if (value_width(target->type) != 1) {
        if (!value_at_rest(target->type, source))
            target->value = *source;
        return;
    }
    double level = take_half(source->numbers[0], link->source.half);
    if (target->type == VALUE_BUTTON) {
        link->down = past_threshold(level, DEFAULT_THRESHOLD, link->down);
        level = link->down;
    } else if (link->target.half || (link->target.input->flags & INPUT_UNSIGNED)) {
        level = fmax(level, 0);
        if (link->target.half < 0)
            level = -level;
    }

    /* Opposite pushes cancel, as on a real stick; otherwise the stronger wins. Deltas add up. */
    double *sum = &target->value.numbers[0];
    if (target->type == VALUE_DELTA || *sum * level < 0)
        *sum += level;
    else if (fabs(level) > fabs(*sum))
        *sum = level;
}

static bool acts_as_itself_at(const struct outlet *outlet, double position)
{
    if (position < 0)
        return outlet->keeps_negative;
    return outlet->keeps_positive;
}

void remap_step(struct remap *remap)
{
    if (remap->has_modes)
        hand_over_sources(remap);
    for (size_t i = 0; i < remap->outlet_count; i++) {
        struct outlet *outlet = &remap->outlets[i];
        const union value *own = path_tree_value(remap->tree, outlet->physical);
        outlet->value = value_rest;
        if (acts_as_itself_at(outlet, own->numbers[0]))
            outlet->value = *own;
    }
    for (size_t i = 0; i < remap->links.count; i++) {
        if (is_followed(remap, &remap->links.list[i]))
            follow_link(remap, &remap->links.list[i]);
    }
    for (size_t i = 0; i < remap->outlet_count; i++) {
        struct outlet *outlet = &remap->outlets[i];
        if (value_width(outlet->type) == 2)
            outlet->value = (union value){{outlet[1].value.numbers[0], outlet[2].value.numbers[0]}};
        path_tree_write(remap->tree, outlet->path, &outlet->value);
    }
}

static bool takes_next_press(const struct remap *remap, const struct link *link)
{
    return link->mode == remap->outlets[link->from].wanted_mode;
}

/* True if one end of a link, its source or its target, covers the input. */
static bool is_end(const struct chord_input *end, const struct chord_input *input)
{
    return (!end->half || end->half == input->half) && strcmp(end->path, input->path) == 0;
}

/* A half that was asked for carries over a link between two whole axes. */
static struct chord_input cross(const struct chord_input *input, const struct chord_input *near,
                                const struct chord_input *far)
{
    struct chord_input result = *far;
    if (!near->half && !far->half && far->input->type != VALUE_BUTTON &&
        !(far->input->flags & INPUT_UNSIGNED))
        result.half = input->half;
    return result;
}

bool remap_find_source(const struct remap *remap, const struct chord_input *target,
                       const struct device_class *device_class, struct chord_input *out_source)
{
    bool acts_as_itself = target->device_class == device_class;
    for (size_t i = 0; i < remap->links.count; i++) {
        const struct link *link = &remap->links.list[i];
        if (!takes_next_press(remap, link))
            continue;
        if (link->source.device_class == device_class && is_end(&link->target, target)) {
            *out_source = cross(target, &link->target, &link->source);
            return true;
        }
        acts_as_itself &= !is_end(&link->source, target);
    }
    *out_source = *target;
    return acts_as_itself;
}

struct chord_input remap_find_target(const struct remap *remap, const struct chord_input *source)
{
    for (size_t i = 0; i < remap->links.count; i++) {
        const struct link *link = &remap->links.list[i];
        if (takes_next_press(remap, link) && is_end(&link->source, source))
            return cross(source, &link->source, &link->target);
    }
    return *source;
}
