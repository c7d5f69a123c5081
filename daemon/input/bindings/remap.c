#include "remap.h"

#include "alloc.h"
#include "shape.h"

enum {
    MAX_LINKS = 1024,
};

/* One source of one target. A link between two pairs is followed by those of their axes. */
struct link {
    struct chord_input source; /* these two own their paths */
    struct chord_input target;
    size_t from; /* indexes of outlets, once installed */
    size_t to;
    bool down; /* an axis that works a button */

    /* NULL for the links of a pair's axes, which have no line of their own. */
    const struct ini_file *file;
    int line;
};

/* An input that is a source or a target, and that the remap therefore writes. A pair is followed
 * by its x and y. */
struct outlet {
    path_id path;
    path_id physical;
    enum value_type type;
    bool keeps_positive; /* which of its own halves it still acts as */
    bool keeps_negative;
    union value value;
};

struct remap {
    struct link *links;
    size_t link_count;
    size_t link_capacity;
    struct path_tree *tree; /* NULL until it is installed */
    struct outlet *outlets;
    size_t outlet_count;
    size_t outlet_capacity;
};

static bool is_level(const struct chord_input *input)
{
    return input->input->type == VALUE_BUTTON || input->input->type == VALUE_AXIS;
}

static bool is_pair(const struct chord_input *input)
{
    return value_width(input->input->type) == 2;
}

static bool check_line(const struct ini_line *line, const struct chord_list *targets,
                       const struct chord_list *sources, struct failure *failure)
{
    if (targets->count == 0 || targets->chords[0].count > 1 || strchr(line->key, ','))
        return fail(failure, FAILURE_INVALID, "a remap's target is one input, such as gamepad/a");
    const struct chord_input *target = &targets->chords[0].inputs[0];
    for (size_t i = 0; i < sources->count; i++) {
        const struct chord_input *source = &sources->chords[i].inputs[0];
        if (sources->chords[i].count > 1)
            return fail(failure, FAILURE_INVALID,
                        "a remap takes no chords; bind one to the action");
        if (source->input->type != target->input->type && !(is_level(source) && is_level(target)))
            return fail(failure, FAILURE_INVALID, "\"%s\" (%s) cannot act as \"%s\" (%s)",
                        source->input->name, value_type_names[source->input->type],
                        target->input->name, value_type_names[target->input->type]);
    }
    return true;
}

static void add_link(struct remap *remap, struct chord_input source, struct chord_input target)
{
    source.path = alloc_text(source.path);
    target.path = alloc_text(target.path);
    remap->links = array_reserve(remap->links, &remap->link_capacity, remap->link_count + 1,
                                 sizeof *remap->links);
    remap->links[remap->link_count++] = (struct link){.source = source, .target = target};
    if (!is_pair(&source))
        return;
    for (int member = 1; member <= 2; member++) {
        char paths[2][MAX_PATH_LENGTH];
        add_link(remap, chord_input_in_pair(&source, member, paths[0]),
                 chord_input_in_pair(&target, member, paths[1]));
    }
}

static bool leads_to(const struct link *link, const struct chord_input *target)
{
    return path_has_prefix(link->target.path, target->path) &&
           link->target.input->family == target->input->family &&
           (!target->half || link->target.half == target->half);
}

/* NULL removes them all. */
static void remove_links(struct remap *remap, const struct chord_input *target)
{
    size_t kept = 0;
    for (size_t i = 0; i < remap->link_count; i++) {
        struct link *link = &remap->links[i];
        if (!target || leads_to(link, target)) {
            free(link->source.path);
            free(link->target.path);
        } else {
            remap->links[kept++] = *link;
        }
    }
    remap->link_count = kept;
}

/* Returns the line of the file that a new one for the target would replace, or 0. */
static int find_replaced_line(const struct remap *remap, const struct ini_file *file,
                              const struct chord_input *target)
{
    for (size_t i = 0; i < remap->link_count; i++) {
        if (remap->links[i].file == file && leads_to(&remap->links[i], target))
            return remap->links[i].line;
    }
    return 0;
}

