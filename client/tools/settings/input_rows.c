/* An input is a JSON object with its section as "class", and its "chord". */
#include "input_rows.h"

#include "assign.h"
#include "capture.h"
#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "lines.h"
#include "output_sheet.h"
#include "outputs.h"
#include "pictures.h"
#include "sheet.h"

enum {
    DIRECTIONS = 4
};

/* The controls that every pad has. They are shown even when they do nothing. */
static const struct group {
    const char *title;
    const char *inputs;
    int column;
} groups[] = {
    {"Buttons", "a b x y", 0},
    {"Bumpers and triggers", "shoulder_left shoulder_right trigger_left trigger_right", 0},
    {"Menu buttons", "select start guide", 0},
    {"Sticks", "thumbstick_left thumbstick_left/click thumbstick_right thumbstick_right/click", 1},
    {"D-pad", "dpad/up dpad/down dpad/left dpad/right", 1},
};

/* What a whole stick can do. Keys are for up, left, down and right. */
static const struct stick_use {
    const char *label; /* NULL if it goes by what is printed on its keys */
    const char *whole;
    const char *keys[DIRECTIONS];
} stick_uses[] = {
    {"Pointer", .whole = OUTPUT_POINTER},
    {"Wheel", .whole = OUTPUT_WHEEL},
    {NULL, .keys = {"keyboard/w", "keyboard/a", "keyboard/s", "keyboard/d"}},
    {"Arrow keys", .keys = {"keyboard/up", "keyboard/left", "keyboard/down", "keyboard/right"}},
    {"Left stick", .whole = "thumbstick_left"},
    {"Right stick", .whole = "thumbstick_right"},
    {"Nothing", .whole = NULL},
};

static json_t *opened_stick; /* whose directions are shown although they need no rows */

static const char *label_of(const struct stick_use *use)
{
    if (use->label)
        return use->label;
    json_t *labels = pack("[]");
    for (int i = 0; i < DIRECTIONS; i++)
        json_array_append(labels, pack("s", describe_input(NULL, use->keys[i])));
    return join(labels, " ");
}

static json_t *make_input(const char *section, const char *chord)
{
    return pack("{ssss}", "class", section, "chord", chord);
}

static const char *title_of(const json_t *input)
{
    return describe_chord(line_class(input), member_text(input, "chord"));
}

static const json_t *outputs_of(const json_t *input)
{
    return json_object_get(assignments_of(member_text(input, "class")),
                           member_text(input, "chord"));
}

static bool is_stick(const json_t *input)
{
    const json_t *last = chord_last_input(line_class(input), member_text(input, "chord"));
    return type_width(member_text(last, "type")) == 2;
}

static const char *direction_of(const char *stick, int direction)
{
    return format("%c%s/%c", "+--+"[direction], stick, "yxyx"[direction]);
}

static bool has_directions(const json_t *input)
{
    return is_stick(input) && !strchr(member_text(input, "chord"), ' ');
}

/* Returns the assignments of a stick and of its directions. */
static json_t *assignments_for(const json_t *input, const struct stick_use *use)
{
    const char *stick = member_text(input, "chord");
    json_t *wanted = pack("{s[s*]}", stick, use->whole);
    for (int i = 0; i < DIRECTIONS && has_directions(input); i++)
        json_object_set(wanted, direction_of(stick, i), pack("[s*]", use->keys[i]));
    return wanted;
}

/* Returns NULL if the stick does something else. */
static const struct stick_use *use_of(const json_t *input, const json_t *assignments)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stick_uses); i++) {
        const json_t *wanted = assignments_for(input, &stick_uses[i]);
        bool fits = true;
        FOR_EACH_MEMBER (chord, wanted) {
            const json_t *outputs = json_object_get(assignments, chord);
            fits &= json_equal(json_object_get(wanted, chord), outputs ? outputs : pack("[]"));
        }
        if (fits)
            return &stick_uses[i];
    }
    return NULL;
}

