#include "rebind.h"

#include "capture.h"
#include "devices.h"
#include "edits.h"
#include "scope.h"
#include "sheet.h"

static bool change_stands; /* the user has kept the change that caused a conflict */

static const json_t *all_bindings(void)
{
    return json_object_get(model_get("game"), "bindings");
}

static const char *action_name(const json_t *line)
{
    const char *key = member_text(line, "action");
    return format("%.*s", (int)strcspn(key, "."), key);
}

/* Returns "" for a whole action. */
static const char *part_name(const json_t *line)
{
    const char *dot = strchr(member_text(line, "action"), '.');
    if (!dot)
        return "";
    return dot + 1;
}

static bool is_same_line(const json_t *a, const json_t *b)
{
    return text_is(a, "class", member_text(b, "class")) &&
           text_is(a, "action", member_text(b, "action"));
}

static bool is_part_of(const json_t *part, const json_t *whole)
{
    return text_is(part, "class", member_text(whole, "class")) &&
           g_str_has_prefix(member_text(part, "action"),
                            format("%s.", member_text(whole, "action")));
}

const json_t *line_binding(const json_t *line)
{
    FOR_EACH (binding, all_bindings()) {
        if (is_same_line(binding, line))
            return binding;
    }
    return NULL;
}

json_t *line_chords(const json_t *line)
{
    return split(member_text(line_binding(line), "inputs"), ",");
}

const char *line_title(const json_t *line)
{
    const char *label = member_text(game_action(action_name(line)), "label");
    if (!*part_name(line))
        return label;
    return format("%s %s", label, part_name(line));
}

const char *line_type(const json_t *line)
{
    const char *part = part_name(line);
    if (!*part)
        return member_text(game_action(action_name(line)), "type");
    if (strcmp(part, "x") == 0 || strcmp(part, "y") == 0)
        return "axis";
    return "button";
}

/* Returns the line's chords with one in place of another. Either may be NULL. */
static json_t *with_chord(const json_t *line, const json_t *old, const json_t *new)
{
    json_t *chords = pack("[]");
    FOR_EACH (chord, line_chords(line)) {
        const json_t *kept = json_equal(chord, old) ? new : chord;
        if (kept && !list_has(chords, kept))
            json_array_append(chords, (json_t *)kept);
    }
    if (new && !list_has(chords, new))
        json_array_append(chords, (json_t *)new);
    return chords;
}

/* A line for a whole action would hide the parts, so those are written again. */
static void add_with_parts(json_t *lines, const json_t *line, const json_t *chords)
{
    const char *class_name = member_text(line, "class");
    lines_add(lines, class_name, member_text(line, "action"), join(chords, ", "));
    FOR_EACH (binding, all_bindings()) {
        if (is_part_of(binding, line))
            lines_add(lines, class_name, member_text(binding, "action"),
                      member_text(binding, "inputs"));
    }
}

/* Whether the other line could take over the chord that this one has just given up. */
static bool can_swap(const json_t *line, const json_t *other)
{
    return json_object_get(line, "chord") && text_is(other, "class", member_text(line, "class")) &&
           strcmp(line_type(line), line_type(other)) == 0;
}

static void on_keep(const json_t *data, const json_t *value)
{
    change_stands = true;
    sheet_close();
}

static void on_swap(const json_t *line, const json_t *unused)
{
    const json_t *others = json_object_get(line, "conflicts");
    json_t *lines = pack("[]");
    FOR_EACH (other, others) {
        const json_t *replacement = NULL;
        if (other_index == 0 && can_swap(line, other))
            replacement = json_object_get(line, "chord");
        add_with_parts(lines, other,
                       with_chord(other, json_object_get(other, "inputs"), replacement));
    }
    on_keep(NULL, NULL);
    edit_lines(format("%s and %s", line_title(line), line_title(json_array_get(others, 0))),
               EDIT_FOLLOW_UP, model_scope("game"), lines, NO_CALLBACK);
}

static void on_conflict_closed(const json_t *data, const json_t *value)
{
    if (!change_stands && model_state() == SERVICE_READY)
        edits_undo();
    change_stands = false;
}

/* Under `emulate`, an action has the name of a button, so the words say which of the two is meant.
 */
