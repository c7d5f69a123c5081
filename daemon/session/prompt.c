#include "prompt.h"

#include "labels.h"
#include "shape.h"

void phrase_add(struct phrase *phrase, const char *separator, const char *word)
{
    if (phrase->length == 0)
        separator = "";
    if (phrase->length + strlen(separator) + strlen(word) >= sizeof phrase->text)
        return;
    char *end = stpcpy(phrase->text + phrase->length, separator);
    end = stpcpy(end, word);
    phrase->length = (size_t)(end - phrase->text);
}

/* What stands between two inputs of a prompt. */
enum joint {
    JOINT_BESIDE, /* each works a part of the action */
    JOINT_AND,
    JOINT_THEN,
    JOINT_COUNT,
};

static const char *const separators[][JOINT_COUNT] = {
    [PROMPT_WORDS] = {"/", "+", ", then "},
    [PROMPT_ICONS] = {";", ";", ";"},
    [PROMPT_PICTURE] = {";", ";and;", ";then;"},
};

const char *prompt_for_input(const struct player *player, const struct chord_input *input,
                             enum prompt_form form)
{
    if (form == PROMPT_ICONS)
        return label_icon(player, input);
    if (form == PROMPT_PICTURE)
        return label_picture(player, input);
    return label_description(player, input);
}

/* The joint goes before the chord. */
static void add_chord(const struct player *player, const struct chord *chord, enum prompt_form form,
                      enum joint joint, struct phrase *phrase)
{
    const char *separator = separators[form][joint];
    const char *press = activator_infos[chord->style.activator].prompt;
    if (*press && form == PROMPT_WORDS) {
        phrase_add(phrase, separator, press);
        separator = " ";
    } else if (*press && form == PROMPT_PICTURE) {
        phrase_add(phrase, separator, "press");
        phrase_add(phrase, ":", press);
        separator = ";";
    }
    for (size_t i = 0; i < chord->count; i++) {
        phrase_add(phrase, separator, prompt_for_input(player, &chord->inputs[i], form));
        separator = separators[form][JOINT_AND];
    }
}

void prompt_for_chord(const struct player *player, const struct chord *chord, enum prompt_form form,
                      struct phrase *phrase)
{
    add_chord(player, chord, form, JOINT_BESIDE, phrase);
}

/*
 * Undoes the remaps of a chord. Returns true if its last input is then on that class of device. A
 * modifier may be on another, as Shift is with a mouse button.
 */
static bool to_physical(const struct player *player, const struct chord *chord,
                        const struct device_class *device_class, struct chord *out_chord)
{
    bool found = false;
    *out_chord = *chord;
    for (size_t i = 0; i < chord->count; i++)
        found = remap_find_source(player->config.remap, &chord->inputs[i], device_class,
                                  &out_chord->inputs[i]);
    return found;
}

/* A search through one action's lines, for inputs that are on one class of device. */
struct search {
    const struct player *player;
    const struct prompt_request *request;
    const struct device_class *device_class;
    bool is_for_other_modes; /* it looks at the modes that are off, and at nothing else */
    struct phrase *phrase;
    mode_id named_mode; /* whose switch the phrase has already */
};

/*
 * Narrows a whole stick or axis to the part that is asked for, as "Left Stick Up" for "move.up".
 * Returns false if the input cannot move that part.
 */
static bool narrow(struct chord_input *input, const struct options *options, enum part wanted,
                   char out_path[MAX_PATH_LENGTH])
{
    const struct part_info *part = &part_infos[wanted];
    if (value_width(input->input->type) == 2)
        *input = chord_input_in_pair(input, (int)part->axis + 1, out_path);
    int direction = part->direction;
    if (shape_scale(options, part->axis) < 0)
        direction = -direction;
    bool is_one_sided =
        input->half || input->input->type == VALUE_BUTTON || (input->input->flags & INPUT_UNSIGNED);
    if (is_one_sided)
        return direction >= 0;
    input->half = direction;
    return true;
}

/*
 * Adds what switches a mode on, and gives what stands between that and the mode's own input.
 * Returns false if nothing switches it on.
 */
static bool add_switch(struct search *search, mode_id mode, enum joint *out_joint)
{
    const struct binding_table *table = &search->player->config.table;
    size_t row = binding_table_row(table, &commands_mode(&table->commands, mode)->action);
    size_t own_index = (size_t)(search->device_class - device_class_at(0));
    for (size_t i = 0; i < table->class_count; i++) {
        const struct chord *chord = table_entry_first_chord(
            binding_table_entry(table, row, (own_index + i) % table->class_count));
        if (!chord)
            continue;
        struct chord physical;
        to_physical(search->player, chord, search->device_class, &physical);
        prompt_for_chord(search->player, &physical, search->request->form, search->phrase);
        search->named_mode = mode;
        *out_joint = chord->style.toggles ? JOINT_THEN : JOINT_AND;
        return true;
    }
    return false;
}