static void on_stick_use(const json_t *input, const json_t *index)
{
    hold(&opened_stick, json_is_null(index) ? input : NULL);
    if (json_is_null(index))
        return;
    const struct stick_use *use = &stick_uses[json_integer_value(index)];
    assign(format("%s gives %s", title_of(input), label_of(use)), member_text(input, "class"),
           assignments_for(input, use));
}

static void ask_about_stick(const json_t *input)
{
    json_t *choices = pack("[]");
    for (size_t i = 0; i < G_N_ELEMENTS(stick_uses); i++) {
        if (!stick_uses[i].keys[0] || has_directions(input))
            choices_add(choices, label_of(&stick_uses[i]), NULL, pack("i", (int)i));
    }
    if (has_directions(input))
        choices_add(choices, "Choose for each direction", NULL, json_null());
    const struct stick_use *use = use_of(input, assignments_of(member_text(input, "class")));
    sheet_choose(format("What does %s do?", title_of(input)), choices,
                 use ? pack("i", (int)(use - stick_uses)) : json_null(),
                 CALLBACK(on_stick_use, input));
}

static void on_outputs(const json_t *input, const json_t *outputs)
{
    assign(
        format("%s gives %s", title_of(input), nonempty_or(describe_outputs(outputs), "nothing")),
        member_text(input, "class"), pack("{sO}", member_text(input, "chord"), outputs));
}

static void on_change(const json_t *input, const json_t *unused)
{
    if (is_stick(input))
        ask_about_stick(input);
    else
        output_sheet_open(format("What does %s do?", title_of(input)), outputs_of(input), true,
                          CALLBACK(on_outputs, input));
}

static void on_clear(const json_t *input, const json_t *unused)
{
    if (is_stick(input))
        on_stick_use(input, pack("i", (int)G_N_ELEMENTS(stick_uses) - 1));
    else
        on_outputs(input, pack("[]"));
}

static void on_more_outputs(const json_t *input, const json_t *outputs)
{
    json_t *all = pack("[]");
    json_array_extend(all, (json_t *)outputs_of(input));
    FOR_EACH (key, outputs) {
        if (!list_has(all, key))
            json_array_append(all, (json_t *)key);
    }
    on_outputs(input, all);
}

static void on_menu_choice(const json_t *input, const json_t *other)
{
    if (json_is_object(other))
        on_change(other, NULL);
    else
        output_sheet_open(format("What else does %s do?", title_of(input)), NULL, false,
                          CALLBACK(on_more_outputs, input));
}

static void on_menu(const json_t *input, const json_t *unused)
{
    const char *text = member_text(input, "chord");
    const json_t *chord = chord_read(text);
    json_t *choices = pack("[]");
    choices_add(choices, "Add something to the same press…", NULL, json_null());
    for (size_t i = 0; i < PRESS_COUNT && chord_can_be_timed(line_class(input), text); i++) {
        json_t *other = merged(chord, pack("{ss}", "press", presses[i].word));
        json_object_del(other, "seconds");
        const json_t *variant = make_input(member_text(input, "class"), chord_write(other));
        if (&presses[i] != chord_press(chord))
            choices_add(choices, format("Choose what “%s” does…", title_of(variant)), NULL,
                        variant);
    }
    sheet_choose(title_of(input), choices, NULL, CALLBACK(on_menu_choice, input));
}

/* The text is "" if the input does nothing. The output, which may be NULL, gives the picture. */
static void show_row(const json_t *input, const char *text, const char *output)
{
    const char *title = title_of(input);
    const char *shown = nonempty_or(text, line_mode(input) ? "As usual" : "Nothing");
    GtkWidget *row = view_row(member_text(input, "chord"), "line binding");
    control_set_clear(row, CALLBACK(*text ? on_clear : NULL, input));
    bool is_stick_click = g_str_has_suffix(member_text(input, "chord"), "/click") &&
                          starts_with(member_text(input, "chord"), "thumbstick");
    view_label(is_stick_click ? format("%s (press the stick)", title) : title, "grow wrap");
    control_tile("outputs", format("%s gives %s", title, shown),
                 *text ? "middle chord gives initial" : "middle chord gives initial unbound",
                 CALLBACK(on_change, input));
    if (output && output_class(output))
        picture_class(output_class(output), "middle small");
    view_label(shown, "grow");
    view_end();
    if (is_stick(input))
        view_label("", "no-icon");
    else
        control_icon("view-more-symbolic", format("More for %s", title), CALLBACK(on_menu, input));
    view_end();
}