static void show_conflict(const json_t *line, const json_t *unused)
{
    const json_t *first = json_array_get(json_object_get(line, "conflicts"), 0);
    json_t *titles = pack("[]");
    FOR_EACH (other, json_object_get(line, "conflicts"))
        json_array_append(titles, pack("s", format("“%s”", line_title(other))));
    view_label(format("Pressing it also gives the game %s.", join(titles, " and ")), "centre wrap");
    bool swaps = can_swap(line, first);
    if (swaps)
        view_label(format("After a swap, you press %s for “%s”.",
                          describe_chord(member_text(line, "class"), member_text(line, "chord")),
                          line_title(first)),
                   "detail centre wrap");
    else
        view_label(format("If you move it, it gives only “%s”.", line_title(line)),
                   "detail centre wrap");
    view_row(NULL, "even actions");
    control_button("swap", swaps ? "Swap" : "Move it here", NULL, "suggested-action",
                   CALLBACK(on_swap, line));
    control_button("keep", "Keep both", NULL, "", CALLBACK(on_keep, NULL));
    sheet_cancel_button();
    view_end();
}

/* Only conflicts that the change has brought about are asked about. */
static void on_saved(const json_t *change, const json_t *result)
{
    json_t *conflicts = pack("[]");
    FOR_EACH (other, json_object_get(result, "conflicts")) {
        if (!list_has(json_object_get(change, "conflicts"), other) && !is_part_of(other, change))
            json_array_append(conflicts, (json_t *)other);
    }
    if (json_array_size(conflicts) > 0)
        sheet_open((struct sheet){
            .title = format("%s is already in use", member_text(change, "description")),
            .on_close = CALLBACK(on_conflict_closed, NULL),
            .show = CALLBACK(show_conflict, merged(change, pack("{sO}", "conflicts", conflicts)))});
}

static void on_input(const json_t *line, const json_t *input)
{
    const char *description =
        describe_chord(member_text(line, "class"), member_text(input, "inputs"));
    json_t *lines = pack("[]");
    add_with_parts(
        lines, line,
        with_chord(line, json_object_get(line, "chord"), json_object_get(input, "inputs")));
    json_t *change = merged(line, pack("{sssO*}", "description", description, "conflicts",
                                       json_object_get(line_binding(line), "conflicts")));
    edit_lines(format("%s is on %s", line_title(line), description), EDIT_STEP, model_scope("game"),
               lines, CALLBACK(on_saved, change));
}

static json_t *request_for(const json_t *line)
{
    return pack("{sssssssO}", "title", line_title(line), "class", member_text(line, "class"),
                "type", line_type(line), "scope", model_scope("game"));
}

void rebind_by_pressing(const json_t *line, const json_t *unused)
{
    capture_input(request_for(line), CALLBACK(on_input, line));
}

void rebind_from_list(const json_t *line, const json_t *unused)
{
    choose_input(request_for(line), CALLBACK(on_input, line));
}

void rebind_remove(const json_t *line, const json_t *unused)
{
    json_t *lines = pack("[]");
    add_with_parts(lines, line, with_chord(line, json_object_get(line, "chord"), NULL));
    edit_lines(format("%s is no longer on %s", line_title(line),
                      describe_chord(member_text(line, "class"), member_text(line, "chord"))),
               EDIT_STEP, model_scope("game"), lines, NO_CALLBACK);
}

/*
 * If the file has a line for the whole action, removing only a part's line would leave that part
 * unbound. So all lines of the action are then returned.
 */
json_t *changed_lines(const json_t *line)
{
    const json_t *scope = model_scope("game");
    const json_t *whole = merged(line, pack("{ss}", "action", action_name(line)));
    if (line && line_is_in_scope(line_binding(whole), scope))
        line = whole;
    json_t *lines = pack("[]");
    FOR_EACH (binding, all_bindings()) {
        if ((!line || is_same_line(binding, line) || is_part_of(binding, line)) &&
            line_is_in_scope(binding, scope))
            lines_add(lines, member_text(binding, "class"), member_text(binding, "action"), NULL);
    }
    return lines;
}

void rebind_reset(const json_t *line, const json_t *unused)
{
    const char *title = "All bindings are reset";
    if (line)
        title = format("%s is reset", line_title(line));
    edit_lines(title, EDIT_STEP, model_scope("game"), changed_lines(line), NO_CALLBACK);
}
