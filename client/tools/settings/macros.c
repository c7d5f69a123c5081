/* A step is an item of a macro's "steps" in binding.list. A place is a definition with a "step". */
#include "macros.h"

#include "binding_row.h"
#include "chooser.h"
#include "definitions.h"
#include "devices.h"
#include "edits.h"
#include "output_sheet.h"
#include "outputs.h"
#include "sheet.h"
#include "status.h"
#include "text_sheet.h"

enum {
    USUAL_MILLISECONDS = 100,
    LEAST_MILLISECONDS = 10,
    MOST_MILLISECONDS = 60000,
};

static json_t *button_line(const char *section, const char *name)
{
    return make_line(section, format(MACRO_PREFIX "%s", name));
}

static void on_named(const json_t *unused, const json_t *definition)
{
    const char *name = member_text(definition, "action");
    edit_line(format("%s is made", line_title(definition)), EDIT_STEP, model_scope("game"),
              SECTION_MACROS, name, "");
    definition_open(definition, NULL);
}

static void on_new(const json_t *data, const json_t *value)
{
    definition_name_new(SECTION_MACROS, CALLBACK(on_named, NULL));
}

void show_macros(const char *section)
{
    const json_t *macros = json_object_get(model_get("game"), "macros");
    view_heading("Macros", "One press plays several actions, one after the other.");
    control_button("new", "New macro", NULL, "", CALLBACK(on_new, NULL));
    view_end();
    if (json_array_size(macros) == 0)
        return;
    view_column("macros", "card");
    FOR_EACH (macro, macros) {
        const json_t *line = button_line(section, member_text(macro, "name"));
        begin_binding_row(line);
        if (!flag_at(macro, "runs"))
            view_label(*member_text(macro, "value") ? "Not for this game" : "No steps",
                       "tag middle");
        show_edit_button(make_line(SECTION_MACROS, member_text(macro, "name")));
        end_binding_row(line);
    }
    view_end();
}

/* Returns a copy that may be changed. */
static json_t *steps_of(const json_t *definition)
{
    return pack("o", json_deep_copy(json_object_get(definition_find(definition), "steps")));
}

static size_t index_of(const json_t *place)
{
    return (size_t)integer_at(place, "step");
}

static void save(const json_t *definition, const json_t *steps, const char *change)
{
    json_t *texts = pack("[]");
    FOR_EACH (step, steps) {
        const char *actions = nonempty_or(join(json_object_get(step, "actions"), " + "), "wait");
        json_array_append(texts, pack("s", format("%s %g", actions, number_at(step, "seconds"))));
    }
    const char *name = member_text(definition, "action");
    edit_line(format("%s of %s", change, line_title(definition)), EDIT_STEP, model_scope("game"),
              SECTION_MACROS, name, join(texts, ", "));
}

/* The place may be the one after the last step. */
static void on_actions(const json_t *place, const json_t *actions)
{
    json_t *steps = steps_of(place);
    if (index_of(place) == json_array_size(steps))
        json_array_append(steps, pack("{sf}", "seconds", USUAL_MILLISECONDS / 1e3));
    json_object_set(json_array_get(steps, index_of(place)), "actions", (json_t *)actions);
    save(place, steps, format("Step %zu", index_of(place) + 1));
}

static const char *describe_actions(const json_t *actions)
{
    return nonempty_or(describe_outputs(actions), "Wait");
}

/* A macro presses buttons and triggers, and pushes sticks and axes in one direction. */
static json_t *pressable_keys(void)
{
    static const char *const parts[][5] = {{"", ".negative"}, {".up", ".down", ".left", ".right"}};
    json_t *keys = pack("[]");
    FOR_EACH (action, json_object_get(model_get("game"), "actions")) {
        const char *name = member_text(action, "name");
        int width = type_width(member_text(action, "type"));
        if (text_is(action, "type", "button")) {
            json_array_append(keys, pack("s", name));
        } else if (width > 0) {
            for (const char *const *part = parts[width - 1]; *part; part++)
                json_array_append(keys, pack("s+", name, *part));
        }
    }
    return keys;
}

static void on_outputs(const json_t *place, const json_t *outputs)
{
    json_t *actions = pack("[]");
    json_array_extend(actions, json_object_get(place, "kept"));
    FOR_EACH (key, outputs) {
        if (!list_has(actions, key))
            json_array_append(actions, (json_t *)key);
    }
    on_actions(place, actions);
}

/* The chosen action joins those that are kept. */
static void choose_action(const char *title, const json_t *place, const json_t *kept)
{
    if (game_has_outputs()) {
        output_sheet_open(title, kept, false,
                          CALLBACK(on_outputs, merged(place, pack("{sO*}", "kept", kept))));
        return;
    }
    json_t *choices = pack("[]");
    FOR_EACH (key, pressable_keys()) {
        if (list_has(kept, key))
            continue;
        json_t *actions = pack("[]");
        json_array_extend(actions, (json_t *)kept);
        json_array_append(actions, (json_t *)key);
        choices_add(choices, describe_actions(pack("[O]", key)), NULL, actions);
    }
    sheet_choose(title, choices, NULL, CALLBACK(on_actions, place));
}

static void on_choose(const json_t *place, const json_t *unused)
{
    choose_action(format("What does step %zu press?", index_of(place) + 1), place, NULL);
}

