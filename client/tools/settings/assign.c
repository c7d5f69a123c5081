#include "assign.h"

#include "chords.h"
#include "classes.h"
#include "edits.h"
#include "lines.h"
#include "model.h"
#include "outputs.h"

/* The gyro's offer, and the action that says when it aims, belong to the Gyro page. */
static json_t *bindings_in(const json_t *listing, const char *section)
{
    json_t *all = pack("[]");
    json_array_extend(all, json_object_get(listing, "bindings"));
    json_array_extend(all, json_object_get(listing, "commands"));
    json_t *bindings = pack("[]");
    FOR_EACH (binding, all) {
        if (!text_is(binding, "class", section) || binding_offers_gyro(binding))
            continue;
        if (output_class(member_text(binding, "action")) || !line_is_of_action(binding))
            json_array_append(bindings, (json_t *)binding);
    }
    return bindings;
}

json_t *assignments_of(const char *section)
{
    json_t *assignments = pack("{}");
    FOR_EACH (binding, bindings_in(model_get("game"), section)) {
        FOR_EACH (chord, binding_chords(binding)) {
            const char *text = json_string_value(chord);
            if (!json_object_get(assignments, text))
                json_object_set(assignments, text, pack("[]"));
            json_array_append(json_object_get(assignments, text),
                              json_object_get(binding, "action"));
        }
    }
    return assignments;
}

static json_t *wanted_chords(const json_t *binding, const json_t *wanted)
{
    const char *key = member_text(binding, "action");
    json_t *chords = pack("[]");
    FOR_EACH (chord, binding_chords(binding)) {
        const json_t *keys = json_object_get(wanted, json_string_value(chord));
        if (!keys || list_has_text(keys, key))
            json_array_append(chords, (json_t *)chord);
    }
    FOR_EACH_MEMBER (chord, wanted) {
        if (list_has_text(json_object_get(wanted, chord), key) && !list_has_text(chords, chord))
            json_array_append(chords, pack("s", chord));
    }
    return chords;
}

static const json_t *inputs_of(const char *chord)
{
    return json_object_get(chord_read(chord), "inputs");
}

/*
 * A user's line for a key takes its input from the defaults, even for a mere tap. So a default
 * that is to stay on the same input has to become the user's line too.
 */
static bool must_be_written(const json_t *binding, const json_t *chords, const json_t *wanted)
{
    FOR_EACH (chord, chords) {
        FOR_EACH_MEMBER (other, wanted) {
            if (json_array_size(json_object_get(wanted, other)) > 0 &&
                json_equal(inputs_of(json_string_value(chord)), inputs_of(other)))
                return !flag_at(binding, "custom");
        }
    }
    return false;
}

/* Adds a binding without inputs for each wanted key that has none. Wholes come before parts. */
static json_t *candidates(const json_t *listing, const char *section, const json_t *wanted)
{
    json_t *bindings = bindings_in(listing, section);
    FOR_EACH_MEMBER (chord, wanted) {
        FOR_EACH (key, json_object_get(wanted, chord)) {
            const char *name = json_string_value(key);
            if (!find_by(bindings, "action", name))
                json_array_insert(bindings, strchr(name, '.') ? json_array_size(bindings) : 0,
                                  make_line(section, name));
        }
    }
    return bindings;
}

static bool whole_is_among(const json_t *lines, const json_t *part)
{
    FOR_EACH (line, lines) {
        if (line_is_part_of(part, line))
            return true;
    }
    return false;
}

/* The first round leaves alone a default that only loses an input, since a key may take that. */
static json_t *lines_for(const json_t *listing, const json_t *change, bool is_first_round)
{
    const char *section = member_text(change, "class");
    const json_t *wanted = json_object_get(change, "wanted");
    json_t *lines = pack("[]");
    FOR_EACH (binding, candidates(listing, section, wanted)) {
        const json_t *chords = wanted_chords(binding, wanted);
        bool differs = !json_equal(chords, binding_chords(binding));
        bool writes = whole_is_among(lines, binding);
        if (is_first_round)
            writes |=
                must_be_written(binding, chords, wanted) || (differs && flag_at(binding, "custom"));
        else
            writes |= differs;
        if (!writes)
            continue;
        bool is_as_usual = line_mode(change) && json_array_size(chords) == 0;
        lines_add(lines, section, member_text(binding, "action"),
                  is_as_usual ? NULL : join(chords, ", "));
    }
    return lines;
}

/* Only the service can tell which defaults a key has taken, and which have come back. */
static json_t *second_round(const json_t *change, const json_t *listing)
{
    return lines_for(listing, change, false);
}

static json_t *first_round(const json_t *change, const json_t *listing)
{
    return lines_for(listing, change, true);
}

void assign(const char *title, const char *section, const json_t *wanted)
{
    static line_maker *const rounds[] = {first_round, second_round, NULL};
    edit_in_rounds(title, model_scope("game"), rounds,
                   pack("{sssO}", "class", section, "wanted", wanted));
}
