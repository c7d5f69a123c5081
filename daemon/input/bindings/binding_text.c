#include "binding_text.h"

#include <stdio.h>

#include "alloc.h"
#include "c_numbers.h"
#include "ini_file.h"
#include "spelling.h"
#include "text_stream.h"
#include "time_text.h"

static const char SPACES[] = " \t";
static const char KEYBOARD_ROOT[] = "/dev/keyboard/input/";
static const char TOGGLE[] = "toggle";

/* One item of a line while it is read. */
struct parser {
    const char *rest;
    const struct device_class *device_class;
    struct chord chord;
    char paths[MAX_CHORD][MAX_PATH_LENGTH];
    const char *sideless_keys[MAX_CHORD]; /* "ctrl" or the like; NULL for any other input */
    struct failure *failure;
};

static void skip(struct parser *parser, size_t length)
{
    parser->rest += length;
    parser->rest += strspn(parser->rest, SPACES);
}

static size_t word_length(const struct parser *parser)
{
    return strcspn(parser->rest, " \t+&");
}

static bool take_word(struct parser *parser, const char *word)
{
    size_t length = strlen(word);
    if (word_length(parser) != length || strncmp(parser->rest, word, length) != 0)
        return false;
    skip(parser, length);
    return true;
}

/* Returns "ctrl" or the like if the path names a key without its side, left or right; else NULL. */
static const char *sideless_key(const char *path)
{
    static const char *const keys[] = {"ctrl", "shift", "alt", "meta"};
    if (strncmp(path, KEYBOARD_ROOT, strlen(KEYBOARD_ROOT)) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(path + strlen(KEYBOARD_ROOT), keys[i]) == 0)
            return keys[i];
    }
    return NULL;
}

static void complete_path(const struct device_class *device_class, const char *name, int length,
                          char out_path[MAX_PATH_LENGTH])
{
    int class_length = (int)strcspn(name, "/");
    if (name[0] == '/')
        snprintf(out_path, MAX_PATH_LENGTH, "%.*s", length, name);
    else if (device_class)
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%s/input/%.*s", device_class->name, length, name);
    else if (class_length < length)
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%.*s/input%.*s", class_length, name,
                 length - class_length, name + class_length);
    else
        out_path[0] = '\0';
}

static bool look_up_input(struct parser *parser, size_t index)
{
    struct input_address address;
    if (!input_parse_path(parser->paths[index], &address, parser->failure))
        return false;
    struct chord_input *input = &parser->chord.inputs[index];
    input->path = parser->paths[index];
    input->device_class = address.device_class;
    input->input = input_at(&address);
    return true;
}

static bool choose_side(struct parser *parser, size_t index, const char *side)
{
    snprintf(parser->paths[index], MAX_PATH_LENGTH, "%s%s%s", KEYBOARD_ROOT, side,
             parser->sideless_keys[index]);
    parser->chord.inputs[index].is_either_side = true;
    return look_up_input(parser, index);
}

static bool parse_input(struct parser *parser)
{
    struct chord *chord = &parser->chord;
    if (chord->count == MAX_CHORD)
        return fail(parser->failure, FAILURE_LIMIT, "past the limit of %d inputs in a chord",
                    MAX_CHORD);
    size_t index = chord->count++;
    chord->inputs[index].half = (*parser->rest == '+') - (*parser->rest == '-');
    if (chord->inputs[index].half)
        skip(parser, 1);

    const char *name = parser->rest;
    int length = (int)word_length(parser);
    if (length == 0)
        return fail(parser->failure, FAILURE_INVALID,
                    "an input is missing beside \"+\", \"-\" or \"&\"; keys go by name, such as "
                    "\"minus\"");
    skip(parser, (size_t)length);
    complete_path(parser->device_class, name, length, parser->paths[index]);
    if (!*parser->paths[index])
        return fail(parser->failure, FAILURE_INVALID,
                    "\"%.*s\" needs its class here, as in \"gamepad/a\"", length, name);

    parser->sideless_keys[index] = sideless_key(parser->paths[index]);
    if (parser->sideless_keys[index])
        return choose_side(parser, index, "left");
    return look_up_input(parser, index);
}

