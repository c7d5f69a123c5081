#include "modes.h"

#include "binding_row.h"
#include "chooser.h"
#include "chords.h"
#include "definitions.h"
#include "edits.h"
#include "model.h"
#include "rebind.h"
#include "sheet.h"

/* The mode is made by the line for its button, so nothing is left if the user gives up. */
static void on_named(const json_t *class_name, const json_t *definition)
{
    definition_open(definition, NULL);
    rebind_by_pressing(
        make_mode_line(member_text(definition, "action"), json_string_value(class_name)), NULL);
}

static void on_new(const json_t *class_name, const json_t *unused)
{
    definition_name_new(SECTION_MODES, CALLBACK(on_named, class_name));
}

void show_modes(const char *class_name)
{
    const json_t *modes = json_object_get(model_get("game"), "modes");
    view_heading("Modes", "While a mode is on, buttons can do other things.");
    control_button("new", "New mode", NULL, "", CALLBACK(on_new, pack("s", class_name)));
    view_end();
    if (json_array_size(modes) == 0)
        return;
    view_column("modes", "card");
    FOR_EACH (mode, modes) {
        const json_t *line = make_mode_line(member_text(mode, "name"), class_name);
        begin_binding_row(line);
        show_edit_button(line);
        end_binding_row(line);
    }
    view_end();
}

static void on_toggles(const json_t *line, const json_t *toggles)
{
    json_t *chords = pack("[]");
    FOR_EACH (text, line_chords(line)) {
        json_t *chord = chord_read(json_string_value(text));
        json_object_set(chord, "toggle", (json_t *)toggles);
        json_array_append(chords, pack("s", chord_write(chord)));
    }
    edit_line(format("%s is %s", line_title(line), json_is_true(toggles) ? "toggled" : "held"),
              EDIT_STEP, model_scope("game"), SECTION_MODES, member_text(line, "action"),
              join(chords, ", "));
}

void show_mode_button(const char *mode, const char *class_name)
{
    const json_t *line = make_mode_line(mode, class_name);
    const char *first = json_string_value(json_array_get(line_chords(line), 0));
    json_t *choices = pack("[]");
    choices_add(choices, "While held", NULL, json_false());
    choices_add(choices, "Until the next press", NULL, json_true());
    view_column("button", "card");
    begin_binding_row(line);
    if (first)
        chooser_show("The mode is on", choices, json_boolean(flag_at(chord_read(first), "toggle")),
                     "value", CALLBACK(on_toggles, line));
    end_binding_row(line);
    view_end();
}
