#include "steam.h"

#include <math.h>

#include "alloc.h"
#include "ascii.h"
#include "steam_buttons.h"
#include "steam_motion.h"
#include "steam_names.h"
#include "steam_presets.h"
#include "switches.h"
#include "text.h"

enum {
    MAX_GROUPS_IN_PRESET = 64,
    MAX_INPUTS_IN_GROUP = 256,
    MAX_WORK = 100000,
};

static const double FULL_PULL = 0.95;

static bool is_style_of_buttons(const char *style)
{
    static const char *const styles[] = {"switches",      "dpad",     "four_buttons",
                                         "single_button", "disabled", "none"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (ascii_case_equal(styles[i], style))
            return true;
    }
    return false;
}

static const char *style_words(const char *style)
{
    static const char *const styles[][2] = {
        {"radial_menu", "A radial menu"},
        {"touch_menu", "A touch menu"},
        {"hotbar", "A hotbar menu"},
        {"scrollwheel", "Circling as a scroll wheel"},
        {"2dscroll", "Swiping in a direction"},
        {"mouse_region", "Pointing within a region of the screen"},
        {"gyro_to_joystick_deflection", "Holding a stick by tilting the pad"},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (ascii_case_equal(styles[i][0], style))
            return styles[i][1];
    }
    return NULL;
}

static struct node *inputs_of(const struct node *group)
{
    struct node *inputs = node_find(group, "inputs");
    return inputs ? inputs : node_find(group, "bindings");
}

/* Each axis of a stick presses by itself, so the threshold also sets how wide the diagonals are. */
static double direction_threshold(const struct group *group)
{
    enum {
        FOUR_WAYS,
        EIGHT_WAYS,
        PULSING,
        CROSS
    };
    double dead_zone = group_number(group, "deadzone", 0, STEAM_FULL, 10000) / STEAM_FULL;
    int ways = (int)group_number(group, "layout", 0, CROSS, EIGHT_WAYS);
    if (ways == FOUR_WAYS)
        return fmax(dead_zone, M_SQRT1_2);
    if (ways == PULSING)
        notes_add(group->steam->notes, IMPORT_CHANGED, NULL,
                  "Its key stays down, and does not pulse when the stick is pushed only a little.");
    return ways == CROSS ? dead_zone : fmax(dead_zone, sin(M_PI / 8));
}