static void on_join(const json_t *place, const json_t *unused)
{
    choose_action(format("What else does step %zu press?", index_of(place) + 1), place,
                  json_object_get(json_array_get(steps_of(place), index_of(place)), "actions"));
}

static void on_wait(const json_t *place, const json_t *unused)
{
    on_actions(place, pack("[]"));
}

static void save_time(const json_t *place, double seconds)
{
    json_t *steps = steps_of(place);
    json_object_set(json_array_get(steps, index_of(place)), "seconds", pack("f", seconds));
    save(place, steps, format("The time of step %zu", index_of(place) + 1));
}

static void on_typed_time(const json_t *place, const json_t *text)
{
    gint64 milliseconds;
    if (!g_ascii_string_to_signed(json_string_value(text), 10, LEAST_MILLISECONDS,
                                  MOST_MILLISECONDS, &milliseconds, NULL)) {
        status_complain(format("A step takes a whole number of milliseconds, from %d to %d.",
                               LEAST_MILLISECONDS, MOST_MILLISECONDS));
        return;
    }
    sheet_close();
    save_time(place, (double)milliseconds / 1e3);
}

static void on_time(const json_t *place, const json_t *seconds)
{
    if (json_is_number(seconds)) {
        save_time(place, json_number_value(seconds));
        return;
    }
    struct text_question question = {
        .title = format("The time of step %zu", index_of(place) + 1),
        .detail = "In milliseconds. A thousand make a second.",
        .field = "Milliseconds",
        .text = "",
        .button = "Save",
    };
    text_sheet_open(question, CALLBACK(on_typed_time, place));
}

/* A slider would keep left and right to itself, and so cut the row's other buttons off. */
static void show_time(const json_t *place, double seconds)
{
    static const double times[] = {0.02, 0.03, 0.05, 0.08, 0.1, 0.15, 0.2, 0.3,
                                   0.4,  0.5,  0.75, 1,    2,   3,    5};
    json_t *choices = pack("[]");
    bool is_listed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        choices_add(choices, format("%g s", times[i]), NULL, pack("f", times[i]));
        is_listed |= times[i] == seconds;
    }
    if (!is_listed)
        choices_add(choices, format("%g s", seconds), NULL, pack("f", seconds));
    choices_add(choices, "Another time…", NULL, json_null());
    chooser_show(format("Time of step %zu", index_of(place) + 1), choices, pack("f", seconds), "",
                 CALLBACK(on_time, place));
}

static void on_move_up(const json_t *place, const json_t *unused)
{
    json_t *steps = steps_of(place);
    size_t index = index_of(place);
    json_array_insert(steps, index - 1, json_array_get(steps, index));
    json_array_remove(steps, index + 1);
    save(place, steps, "The order");
}

static void on_remove(const json_t *place, const json_t *unused)
{
    json_t *steps = steps_of(place);
    json_array_remove(steps, index_of(place));
    save(place, steps, format("The removal of step %zu", index_of(place) + 1));
}

static void show_step(const json_t *place, const json_t *step)
{
    size_t number = index_of(place) + 1;
    const json_t *actions = json_object_get(step, "actions");
    const char *text = describe_actions(actions);
    control_set_clear(view_row(format("step %zu", number), "line binding"),
                      CALLBACK(on_remove, place));
    view_label(format("%zu", number), "detail step-number");
    control_button("actions", text, format("Step %zu: %s", number, text),
                   json_array_size(actions) > 0 ? "chord step" : "chord step unbound",
                   CALLBACK(on_choose, place));
    control_icon("list-add-symbolic", format("Add an action to step %zu", number),
                 CALLBACK(on_join, place));
    view_label("", "grow");
    view_label("for", "detail");
    show_time(place, number_at(step, "seconds"));
    gtk_widget_set_sensitive(control_icon("pan-up-symbolic", format("Move step %zu up", number),
                                          CALLBACK(on_move_up, place)),
                             number > 1);
    control_icon("window-close-symbolic", format("Remove step %zu", number),
                 CALLBACK(on_remove, place));
    view_end();
}

static json_t *place_at(const json_t *definition, size_t index)
{
    return merged(definition, pack("{si}", "step", (int)index));
}

void show_macro(const json_t *definition, const char *section)
{
    const json_t *macro = definition_find(definition);
    const json_t *steps = json_object_get(macro, "steps");
    const json_t *end = place_at(definition, json_array_size(steps));
    view_column("button", "card");
    show_binding_row(button_line(section, member_text(macro, "name")));
    view_end();
    if (!flag_at(macro, "runs") && json_array_size(steps) > 0)
        view_label("It does not run here, since it presses an action that this game lacks.",
                   "notice wrap");

    view_heading("Steps", "To press an action twice, put a wait in between.");
    control_button("action", game_has_outputs() ? "Add a key or button" : "Add an action", NULL, "",
                   CALLBACK(on_choose, end));
    control_button("wait", "Add a wait", NULL, "", CALLBACK(on_wait, end));
    view_end();
    view_column("steps", "card");
    FOR_EACH (step, steps)
        show_step(place_at(definition, step_index), step);
    if (json_array_size(steps) == 0)
        view_label("It has no steps yet.", "line detail grow");
    view_end();
}
