#include "chords.h"

#include "devices.h"

const struct press presses[PRESS_COUNT] = {
    {.word = "", .label = "Press", .help = "It is on for as long as you press."},
    {"tap", "Tap", "It fires when you let go quickly.", "Let go within", 0.2, 1},
    {"hold", "Hold", "It comes on after a while, and stays on until you let go.", "Hold for", 0.4,
     3},
    {"double", "Double-tap", "It is on during the second of two quick presses.",
     "Press again within", 0.25, 1},
    {"release", "Release", "It fires when you let go, however long you have pressed.",
     "Stay on for", 0.05, 1},
};

static void read_word_after_inputs(json_t *chord, const char *word)
{
    if (strcmp(word, "toggle") == 0)
        json_object_set(chord, "toggle", json_true());
    else if (!g_ascii_isdigit(*word))
        json_object_set(chord, "press", pack("s", word));
    else if (json_object_get(chord, "press"))
        json_object_set(chord, "seconds", pack("f", g_ascii_strtod(word, NULL)));
    else
        json_object_set(chord, "window", pack("f", g_ascii_strtod(word, NULL)));
}

json_t *chord_read(const char *text)
{
    json_t *chord = pack("{s[]}", "inputs");
    bool input_is_next = true;
    FOR_EACH (item, split(text, " ")) {
        const char *word = json_string_value(item);
        bool is_joiner = strcmp(word, "+") == 0 || strcmp(word, "&") == 0;
        if (input_is_next)
            json_array_append(json_object_get(chord, "inputs"), (json_t *)item);
        else if (is_joiner)
            json_object_set(chord, "together", json_boolean(*word == '&'));
        else
            read_word_after_inputs(chord, word);
        input_is_next = is_joiner;
    }
    return chord;
}

static const char *with_time(const char *text, double seconds)
{
    if (seconds == 0)
        return text;
    return format("%s %g", text, seconds);
}

static const char *with_style(const char *text, const json_t *style)
{
    if (*member_text(style, "press"))
        text = with_time(format("%s %s", text, member_text(style, "press")),
                         number_at(style, "seconds"));
    if (flag_at(style, "toggle"))
        return format("%s toggle", text);
    return text;
}

static bool is_together(const json_t *chord)
{
    return flag_at(chord, "together") && json_array_size(json_object_get(chord, "inputs")) > 1;
}

const char *chord_write(const json_t *chord)
{
    const json_t *inputs = json_object_get(chord, "inputs");
    if (is_together(chord))
        return with_style(with_time(join(inputs, " & "), number_at(chord, "window")), chord);
    return with_style(join(inputs, " + "), chord);
}

const char *chord_of_slot(const json_t *slot)
{
    return with_style(member_text(slot, "inputs"), slot);
}

const struct press *chord_press(const json_t *chord)
{
    for (size_t i = 0; i < PRESS_COUNT; i++) {
        if (text_is(chord, "press", presses[i].word))
            return &presses[i];
    }
    return &presses[0];
}

const json_t *chord_last_input(const char *class_name, const char *text)
{
    const json_t *inputs = json_object_get(chord_read(text), "inputs");
    const json_t *last = json_array_get(inputs, json_array_size(inputs) - 1);
    if (!last)
        return NULL;
    return find_input(class_name, json_string_value(last));
}

bool chord_is_gyro(const char *class_name, const char *text)
{
    return g_str_has_prefix(member_text(chord_last_input(class_name, text), "input"), "gyro");
}

/* An input that is not found is one of a device that is unplugged; the service judges that. */
bool chord_can_be_timed(const char *class_name, const char *text)
{
    const json_t *input = chord_last_input(class_name, text);
    return !input || text_is(input, "type", "button") || text_is(input, "type", "axis");
}

const char *chord_with_inputs(const char *class_name, const char *text, const char *inputs)
{
    if (!chord_can_be_timed(class_name, inputs))
        return inputs;
    json_t *chord = chord_read(text);
    json_object_set(chord, "inputs", json_object_get(chord_read(inputs), "inputs"));
    return chord_write(chord);
}

const char *chord_with_class(const char *class_name, const char *text)
{
    json_t *chord = chord_read(text);
    json_t *inputs = pack("[]");
    FOR_EACH (input, json_object_get(chord, "inputs")) {
        const char *name = json_string_value(input);
        int sign_length = *name == '+' || *name == '-';
        if (name[sign_length] != '/')
            name = format("%.*s%s/%s", sign_length, name, class_name, name + sign_length);
        json_array_append(inputs, pack("s", name));
    }
    json_object_set(chord, "inputs", inputs);
    return chord_write(chord);
}

const char *chord_joiner(const json_t *chord)
{
    return is_together(chord) ? "and" : "+";
}

const char *chord_ending(const json_t *chord)
{
    const char *words = is_together(chord) ? " together" : "";
    if (text_is(chord, "press", "hold") && number_at(chord, "seconds") > 0)
        words = format("%s for %g s", words, number_at(chord, "seconds"));
    if (flag_at(chord, "toggle"))
        return format("%s (toggle)", words);
    return words;
}

static const char *join_inputs(const char *class_name, const json_t *chord)
{
    json_t *words = pack("[]");
    FOR_EACH (input, json_object_get(chord, "inputs"))
        json_array_append(words, pack("s", describe_input(class_name, json_string_value(input))));
    return join(words, format(" %s ", chord_joiner(chord)));
}

const char *describe_chord_inputs(const char *class_name, const char *text)
{
    const json_t *chord = chord_read(text);
    if (is_together(chord))
        return format("%s together", join_inputs(class_name, chord));
    return join_inputs(class_name, chord);
}

const char *describe_chord(const char *class_name, const char *text)
{
    const json_t *chord = chord_read(text);
    const char *words = format("%s%s", join_inputs(class_name, chord), chord_ending(chord));
    if (*chord_press(chord)->word)
        return format("%s %s", chord_press(chord)->label, words);
    return words;
}