static void replace_links(struct remap *remap, const struct ini_file *file, int line,
                          const struct chord_input *target, const struct chord_list *sources)
{
    remove_links(remap, target);
    for (size_t i = 0; i < sources->count; i++) {
        size_t index = remap->link_count;
        add_link(remap, sources->chords[i].inputs[0], *target);
        remap->links[index].file = file;
        remap->links[index].line = line;
    }
}

/* A line replaces the earlier ones for its target. Within one file, that is a mistake. */
static void apply_line(struct remap *remap, const struct layers *layers, size_t layer,
                       const struct ini_line *line, struct problems *problems)
{
    const struct ini_file *file = layers->files[layer];
    struct chord_list targets = {0};
    struct chord_list sources = {0};
    struct failure failure;
    if (!chord_list_parse(&targets, NULL, line->key, &failure) ||
        !chord_list_parse(&sources, NULL, line->value, &failure) ||
        !check_line(line, &targets, &sources, &failure)) {
        problems_add(problems, file->file, line->line, failure.message);
    } else if (remap->link_count + sources.count > MAX_LINKS) {
        fail(&failure, FAILURE_LIMIT, "past the limit of %d remapped inputs", MAX_LINKS);
        problems_add(problems, file->file, line->line, failure.message);
    } else {
        const struct chord_input *target = &targets.chords[0].inputs[0];
        int replaced = find_replaced_line(remap, file, target);
        if (replaced) {
            fail(&failure, FAILURE_INVALID,
                 "this takes the place of line %d, which has the same target; list all sources in "
                 "one line, with commas",
                 replaced);
            layers_report_repeat(layers, layer, line, failure.message, problems);
        }
        replace_links(remap, file, line->line, target, &sources);
    }
    chord_list_finish(&targets);
    chord_list_finish(&sources);
}

struct remap *remap_create(const struct layers *layers, struct problems *problems)
{
    struct remap *remap = alloc_zeroed(1, sizeof *remap);
    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            if (strcmp(file->lines[i].section, "remap") == 0)
                apply_line(remap, layers, layer, &file->lines[i], problems);
        }
    }
    return remap;
}

static void add_outlet(struct remap *remap, const struct chord_input *input)
{
    struct path_tree *tree = remap->tree;
    enum value_type type = input->input->type;
    char *name = alloc_format("physical%s", input->path);
    struct outlet outlet = {.type = type, .keeps_positive = true, .keeps_negative = true};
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

void remap_install(struct remap *remap, struct path_tree *tree)
{
    remap->tree = tree;
    for (size_t i = 0; i < remap->link_count; i++) {
        struct link *link = &remap->links[i];
        link->from = find_or_add_outlet(remap, &link->source);
        link->to = find_or_add_outlet(remap, &link->target);
        remap->outlets[link->from].keeps_positive &= link->source.half < 0;
        remap->outlets[link->from].keeps_negative &= link->source.half > 0;
    }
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
    remove_links(remap, NULL);
    free(remap->links);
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
    for (size_t i = 0; i < remap->outlet_count; i++) {
        struct outlet *outlet = &remap->outlets[i];
        const union value *own = path_tree_value(remap->tree, outlet->physical);
        outlet->value = value_rest;
        if (acts_as_itself_at(outlet, own->numbers[0]))
            outlet->value = *own;
    }
    for (size_t i = 0; i < remap->link_count; i++)
        follow_link(remap, &remap->links[i]);
    for (size_t i = 0; i < remap->outlet_count; i++) {
        struct outlet *outlet = &remap->outlets[i];
        if (value_width(outlet->type) == 2)
            outlet->value = (union value){{outlet[1].value.numbers[0], outlet[2].value.numbers[0]}};
        path_tree_write(remap->tree, outlet->path, &outlet->value);
    }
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
    for (size_t i = 0; i < remap->link_count; i++) {
        const struct link *link = &remap->links[i];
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
    for (size_t i = 0; i < remap->link_count; i++) {
        const struct link *link = &remap->links[i];
        if (is_end(&link->source, source))
            return cross(source, &link->source, &link->target);
    }
    return *source;
}
