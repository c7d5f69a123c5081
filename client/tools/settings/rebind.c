#include "rebind.h"

#include "capture.h"
#include "chords.h"
#include "edits.h"
#include "model.h"
#include "sheet.h"
#include "status.h"

static bool change_stands; /* the user has kept the change that caused a conflict */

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

/*
 * A line for a whole action would hide the parts, so those are written again. The game's offer of
 * the gyro is not, since as the player's own line it would switch the gyro on.
 */
static void add_with_parts(json_t *lines, const json_t *line, const json_t *chords)
{
    const char *class_name = member_text(line, "class");
    lines_add(lines, class_name, member_text(line, "action"), join(chords, ", "));
    FOR_EACH (binding, all_bindings()) {
        if (line_is_part_of(binding, line) && !binding_offers_gyro(binding))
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

/* Returns what a swap gives the other line. That keeps its toggle, and its time if it can. */
static const char *swapped_chord(const json_t *line, const json_t *other)
{
    json_t *chord = chord_read(member_text(line, "chord"));
    const json_t *own = chord_read(member_text(other, "inputs"));
    if (!chord_can_be_timed(line_class(line), member_text(line, "chord")))
        return chord_write(chord);
    json_object_set(chord, "toggle", json_boolean(flag_at(own, "toggle")));
    if (chord_press(chord) == chord_press(own))
        json_object_set(chord, "seconds", pack("f", number_at(own, "seconds")));
    return chord_write(chord);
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
            replacement = pack("s", swapped_chord(line, other));
        add_with_parts(lines, other,
                       with_chord(other, json_object_get(other, "inputs"), replacement));
    }
    on_keep(NULL, NULL);
    edit_lines(format("%s and %s", line_title(line), line_title(json_array_get(others, 0))),
               EDIT_FOLLOW_UP, model_scope("game"), lines, NO_CALLBACK);
}

/* A quick press still reaches the other line. */
static void on_share(const json_t *change, const json_t *unused)
{
    const json_t *plain = json_object_get(change, "saved");
    const char *held =
        chord_write(merged(chord_read(json_string_value(plain)), pack("{ss}", "press", "hold")));
    json_t *chords = pack("[]");
    FOR_EACH (chord, json_object_get(change, "chords"))
        json_array_append(chords, json_equal(chord, plain) ? pack("s", held) : (json_t *)chord);
    json_t *lines = pack("[]");
    add_with_parts(lines, change, chords);
    on_keep(NULL, NULL);
    edit_lines(format("%s is on %s", line_title(change), describe_chord(line_class(change), held)),
               EDIT_FOLLOW_UP, model_scope("game"), lines, NO_CALLBACK);
}

static bool can_share(const json_t *change)
{
    const char *chord = member_text(change, "saved");
    return strcmp(line_type(change), "button") == 0 && !*chord_press(chord_read(chord))->word &&
           chord_can_be_timed(line_class(change), chord);
}

static const char *describe_swap(const json_t *line, const json_t *other)
{
    const char *chord = swapped_chord(line, other);
    g_autofree char *verb = g_ascii_strdown(chord_press(chord_read(chord))->label, -1);
    return format("After a swap, you %s %s for “%s”.", verb,
                  describe_chord_inputs(line_class(line), chord), line_title(other));
}

static void on_conflict_closed(const json_t *data, const json_t *value)
{
    if (!change_stands && model_state() == SERVICE_READY)
        edits_undo();
    change_stands = false;
}

/*
 * Under `emulate`, an action has the name of a button, so the words say which of the two is meant.
 */
static void show_conflict(const json_t *line, const json_t *unused)
{
    const json_t *first = json_array_get(json_object_get(line, "conflicts"), 0);
    json_t *titles = pack("[]");
    FOR_EACH (other, json_object_get(line, "conflicts"))
        json_array_append(titles, pack("s", format("“%s”", line_title(other))));
    view_label(format("Pressing it also %s %s.",
                      line_is_of_action(first) ? "gives the game" : "works", join(titles, " and ")),
               "centre wrap");
    bool swaps = can_swap(line, first);
    if (swaps)
        view_label(describe_swap(line, first), "detail centre wrap");
    else
        view_label(format("If you move it, it gives only “%s”.", line_title(line)),
                   "detail centre wrap");
    view_row(NULL, "even actions");
    control_button("swap", swaps ? "Swap" : "Move it here", NULL, "suggested-action",
                   CALLBACK(on_swap, line));
    control_button("keep", "Keep both", NULL, "", CALLBACK(on_keep, NULL));
    sheet_cancel_button();
    view_end();
    if (!can_share(line))
        return;
    control_tile("share", "Share it by holding", "choice", CALLBACK(on_share, line));
    view_caption("Share it by holding", format("Hold it for “%s”. A quick press stays “%s”.",
                                               line_title(line), line_title(first)));
    view_end();
}

/* Only conflicts that the change has brought about are asked about. */
static void on_saved(const json_t *change, const json_t *result)
{
    json_t *conflicts = pack("[]");
    FOR_EACH (other, json_object_get(result, "conflicts")) {
        if (!list_has(json_object_get(change, "conflicts"), other) &&
            !line_is_part_of(other, change))
            json_array_append(conflicts, (json_t *)other);
    }
    if (json_array_size(conflicts) > 0)
        sheet_open((struct sheet){
            .title = format("%s is already in use", member_text(change, "description")),
            .on_close = CALLBACK(on_conflict_closed, NULL),
            .show = CALLBACK(show_conflict, merged(change, pack("{sO}", "conflicts", conflicts)))});
}

void rebind_to(const json_t *line, const char *chord)
{
    const char *description = describe_chord(line_class(line), chord);
    json_t *chords = with_chord(line, json_object_get(line, "chord"), pack("s", chord));
    json_t *lines = pack("[]");
    add_with_parts(lines, line, chords);
    json_t *change =
        merged(line, pack("{sssssOsO*}", "description", description, "saved", chord, "chords",
                          chords, "conflicts", json_object_get(line_binding(line), "conflicts")));
    edit_lines(format("%s is on %s", line_title(line), description), EDIT_STEP, model_scope("game"),
               lines, CALLBACK(on_saved, change));
}

/* Returns the result of a capture as the line spells it. */
static const char *captured_chord(const json_t *line, const json_t *input)
{
    if (line_class(line))
        return member_text(input, "inputs");
    return chord_with_class(member_text(input, "class"), member_text(input, "inputs"));
}

static void on_input(const json_t *line, const json_t *input)
{
    rebind_to(line, chord_with_inputs(line_class(line), member_text(line, "chord"),
                                      captured_chord(line, input)));
}

static json_t *request_for(const json_t *line)
{
    return pack("{sssssssO}", "title", line_title(line), "class",
                text_or(line_class(line), member_text(line, "source")), "type", line_type(line),
                "scope", model_scope("game"));
}

static void ask_for_member(const json_t *line, const json_t *members);

/* A capture hears two buttons of a pad at once, but only one key. */
static void on_member(const json_t *line, const json_t *input)
{
    const char *chord = captured_chord(line, input);
    if (!chord_can_be_timed(line_class(line), chord)) {
        status_complain(format("%s cannot be held, so it cannot be pressed together with another.",
                               describe_chord(line_class(line), chord)));
        return;
    }
    json_t *members = json_object_get(line, "members");
    FOR_EACH (member, json_object_get(chord_read(chord), "inputs")) {
        if (!list_has(members, member))
            json_array_append(members, (json_t *)member);
    }
    if (json_array_size(members) < 2)
        ask_for_member(line, members);
    else
        rebind_to(line, chord_write(pack("{sOsb}", "inputs", members, "together", true)));
}

static void ask_for_member(const json_t *line, const json_t *members)
{
    const char *first = json_string_value(json_array_get(members, 0));
    const char *title = format("%s: the first of the two", line_title(line));
    if (first)
        title = format("%s: together with %s", line_title(line),
                       describe_chord(line_class(line), first));
    capture_input(merged(request_for(line), pack("{ss}", "title", title)),
                  CALLBACK(on_member, merged(line, pack("{sO}", "members", members))));
}

void rebind_together(const json_t *line, const json_t *unused)
{
    ask_for_member(line, pack("[]"));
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
                      describe_chord(line_class(line), member_text(line, "chord"))),
               EDIT_STEP, model_scope("game"), lines, NO_CALLBACK);
}

/*
 * If the file has a line for the whole action, removing only a part's line would leave that part
 * unbound. So all lines of the action are then returned.
 */
json_t *changed_lines(const json_t *line)
{
    const json_t *scope = model_scope("game");
    const json_t *whole = line_whole(line);
    if (line && line_is_in_scope(line_binding(whole), scope))
        line = whole;
    json_t *lines = pack("[]");
    FOR_EACH (binding, all_bindings()) {
        if ((!line || lines_are_same(binding, line) || line_is_part_of(binding, line)) &&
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
