#include "gyro.h"

#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "outputs.h"
#include "rebind.h"
#include "setting_rows.h"

static const struct {
    const char *stick;
    const char *flick;
} sticks[] = {{"thumbstick_right", "flick_right"}, {"thumbstick_left", "flick_left"}};

static json_t *chords_but_gyro(const json_t *binding)
{
    json_t *chords = pack("[]");
    FOR_EACH (chord, binding_chords(binding)) {
        if (!chord_is_gyro(CLASS_GAMEPAD, json_string_value(chord)))
            json_array_append(chords, (json_t *)chord);
    }
    return chords;
}

static bool has_gyro(const json_t *binding)
{
    return text_is(binding, "class", CLASS_GAMEPAD) &&
           json_array_size(chords_but_gyro(binding)) < json_array_size(binding_chords(binding));
}

static json_t *gyro_bindings(void)
{
    json_t *bindings = pack("[]");
    FOR_EACH (binding, all_bindings()) {
        if (has_gyro(binding) && action_is_in_use(member_text(binding, "action")))
            json_array_append(bindings, (json_t *)binding);
    }
    return bindings;
}

json_t *gyro_targets(void)
{
    json_t *targets = pack("[]");
    FOR_EACH (action, json_object_get(model_get("game"), "actions")) {
        const char *name = member_text(action, "name");
        if (type_width(member_text(action, "type")) != 2 || strcmp(name, OUTPUT_WHEEL) == 0)
            continue;
        if (action_is_in_use(name) || strcmp(name, OUTPUT_POINTER) == 0)
            json_array_append(targets, make_line(CLASS_GAMEPAD, name));
    }
    return targets;
}

/* A camera takes a mouse, or else is on the right stick. */
const json_t *gyro_target(void)
{
    const json_t *bound = json_array_get(gyro_bindings(), 0);
    if (bound)
        return line_whole(bound);
    const json_t *targets = gyro_targets();
    FOR_EACH (target, targets) {
        if (strcmp(line_type(target), "delta2") == 0)
            return target;
    }
    FOR_EACH (target, targets) {
        const json_t *chords = line_chords(target);
        if (list_has_text(chords, sticks[0].stick) || list_has_text(chords, sticks[0].flick))
            return target;
    }
    return json_array_get(targets, 0);
}

/* The player's own binding acts until the player sets the gyro to "off". */
const char *gyro_state(void)
{
    const json_t *setting = setting_named("gyro");
    FOR_EACH (binding, gyro_bindings()) {
        if (text_is(setting, "value", "aiming"))
            return "aiming";
        if (!text_is(setting, "value", "off") ||
            (flag_at(binding, "custom") && !flag_at(setting, "custom")))
            return "on";
    }
    return "off";
}

const char *gyro_flick_stick(void)
{
    const json_t *chords = line_chords(gyro_target());
    for (size_t i = 0; i < G_N_ELEMENTS(sticks); i++) {
        if (list_has_text(chords, sticks[i].flick))
            return sticks[i].flick;
    }
    return NULL;
}

/* Adds the lines that give an action the gyro, or take it away. Its other inputs stay. */
static void add_action_lines(json_t *lines, const json_t *whole, bool gets_gyro)
{
    json_t *chords = chords_but_gyro(line_binding(whole));
    if (gets_gyro)
        json_array_append(chords, pack("s", "gyro"));
    lines_add(lines, CLASS_GAMEPAD, member_text(whole, "action"), join(chords, ", "));
    FOR_EACH (binding, all_bindings()) {
        if (line_is_part_of(binding, whole))
            lines_add(lines, CLASS_GAMEPAD, member_text(binding, "action"),
                      join(chords_but_gyro(binding), ", "));
    }
}

void gyro_set_state(const json_t *unused, const json_t *state)
{
    const char *value = json_string_value(state);
    json_t *lines = pack("[]");
    lines_add(lines, "settings", "gyro", value);
    if (strcmp(value, "off") != 0 && json_array_size(gyro_bindings()) == 0)
        add_action_lines(lines, gyro_target(), true);
    edit_lines("Aim with the gyro", EDIT_STEP, model_scope("game"), lines, NO_CALLBACK);
}

void gyro_set_target(const json_t *unused, const json_t *target)
{
    const json_t *old = gyro_target();
    if (lines_are_same(old, target))
        return;
    json_t *lines = pack("[]");
    lines_add(lines, "settings", "gyro", gyro_state());
    if (json_array_size(gyro_bindings()) > 0)
        add_action_lines(lines, old, false);
    add_action_lines(lines, target, true);
    edit_lines(format("The gyro turns %s", line_title(target)), EDIT_STEP, model_scope("game"),
               lines, NO_CALLBACK);
}

/* The stick that the target has becomes a flick stick, and the other way round. */
void gyro_set_flick_stick(const json_t *unused, const json_t *on)
{
    const json_t *target = gyro_target();
    bool flicks = strcmp(json_string_value(on), "yes") == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sticks); i++) {
        const char *old = flicks ? sticks[i].stick : sticks[i].flick;
        if (list_has_text(line_chords(target), old)) {
            rebind_to(merged(target, pack("{ss}", "chord", old)),
                      flicks ? sticks[i].flick : sticks[i].stick);
            return;
        }
    }
    if (flicks)
        rebind_to(target, sticks[0].flick);
}