static bool parse_inputs(struct parser *parser)
{
    if (!parse_input(parser))
        return false;
    char joiner = *parser->rest;
    parser->chord.is_simultaneous = joiner == '&';
    while (*parser->rest == '+' || *parser->rest == '&') {
        if (*parser->rest != joiner)
            return fail(parser->failure, FAILURE_INVALID,
                        "a chord has either \"+\" (hold the first, then press the last) or \"&\" "
                        "(press them together), not both");
        skip(parser, 1);
        if (!parse_input(parser))
            return false;
    }
    return true;
}

/* Leaves the time as it is unless a number comes next. */
static bool parse_time(struct parser *parser, double *seconds)
{
    if (!time_text_is_number(parser->rest))
        return true;
    size_t length = word_length(parser);
    if (!time_text_parse(parser->rest, length, seconds, parser->failure))
        return false;
    skip(parser, length);
    return true;
}

static enum activator take_activator(struct parser *parser)
{
    for (enum activator activator = ACTIVATOR_TAP; activator < ACTIVATOR_COUNT; activator++) {
        if (take_word(parser, activator_infos[activator].word))
            return activator;
    }
    return ACTIVATOR_PLAIN;
}

static bool refuse_rest(const struct parser *parser)
{
    if (!press_style_is_plain(&parser->chord.style))
        return fail(
            parser->failure, FAILURE_INVALID,
            "expected \",\" before \"%.128s\"; the order is as in \"a + b hold 1.5 toggle\"",
            parser->rest);
    char word[MAX_NAME + 1];
    snprintf(word, sizeof word, "%.*s", (int)word_length(parser), parser->rest);
    struct spelling spelling = {.typed = word};
    for (enum activator activator = ACTIVATOR_TAP; activator < ACTIVATOR_COUNT; activator++)
        spelling_offer(&spelling, activator_infos[activator].word);
    spelling_offer(&spelling, TOGGLE);
    fail(parser->failure, FAILURE_INVALID,
         "expected \",\" (any of them), \"+\" or \"&\" (all at once), or one of tap, hold, double, "
         "release and toggle, before \"%.128s\"",
         parser->rest);
    if (strlen(word) > 2)
        spelling_suggest(&spelling, parser->failure);
    return false;
}

/* Reads all that follows the inputs. */
static bool parse_style(struct parser *parser)
{
    struct chord *chord = &parser->chord;
    if (chord->is_simultaneous && !parse_time(parser, &chord->window))
        return false;
    chord->style.activator = take_activator(parser);
    if (chord->style.activator != ACTIVATOR_PLAIN && !parse_time(parser, &chord->style.seconds))
        return false;
    chord->style.toggles = take_word(parser, TOGGLE);
    if (*parser->rest)
        return refuse_rest(parser);
    return true;
}

static bool check_input(const struct chord *chord, size_t index, struct failure *failure)
{
    const struct input *input = chord->inputs[index].input;
    if (input->type == VALUE_TEXT)
        return fail(failure, FAILURE_INVALID, "\"%s\" is a text, which only a script can read",
                    input->name);
    if (chord->inputs[index].half && input->type != VALUE_AXIS && input->type != VALUE_DELTA)
        return fail(failure, FAILURE_INVALID, "a sign takes half of an axis, and \"%s\" is a %s",
                    input->name, value_type_names[input->type]);
    if (input->type == VALUE_BUTTON || input->type == VALUE_AXIS)
        return true;
    if (index < chord_modifier_count(chord))
        return fail(failure, FAILURE_INVALID, "\"%s\" cannot be held, so it can only end a chord",
                    input->name);
    if (chord_is_timed(chord) || chord->style.toggles)
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" is a %s; taps, holds, toggles and \"&\" need a button or an axis",
                    input->name, value_type_names[input->type]);
    return true;
}

static bool check_members_differ(const struct chord *chord, struct failure *failure)
{
    for (size_t i = 0; i < chord->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcmp(chord->inputs[i].path, chord->inputs[j].path) == 0)
                return fail(failure, FAILURE_INVALID, "\"%s\" stands twice in one chord",
                            chord->inputs[i].input->name);
        }
    }
    return true;
}