static bool add_if_at_hand(struct search *search, const struct table_entry *entry,
                           const struct bound_line *line, struct chord chord)
{
    const struct player *player = search->player;
    enum part wanted = search->request->part;
    if (settings_switch_off(&player->config.settings, line, &chord))
        return false;
    size_t row = binding_table_row(&player->config.table, search->request->action);
    if (bindings_line_is_replaced(player->bindings, row, chord_last(&chord)->device_class, line))
        return false;
    if (!search->is_for_other_modes && !bindings_mode_allows(player->bindings, line->mode, &chord))
        return false;
    char path[MAX_PATH_LENGTH];
    bool is_wider =
        wanted != PART_WHOLE && line->part != wanted && part_infos[line->part].direction == 0;
    if (is_wider && !narrow(&chord.inputs[chord.count - 1], &entry->options, wanted, path))
        return false;
    struct chord physical;
    if (!to_physical(player, &chord, search->device_class, &physical))
        return false;

    enum joint joint = JOINT_BESIDE;
    bool needs_switch = search->is_for_other_modes && search->named_mode != line->mode;
    if (needs_switch && !add_switch(search, line->mode, &joint))
        return false;
    add_chord(player, &physical, search->request->form, joint, search->phrase);
    return true;
}

/* The lines of modes come last in an entry, and are looked at first. */
static bool add_part(struct search *search, const struct table_entry *entry, enum part part)
{
    for (size_t index = entry->line_count; index-- > 0;) {
        const struct bound_line *line = &entry->lines[index];
        bool is_on = bindings_mode_is_on(search->player->bindings, line->mode);
        if (line->part != part || is_on == search->is_for_other_modes)
            continue;
        for (size_t i = 0; i < line->chords.count; i++) {
            if (add_if_at_hand(search, entry, line, line->chords.chords[i]))
                return true;
        }
    }
    return false;
}

/* A line for the very part comes first. Else it is one for the whole, or all that have a say. */
static bool add_entry(struct search *search, const struct table_entry *entry)
{
    enum part wanted = search->request->part;
    if (add_part(search, entry, wanted))
        return true;
    if (wanted != PART_WHOLE && add_part(search, entry, PART_WHOLE))
        return true;
    bool found = false;
    for (enum part part = PART_WHOLE + 1; part < PART_COUNT; part++) {
        if (part != wanted && parts_overlap(part, wanted))
            found |= add_part(search, entry, part);
    }
    return found;
}

/* The class's own section comes first; a remap or a full path can bring its inputs into others. */
static bool add_for_class(struct search *search, const struct device_class *device_class)
{
    const struct binding_table *table = &search->player->config.table;
    size_t row = binding_table_row(table, search->request->action);
    size_t own_index = (size_t)(device_class - device_class_at(0));
    search->device_class = device_class;
    for (size_t i = 0; i < table->class_count; i++) {
        if (add_entry(search,
                      binding_table_entry(table, row, (own_index + i) % table->class_count)))
            return true;
    }
    return false;
}

static bool is_twin_of(const struct player *player, const struct device_class *twin_class,
                       const struct device_class *active)
{
    const struct device *device = mounts_find_class(&player->mounts, active);
    return device && device->twin && device->twin->device_class == twin_class;
}

static bool add_for_devices_in_hand(struct search *search)
{
    const struct player *player = search->player;
    const struct device_class *active =
        device_class_find(value_text(path_tree_value(&player->tree, player->active_class)), NULL);
    if (active && add_for_class(search, active))
        return true;

    /* The mouse is in the same hands as the keyboard. Before any device, any binding will do. */
    for (size_t i = 0; device_class_at(i); i++) {
        bool at_hand = !active || device_classes_go_together(active, device_class_at(i)) ||
                       is_twin_of(player, device_class_at(i), active);
        if (at_hand && add_for_class(search, device_class_at(i)))
            return true;
    }
    return false;
}

static bool add_for_simulated_devices(struct search *search)
{
    if (!search->player->simulates_xr)
        return false;
    for (size_t i = 0; device_class_at(i); i++) {
        if (device_class_at(i)->group == GROUP_XR && add_for_class(search, device_class_at(i)))
            return true;
    }
    return false;
}

static bool add_for_devices_in_use(struct search *search)
{
    return add_for_devices_in_hand(search) || add_for_simulated_devices(search);
}

void prompt_for_action(const struct player *player, const struct prompt_request *request,
                       struct phrase *phrase)
{
    struct search search = {.player = player, .request = request, .phrase = phrase};
    if (add_for_devices_in_use(&search))
        return;
    search.is_for_other_modes = true;
    add_for_devices_in_use(&search);
}

void prompt_for_slot(const struct player *player, const struct prompt_request *request,
                     const struct device_class *device_class, size_t slot, struct phrase *phrase)
{
    const struct bound_line *line = table_entry_line(
        binding_table_entry_of(&player->config.table, request->action, device_class), NO_MODE,
        request->part);
    if (!line)
        return;
    const struct chord *chord = chord_list_slot(&line->chords, slot);
    if (!chord)
        return;
    struct chord physical;
    to_physical(player, chord, device_class, &physical);
    prompt_for_chord(player, &physical, request->form, phrase);
}