static int find_direction(const struct node *input)
{
    static const char *const names[][2] = {{"dpad_north", "button_y"},
                                           {"dpad_south", "button_a"},
                                           {"dpad_west", "button_x"},
                                           {"dpad_east", "button_b"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (node_is(input, names[i][0]) || node_is(input, names[i][1]))
            return (int)i;
    }
    return -1;
}

static void move_to_input(const struct group *group, const struct node *input)
{
    static const char *const directions[] = {"up", "down", "left", "right"};
    const struct source *source = group->source;
    int direction = find_direction(input);
    char words[2 * WORD_SIZE];
    if (source->kind == SOURCE_SWITCHES)
        word_copy(words, text_or(steam_find_switch(group->steam, input->name).words, input->name));
    else if (direction >= 0 && strcmp(source->name, "button_diamond") == 0)
        snprintf(words, sizeof words, "%c", ascii_to_upper(*source->directions[direction]));
    else if (direction >= 0)
        snprintf(words, sizeof words, "%s, %s", source->words, directions[direction]);
    else if (node_is(input, "click") && source->click)
        snprintf(words, sizeof words, "%s's click", source->words);
    else
        word_copy(words, source->words);
    group_move_notes(group, input, words);
}

/* Returns our input for one of the group's, or NULL. */
static const char *find_input(const struct group *group, const struct node *input,
                              double *out_threshold)
{
    const struct source *source = group->source;
    bool is_trigger = source->kind == SOURCE_TRIGGER;
    int direction = find_direction(input);
    if (source->kind == SOURCE_SWITCHES) {
        const char *button = steam_find_switch(group->steam, input->name).input;
        if (button && input_is_analog(button))
            *out_threshold = ends_with(input->name, "_threshold") ? 0.3 : FULL_PULL;
        return button;
    }
    if (direction >= 0) {
        if (source->kind == SOURCE_STICK)
            *out_threshold = direction_threshold(group);
        return source->directions[direction];
    }
    if (node_is(input, "click") && is_trigger) {
        *out_threshold = FULL_PULL;
        return source->input;
    }
    if (node_is(input, "click"))
        return source->click;
    if (!node_is(input, "edge") || !(is_trigger || source->kind == SOURCE_STICK) ||
        group_number(group, "edge_binding_invert", 0, 1, 0) > 0)
        return NULL;
    double usual = is_trigger ? 10000 : 25000;
    *out_threshold = group_number(group, "edge_binding_radius", 0, STEAM_FULL, usual) / STEAM_FULL;
    *out_threshold = fmin(fmax(*out_threshold, 0.02), FULL_PULL);
    return source->input;
}

static void translate_input(const struct group *group, struct node *input)
{
    move_to_input(group, input);
    struct press press = {.mode = group->mode};
    const char *name = find_input(group, input, &press.threshold);
    if (name) {
        word_copy(press.input, name);
        steam_translate_input(group, input, press);
        return;
    }
    const char *style = style_words(node_peek(group->node, "mode"));
    char *cause = alloc_format("%s has no equivalent", text_or(style, "This way to press it"));
    steam_leave_out(group->steam, input, cause);
    free(cause);
}

static void translate_inputs(const struct group *group, const struct node *inputs)
{
    size_t count = 0;
    for (struct node *input = node_first(inputs); input; input = input->next) {
        if (++count <= MAX_INPUTS_IN_GROUP)
            translate_input(group, input);
    }
    /* A mode takes a stick or a trigger whole, so a layer repeats what it has left alone there. */
    if (group->source->kind != SOURCE_STICK && group->source->kind != SOURCE_TRIGGER)
        return;
    for (struct node *input = node_first(inputs_of(group->inherited)); input; input = input->next) {
        bool is_stick_click = node_is(input, "click") && group->source->click;
        if (++count <= MAX_INPUTS_IN_GROUP && !is_stick_click && !node_find(inputs, input->name))
            translate_input(group, input);
    }
}

/* These only shape inputs that the group may not have. */
static void pass_over_idle_settings(const struct group *group)
{
    static const char *const names[] = {"layer", "edge_binding_radius", "edge_binding_invert",
                                        "hold_repeat_inverval", NULL};
    static const char *const of_sticks[] = {"deadzone", "layout", "requires_click", NULL};
    struct node *settings = node_find(group->node, "settings");
    node_pass_over(settings, names);
    if (group->source->kind != SOURCE_TOUCHPAD)
        node_pass_over(settings, of_sticks);
}

static void leave_out_style(const struct group *group, const char *style)
{
    struct notes *notes = group->steam->notes;
    if (style_words(style))
        notes_add(notes, IMPORT_LEFT_OUT, node_find(group->node, "settings"),
                  "%s has no equivalent.", style_words(style));
    else
        notes_add(notes, IMPORT_LEFT_OUT, node_find(group->node, "settings"),
                  "The style \"%.60s\" has no equivalent on this control.", style);
}

static void silence_source(const struct group *group)
{
    for (const char *const *input = group->source->all; *input; input++) {
        struct press press = {.mode = group->mode};
        bool is_turn = starts_with(*input, "gyro") || starts_with(*input, "flick_") ||
                       strcmp(*input, "touchpad/move") == 0;
        word_copy(press.input, *input);
        if (is_turn)
            snprintf(press.input, sizeof press.input, "%s/x", *input);
        if (!starts_with(*input, "flick_"))
            layout_silence(group->steam->layout, &press);
    }
}

/* Returns false once the layout has taken more work than any real one does. */
static bool pay_for(struct steam *steam, const struct node *group)
{
    if (group && steam->work <= MAX_WORK)
        steam->work += node_count(group);
    return steam->work <= MAX_WORK;
}

static void translate_group(const struct group *group)
{
    if (!pay_for(group->steam, group->node) || !pay_for(group->steam, group->inherited))
        return;
    const char *style = node_take(group->node, "mode");
    group_move_notes(group, group->node, group->source->words);
    if (!is_style_of_buttons(style) && !steam_translate_motion(group, style))
        leave_out_style(group, style);
    translate_inputs(group, inputs_of(group->node));
    pass_over_idle_settings(group);
}

static struct node *find_active_group(const struct steam *steam, const struct preset *preset,
                                      const struct source *source)
{
    for (struct node *node = preset_first_assignment(preset); node; node = node->next) {
        struct assignment assignment = assignment_read(node);
        if (assignment.is_active && !assignment.is_shift &&
            steam_find_source(steam, assignment.source) == source)
            return steam_find_group(steam, node->name);
    }
    return NULL;
}

/* A layer's group adds to that of its set if they have one style, and else replaces it. */
static void lay_over_set(struct group *group)
{
    struct preset *set = steam_set_of(group->steam, group->preset);
    struct node *under = find_active_group(group->steam, set, group->source);
    if (set == group->preset || !under)
        return;
    if (ascii_case_equal(node_peek(under, "mode"), node_peek(group->node, "mode")))
        group->inherited = under;
    else
        silence_source(group);
}

static void leave_out_source(const struct group *group, const char *source)
{
    static const char CAUSE[] = "No control of a pad plays that part";
    struct notes *notes = group->steam->notes;
    group_move_notes(group, group->node, steam_source_words(source));
    const char *style = node_take(group->node, "mode");
    if (!is_style_of_buttons(style))
        notes_add(notes, IMPORT_LEFT_OUT, NULL, "its movement. %s.", CAUSE);
    steam_leave_out(group->steam, group->node, CAUSE);
}

static void translate_assignment(struct steam *steam, struct preset *preset, struct node *node)
{
    struct assignment assignment = assignment_read(node);
    struct group group = {
        .steam = steam,
        .preset = preset,
        .source = steam_find_source(steam, assignment.source),
        .node = steam_find_group(steam, node->name),
        .mode = preset->mode,
    };
    if (!group.node)
        return;
    node->is_read = true;
    if (!group.source) {
        if (pay_for(steam, group.node))
            leave_out_source(&group, assignment.source);
        return;
    }
    lay_over_set(&group);
    translate_group(&group);
}

static void translate_preset(struct steam *steam, struct preset *preset)
{
    size_t count = 0;
    for (struct node *node = preset_first_assignment(preset); node; node = node->next) {
        struct assignment assignment = assignment_read(node);
        if (!assignment.is_active || assignment.is_shift)
            node->is_read = true;
        else if (++count <= MAX_GROUPS_IN_PRESET)
            translate_assignment(steam, preset, node);
    }
    struct group switches = {
        .steam = steam,
        .preset = preset,
        .source = steam_find_source(steam, "switch"),
        .node = node_find(preset->node, "switch_bindings"),
        .mode = preset->mode,
    };
    translate_inputs(&switches, inputs_of(switches.node));
}

/* Translates one preset or mode shift that something switches to. Returns false if none is left. */
static bool translate_next(struct steam *steam)
{
    for (size_t i = 0; i < steam->preset_count; i++) {
        struct preset *preset = &steam->presets[i];
        if (preset->mode == NO_MODE || preset->is_done)
            continue;
        preset->is_done = true;
        translate_preset(steam, preset);
        return true;
    }
    for (size_t i = 0; i < steam->shift_count; i++) {
        struct mode_shift *shift = &steam->shifts[i];
        if (shift->is_done)
            continue;
        shift->is_done = true;
        translate_group(&(struct group){.steam = steam,
                                        .preset = shift->preset,
                                        .source = shift->source,
                                        .node = shift->group,
                                        .mode = shift->mode});
        return true;
    }
    return false;
}

static void leave_out_preset(struct steam *steam, struct preset *preset)
{
    size_t count = 0;
    notes_move(steam->notes, preset->node->line, "The %s \"%.60s\"",
               preset->parent ? "layer" : "action set", preset->title);
    static const char CAUSE[] = "All of it, since no binding that carries over switches to it.";
    for (struct node *node = preset_first_assignment(preset); node; node = node->next) {
        bool is_in_use = assignment_read(node).is_active && ++count <= MAX_GROUPS_IN_PRESET;
        struct node *group = is_in_use ? steam_find_group(steam, node->name) : NULL;
        if (group && !group->is_read)
            notes_add(steam->notes, IMPORT_LEFT_OUT, group, CAUSE);
    }
    notes_add(steam->notes, IMPORT_LEFT_OUT, preset->node, CAUSE);
}

static void list_disabled(struct notes *notes, struct node *parent)
{
    for (struct node *node = parent->children; node; node = node->next) {
        if (node_is(node, "disabled_activators") && node_has_unread_binding(node))
            notes_add(notes, IMPORT_UNUSED, node, "Bindings that are switched off.");
        list_disabled(notes, node);
    }
}

static void list_unused(struct steam *steam)
{
    static const char *const of_groups[] = {"id", "name", "description", NULL};
    notes_move(steam->notes, 0, "%s", "");
    list_disabled(steam->notes, steam->mappings);
    for (struct node *node = steam->mappings->children; node; node = node->next) {
        const struct node *style = node_find(node, "mode");
        if (!node_is(node, "group") || !style)
            continue;
        if (!style->is_read)
            notes_add(steam->notes, IMPORT_UNUSED, node,
                      "Styles that the author has tried on a control, and then replaced.");
        struct node *actions = node_find(node, "gameactions");
        if (node_first(actions) && !actions->is_read)
            notes_add(steam->notes, IMPORT_LEFT_OUT, actions,
                      "Moving one of the game's own Steam actions with a stick or a trigger.");
        node_pass_over(node, of_groups);
    }
}

static bool begin(struct steam *steam, struct failure *failure)
{
    const char *version = node_take(steam->mappings, "version");
    if (strcmp(version, "2") != 0 && strcmp(version, "3") != 0)
        return fail(failure, FAILURE_INVALID,
                    "it has version \"%.20s\" of Steam's format, and only 2 and 3 can be read",
                    version);
    steam_read_presets(steam);
    for (size_t i = 0; i < steam->preset_count; i++) {
        if (!steam->presets[i].parent) {
            steam->presets[i].mode = BASE_MODE;
            return true;
        }
    }
    return fail(failure, FAILURE_INVALID, "it gives no control of the pad anything to do");
}

static void translate_all(struct steam *steam)
{
    static const char *const about_the_file[] = {
        "revision",       "title",           "description",
        "creator",        "progenitor",      "url",
        "export_type",    "controller_type", "controller_caps",
        "major_revision", "minor_revision",  "timestamp",
        "localization",   "actions",         "action_layers",
        "game",           "touch_layout",    NULL,
    };
    if (steam->has_no_right_stick)
        notes_add(steam->notes, IMPORT_CHANGED, NULL,
                  "It is for a Steam Controller. The D-pad plays its left trackpad, and the right "
                  "stick plays its right trackpad.");
    while (translate_next(steam))
        continue;
    for (size_t i = 0; i < steam->preset_count; i++) {
        if (!steam->presets[i].is_done)
            leave_out_preset(steam, &steam->presets[i]);
    }
    list_unused(steam);
    node_pass_over(steam->mappings, about_the_file);
}

bool steam_translate(struct layout *layout, struct node *mappings, struct failure *failure)
{
    struct steam *steam = alloc_zeroed(1, sizeof *steam);
    steam->layout = layout;
    steam->notes = layout->notes;
    steam->mappings = mappings;
    bool is_valid = begin(steam, failure);
    if (is_valid)
        translate_all(steam);
    if (steam->work > MAX_WORK)
        is_valid =
            fail(failure, FAILURE_LIMIT, "the parts that it uses have more than %d keys", MAX_WORK);
    free(steam);
    return is_valid;
}