static bool check_chord(const struct chord *chord, struct failure *failure)
{
    for (size_t i = 0; i < chord->count; i++) {
        if (!check_input(chord, i, failure))
            return false;
    }
    if (chord->is_simultaneous)
        return check_members_differ(chord, failure);
    return true;
}

/* Adds a chord for each choice of sides that the inputs from `index` on leave. */
static void add_variants(struct chord_list *list, struct parser *parser, size_t index)
{
    if (index == parser->chord.count) {
        chord_list_add(list, &parser->chord);
        parser->chord.is_variant = true;
        return;
    }
    add_variants(list, parser, index + 1);
    if (!parser->sideless_keys[index])
        return;
    choose_side(parser, index, "right");
    add_variants(list, parser, index + 1);
    choose_side(parser, index, "left");
}

static bool parse_items(struct chord_list *list, const struct device_class *device_class,
                        char *rest, struct failure *failure)
{
    if (!time_text_replace_commas(rest, device_class && device_class->has_keys, failure))
        return false;
    for (const char *item = ini_next_item(&rest, ","); item; item = ini_next_item(&rest, ",")) {
        struct parser parser = {.rest = item, .device_class = device_class, .failure = failure};
        if (!parse_inputs(&parser) || !parse_style(&parser) || !check_chord(&parser.chord, failure))
            return false;
        add_variants(list, &parser, 0);
    }
    return true;
}

bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure)
{
    char *copy = alloc_text(text);
    ini_lower(copy);
    size_t count_before = list->count;
    bool parsed = parse_items(list, device_class, copy, failure);
    free(copy);
    if (parsed && list->count == count_before && strchr(text, ','))
        return fail(failure, FAILURE_INVALID,
                    "a comma only sets inputs apart; the key is called \"comma\", and an empty "
                    "value unbinds");
    return parsed;
}

/* An input goes by its short name in its class's section, and by its path in that of another. */
static void put_input(struct text_stream *stream, const struct chord_input *input,
                      const struct device_class *device_class)
{
    if (input->half > 0)
        text_put_char(stream, '+');
    if (input->half < 0)
        text_put_char(stream, '-');
    if (!device_class)
        text_printf(stream, "%s/", input->device_class->name);
    else if (input->device_class != device_class)
        text_printf(stream, "/dev/%s/input/", input->device_class->name);

    const char *name = strstr(input->path, "/input/") + strlen("/input/");
    if (input->is_either_side)
        name += strlen(*name == 'l' ? "left" : "right");
    text_put(stream, name);
}

static void put_time(struct text_stream *stream, double seconds)
{
    if (seconds == 0)
        return;
    char text[32];
    c_snprintf(text, sizeof text, " %g", seconds);
    text_put(stream, text);
}

static void put_chord(struct text_stream *stream, const struct chord *chord,
                      const struct device_class *device_class)
{
    for (size_t i = 0; i < chord->count; i++) {
        if (i > 0)
            text_put(stream, chord->is_simultaneous ? " & " : " + ");
        put_input(stream, &chord->inputs[i], device_class);
    }
    put_time(stream, chord->window);
    if (chord->style.activator != ACTIVATOR_PLAIN)
        text_printf(stream, " %s", activator_infos[chord->style.activator].word);
    put_time(stream, chord->style.seconds);
    if (chord->style.toggles)
        text_printf(stream, " %s", TOGGLE);
}

char *chord_format(const struct chord *chord, const struct device_class *device_class)
{
    struct text_stream *stream = text_open();
    put_chord(stream, chord, device_class);
    return text_close(stream);
}

char *chord_list_format(const struct chord_list *list, const struct device_class *device_class)
{
    struct text_stream *stream = text_open();
    for (size_t i = 0; i < list->count; i++) {
        if (list->chords[i].is_variant)
            continue;
        if (i > 0)
            text_put(stream, ", ");
        put_chord(stream, &list->chords[i], device_class);
    }
    return text_close(stream);
}
