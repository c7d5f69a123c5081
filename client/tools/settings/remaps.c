/*
 * Lists and edits remaps, by which one input acts as another: those that always hold, or those of
 * a mode. A place is a map with their "section", and the "listing" whose scope a new one goes to.
 */
#include "capture.h"
#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "lines.h"
#include "pages.h"
#include "sheet.h"

/* Returns the line that holds for each target. */
static json_t *remaps_of(const char *listing, const char *section)
{
    json_t *lines = pack("{}");
    FOR_EACH (line, json_object_get(model_get(listing), "settings")) {
        if (text_is(line, "section", section))
            json_object_set(lines, member_text(line, "key"), (json_t *)line);
    }
    return lines;
}

/* "-thumbstick_left/y" becomes "-gamepad/thumbstick_left/y". */
static const char *with_class(const json_t *input)
{
    return chord_with_class(member_text(input, "class"), member_text(input, "inputs"));
}

static const char *describe(const char *input)
{
    const char *name = input + strspn(input, "+- ");
    return format("%s: %s", class_title(format("%.*s", (int)strcspn(name, "/"), name)),
                  describe_input(NULL, input));
}

static void on_source(const json_t *target, const json_t *source)
{
    const char *key = with_class(target);
    const char *listing = member_text(target, "listing");
    const char *section = member_text(target, "section");
    const json_t *old = json_object_get(remaps_of(listing, section), key);
    json_t *sources = split(member_text(old, "value"), ",");
    json_t *added = pack("s", with_class(source));
    if (!list_has(sources, added))
        json_array_append(sources, added);
    edit_line(format("%s acts as %s", describe_input(NULL, with_class(source)),
                     describe_input(NULL, key)),
              EDIT_STEP, model_scope(listing), section, key, join(sources, ", "));
}

static void on_target(const json_t *place, const json_t *target)
{
    capture_input(pack("{sssssOsb}", "title",
                       format("What will act as %s?", describe_input(NULL, with_class(target))),
                       "type", member_text(target, "type"), "scope", model_scope("common"),
                       "remaps", false),
                  CALLBACK(on_source, merged(target, place)));
}

static void on_class(const json_t *place, const json_t *class_name)
{
    choose_input(pack("{sssO}", "title", "What should games see?", "class", class_name),
                 CALLBACK(on_target, place));
}

static void on_add(const json_t *place, const json_t *unused)
{
    json_t *choices = pack("[]");
    FOR_EACH (item, model_get("classes")) {
        const char *name = member_text(item, "class");
        if (!flag_at(item, "passive") && (device_of_class(name) || !flag_at(item, "by_guid")))
            choices_add(choices, class_title(name), NULL, pack("s", name));
    }
    sheet_choose("Which device should games see?", choices, pack("s", CLASS_GAMEPAD),
                 CALLBACK(on_class, place));
}

static bool is_of_one_game(const json_t *line)
{
    const json_t *common = remaps_of("common", member_text(line, "section"));
    return !json_equal(line, json_object_get(common, member_text(line, "key")));
}

/* A line from another file cannot be removed here, but an empty line overrides it. */
static void on_remove(const json_t *line, const json_t *unused)
{
    const json_t *scope = model_scope(is_of_one_game(line) ? "game" : "common");
    const char *key = member_text(line, "key");
    edit_line(format("The remap to %s is removed", describe_input(NULL, key)), EDIT_STEP, scope,
              member_text(line, "section"), key, line_is_in_scope(line, scope) ? NULL : "");
}

static void show_remap(const json_t *line)
{
    const char *target = describe(member_text(line, "key"));
    json_t *sources = pack("[]");
    FOR_EACH (source, split(member_text(line, "value"), ","))
        json_array_append(sources, pack("s", describe(json_string_value(source))));
    view_row(member_text(line, "key"), "line");
    view_label(join(sources, ", "), "input-name long middle");
    view_label("acts as", "detail");
    view_label(target, "input-name long middle");
    view_label("", "grow");
    if (is_of_one_game(line))
        view_label("Only in this game", "tag middle");
    control_set_clear(control_button("remove", "Remove",
                                     format("Remove: %s acts as %s", join(sources, ", "), target),
                                     "", CALLBACK(on_remove, line)),
                      CALLBACK(on_remove, line));
    view_end();
}

/* Other games do not know a mode of this one, so its remaps stay with it. */
void show_remaps(const char *mode)
{
    const char *section = section_in_mode("remap", mode);
    const char *listing = "common";
    if (mode && !find_by(json_object_get(model_get("common"), "modes"), "name", mode))
        listing = "game";
    view_heading("Remaps", format("Let one input stand in for another, %s.",
                                  mode ? "while this mode is on" : "in every game"));
    control_button("add", "Add a remap", NULL, "",
                   CALLBACK(on_add, pack("{ssss}", "section", section, "listing", listing)));
    view_end();
    view_column("remaps", "card");
    const json_t *lines = remaps_of("game", section);
    bool any = false;
    FOR_EACH_MEMBER (key, lines) {
        if (*member_text(json_object_get(lines, key), "value")) {
            show_remap(json_object_get(lines, key));
            any = true;
        }
    }
    if (!any)
        view_label(mode ? "This mode has none." : "Every input acts as itself.",
                   "line detail grow");
    view_end();
}
