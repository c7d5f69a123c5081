#include "remap_links.h"

#include "alloc.h"
#include "binding_text.h"

enum {
    MAX_LINKS = 1024,
};

/* Where a line stands. */
struct origin {
    const struct layers *layers;
    size_t layer;
    const struct ini_line *line;
    mode_id mode;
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
    if (targets->count == 0 || targets->chords[0].count > 1 || strchr(line->key, ',') ||
        !press_style_is_plain(&targets->chords[0].style))
        return fail(failure, FAILURE_INVALID, "a remap's target is one input, such as gamepad/a");
    const struct chord_input *target = &targets->chords[0].inputs[0];
    for (size_t i = 0; i < sources->count; i++) {
        const struct chord_input *source = &sources->chords[i].inputs[0];
        if (sources->chords[i].count > 1)
            return fail(failure, FAILURE_INVALID,
                        "a remap takes no chords; bind one to the action");
        if (!press_style_is_plain(&sources->chords[i].style))
            return fail(failure, FAILURE_INVALID,
                        "a remap takes no tap, hold or toggle; bind one to the action");
        if (source->input->type != target->input->type && !(is_level(source) && is_level(target)))
            return fail(failure, FAILURE_INVALID, "\"%s\" (%s) cannot act as \"%s\" (%s)",
                        source->input->name, value_type_names[source->input->type],
                        target->input->name, value_type_names[target->input->type]);
    }
    return true;
}

static void add_link(struct link_list *links, struct chord_input source, struct chord_input target,
                     mode_id mode)
{
    source.path = alloc_text(source.path);
    target.path = alloc_text(target.path);
    source.is_either_side = false;
    target.is_either_side = false;
    links->list =
        array_reserve(links->list, &links->capacity, links->count + 1, sizeof(struct link));
    links->list[links->count++] = (struct link){.source = source, .target = target, .mode = mode};
    if (!is_pair(&source))
        return;
    for (int member = 1; member <= 2; member++) {
        char paths[2][MAX_PATH_LENGTH];
        add_link(links, chord_input_in_pair(&source, member, paths[0]),
                 chord_input_in_pair(&target, member, paths[1]), mode);
    }
}

static void finish_link(struct link *link)
{
    free(link->source.path);
    free(link->target.path);
}

static bool leads_to(const struct link *link, const struct chord_input *target, mode_id mode)
{
    return link->mode == mode && path_has_prefix(link->target.path, target->path) &&
           link->target.input->family == target->input->family &&
           (!target->half || link->target.half == target->half);
}

static void remove_links(struct link_list *links, const struct chord_input *target, mode_id mode)
{
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++) {
        if (leads_to(&links->list[i], target, mode))
            finish_link(&links->list[i]);
        else
            links->list[kept++] = links->list[i];
    }
    links->count = kept;
}

/* A line replaces the earlier ones for its target. Within one file, that is a mistake. */
static void report_repeat(const struct link_list *links, const struct origin *origin,
                          const struct chord_input *target, struct problems *problems)
{
    for (size_t i = 0; i < links->count; i++) {
        const struct link *link = &links->list[i];
        if (link->file != origin->layers->files[origin->layer] ||
            !leads_to(link, target, origin->mode))
            continue;
        struct failure failure;
        fail(&failure, FAILURE_INVALID,
             "this takes the place of line %d, which has the same target; list all sources in "
             "one line, with commas",
             link->line);
        layers_report_repeat(origin->layers, origin->layer, origin->line, failure.message,
                             problems);
        return;
    }
}

static void replace_links(struct link_list *links, const struct origin *origin,
                          const struct chord_input *target, const struct chord_list *sources)
{
    remove_links(links, target, origin->mode);
    for (size_t i = 0; i < sources->count; i++) {
        size_t index = links->count;
        add_link(links, sources->chords[i].inputs[0], *target, origin->mode);
        links->list[index].file = origin->layers->files[origin->layer];
        links->list[index].line = origin->line->line;
    }
}