/* A chord is taken out of the assignments once it has a row. */
static void show_chord(const char *section, const char *chord, json_t *assignments)
{
    const json_t *outputs = json_object_get(assignments, chord);
    show_row(make_input(section, chord), describe_outputs(outputs),
             json_string_value(json_array_get(outputs, json_array_size(outputs) - 1)));
    json_object_del(assignments, chord);
}

static void show_stick(const json_t *input, json_t *assignments)
{
    const char *section = member_text(input, "class");
    const char *stick = member_text(input, "chord");
    const struct stick_use *use = use_of(input, assignments);
    if (use && use->keys[0])
        show_row(input, label_of(use), use->keys[0]);
    else if (use || json_object_get(assignments, stick))
        show_chord(section, stick, assignments);
    else
        show_row(input, "Each direction", NULL);
    static const int order_of_dpad[DIRECTIONS] = {0, 2, 1, 3};
    for (int i = 0; i < DIRECTIONS; i++) {
        const char *direction = direction_of(stick, order_of_dpad[i]);
        if (!use || json_equal(input, opened_stick))
            show_chord(section, direction, assignments);
        json_object_del(assignments, direction);
    }
}

static json_t *chords_of(const json_t *assignments)
{
    json_t *chords = pack("[]");
    FOR_EACH_MEMBER (chord, assignments)
        json_array_append(chords, pack("s", chord));
    return chords;
}

/* Its holds and double taps come right under a control. */
static void show_control(const char *section, const char *name, json_t *assignments)
{
    const json_t *input = make_input(section, name);
    if (is_stick(input))
        show_stick(input, assignments);
    else
        show_chord(section, name, assignments);
    FOR_EACH (chord, chords_of(assignments)) {
        const char *text = json_string_value(chord);
        if (json_equal(json_object_get(chord_read(text), "inputs"), pack("[s]", name)))
            show_chord(section, text, assignments);
    }
}

static void show_groups(const char *section, int column, json_t *assignments)
{
    for (const struct group *group = groups; group < groups + G_N_ELEMENTS(groups); group++) {
        if (group->column != column)
            continue;
        view_label(group->title, "detail grow");
        view_column(group->title, "card");
        FOR_EACH (name, split(group->inputs, " "))
            show_control(section, json_string_value(name), assignments);
        view_end();
    }
}

static void show_others(const char *section, json_t *assignments)
{
    view_column("others", "card");
    if (json_object_size(assignments) == 0)
        view_label("Nothing is bound here. “Add an input” binds something.", "line detail grow");
    FOR_EACH (chord, chords_of(assignments))
        show_chord(section, json_string_value(chord), assignments);
    view_end();
}

void show_input_rows(const char *section)
{
    json_t *assignments = assignments_of(section);
    if (strcmp(line_class(make_input(section, "")), CLASS_GAMEPAD) != 0) {
        show_others(section, assignments);
        return;
    }
    view_row("controls", "even slots");
    view_column("left", "groups");
    show_groups(section, 0, assignments);
    view_end();
    view_column("right", "groups");
    show_groups(section, 1, assignments);
    if (json_object_size(assignments) > 0) {
        view_label("Others", "detail grow");
        show_others(section, assignments);
    }
    view_end();
    view_end();
}

static void on_captured(const json_t *place, const json_t *captured)
{
    on_change(make_input(member_text(place, "class"), member_text(captured, "inputs")), NULL);
}

static void on_add(const json_t *place, const json_t *unused)
{
    capture_input(pack("{sssssssO}", "title", "Which input?", "class", line_class(place), "type",
                       "button", "scope", model_scope("game")),
                  CALLBACK(on_captured, place));
}

void show_add_input(const char *section)
{
    control_button("add", "Add an input", NULL, "", CALLBACK(on_add, make_input(section, "")));
}