static void apply_line(struct link_list *links, const struct origin *origin,
                       struct problems *problems)
{
    const struct ini_line *line = origin->line;
    const char *file = origin->layers->files[origin->layer]->file;
    struct chord_list targets = {0};
    struct chord_list sources = {0};
    struct failure failure;
    if (!chord_list_parse(&targets, NULL, line->key, &failure) ||
        !chord_list_parse(&sources, NULL, line->value, &failure) ||
        !check_line(line, &targets, &sources, &failure)) {
        problems_add(problems, file, line->line, failure.message);
    } else if (links->count + sources.count > MAX_LINKS) {
        fail(&failure, FAILURE_LIMIT, "past the limit of %d remapped inputs", MAX_LINKS);
        problems_add(problems, file, line->line, failure.message);
    } else {
        const struct chord_input *target = &targets.chords[0].inputs[0];
        report_repeat(links, origin, target, problems);
        replace_links(links, origin, target, &sources);
    }
    chord_list_finish(&targets);
    chord_list_finish(&sources);
}

/* Returns false for a line of another section, and for one whose mode is past the limit. */
static bool find_mode(const struct commands *commands, struct origin *origin)
{
    struct section section = section_parse(origin->line->section);
    if (section.kind != SECTION_REMAP)
        return false;
    if (!section.mode)
        return true;
    const struct command *mode = commands_find_mode(commands, section.mode);
    if (!mode)
        return false;
    origin->mode = mode->mode;
    return true;
}

static bool is_switch_of(const struct binding_table *table, mode_id mode,
                         const struct chord_input *input)
{
    const struct action *action = &commands_mode(&table->commands, mode)->action;
    for (size_t class_index = 0; class_index < table->class_count; class_index++) {
        const struct bound_line *line =
            table_entry_line(binding_table_entry_of(table, action, device_class_at(class_index)),
                             NO_MODE, PART_WHOLE);
        for (size_t i = 0; line && i < line->chords.count; i++) {
            const struct chord *chord = &line->chords.chords[i];
            if (chord->style.toggles && chord_has_input(chord, input))
                return true;
        }
    }
    return false;
}

/* Returns what a physical input acts as while no mode is on. */
static const struct chord_input *target_outside_modes(const struct link_list *links,
                                                      const struct chord_input *source)
{
    for (size_t i = 0; i < links->count; i++) {
        const struct link *link = &links->list[i];
        if (link->mode == NO_MODE && chord_inputs_overlap(&link->source, source))
            return &link->target;
    }
    return source;
}

static bool adds_way_out(const struct link_list *links, const struct binding_table *table,
                         mode_id mode)
{
    for (size_t i = 0; i < links->count; i++) {
        const struct link *link = &links->list[i];
        if (link->mode == mode && is_switch_of(table, mode, &link->target))
            return true;
    }
    return false;
}

static bool blocks_way_out(const struct link_list *links, const struct binding_table *table,
                           const struct link *link)
{
    if (link->mode == NO_MODE || !link->file || is_pair(&link->source))
        return false;
    return is_switch_of(table, link->mode, target_outside_modes(links, &link->source)) &&
           !adds_way_out(links, table, link->mode);
}

static void keep_ways_out(struct link_list *links, const struct binding_table *table,
                          struct problems *problems)
{
    for (size_t i = links->count; i-- > 0;) {
        struct link *link = &links->list[i];
        if (!blocks_way_out(links, table, link))
            continue;
        struct failure failure;
        fail(&failure, FAILURE_INVALID,
             "\"%s\" toggles this mode, which could not be left with that remapped",
             link->source.input->name);
        problems_add(problems, link->file->file, link->line, failure.message);
        finish_link(link);
        array_remove(links->list, &links->count, i, sizeof *link);
    }
}

void link_list_init(struct link_list *links, const struct layers *layers,
                    const struct binding_table *table, struct problems *problems)
{
    *links = (struct link_list){0};
    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            struct origin origin = {.layers = layers, .layer = layer, .line = &file->lines[i]};
            if (find_mode(&table->commands, &origin))
                apply_line(links, &origin, problems);
        }
    }
    keep_ways_out(links, table, problems);
}

void link_list_finish(struct link_list *links)
{
    for (size_t i = 0; i < links->count; i++)
        finish_link(&links->list[i]);
    free(links->list);
}
