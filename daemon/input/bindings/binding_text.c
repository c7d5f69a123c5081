#include "binding_text.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "ini_file.h"

static const char SPACES[] = " \t";

/* Returns "ctrl" or the like if the path names a key without its side, left or right; else NULL. */
static const char *sideless_key(const char *path)
{
    static const char keyboard_root[] = "/dev/keyboard/input/";
    static const char *const keys[] = {"ctrl", "shift", "alt", "meta"};
    if (strncmp(path, keyboard_root, strlen(keyboard_root)) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(path + strlen(keyboard_root), keys[i]) == 0)
            return keys[i];
    }
    return NULL;
}

static bool check_input(const struct chord *chord, struct failure *failure)
{
    const struct chord_input *last = &chord->inputs[chord->count - 1];
    const struct input *input = last->input;
    if (input->type == VALUE_TEXT)
        return fail(failure, FAILURE_INVALID, "\"%s\" is a text, which only a script can read",
                    input->name);
    if (last->half && input->type != VALUE_AXIS && input->type != VALUE_DELTA)
        return fail(failure, FAILURE_INVALID, "a sign takes half of an axis, and \"%s\" is a %s",
                    input->name, value_type_names[input->type]);
    if (chord->count > 1) {
        const struct input *modifier = last[-1].input;
        if (modifier->type != VALUE_BUTTON && modifier->type != VALUE_AXIS)
            return fail(failure, FAILURE_INVALID,
                        "\"%s\" cannot be held, so it can only end a chord", modifier->name);
    }
    return true;
}

void chord_list_add(struct chord_list *list, const struct chord *chord)
{
    list->chords = array_reserve(list->chords, &list->capacity, list->count + 1, sizeof *chord);
    struct chord *copy = &list->chords[list->count++];
    *copy = *chord;
    for (size_t i = 0; i < chord->count; i++)
        copy->inputs[i].path = alloc_text(chord->inputs[i].path);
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

static bool parse_chord(struct chord_list *list, const struct device_class *device_class,
                        struct chord chord, const char *text, struct failure *failure);

/* Goes on from a chord that has just gained an input. */
static bool continue_chord(struct chord_list *list, const struct device_class *device_class,
                           struct chord chord, const char *text, struct failure *failure)
{
    if (!check_input(&chord, failure))
        return false;
    text += strspn(text, SPACES);
    if (*text == '+')
        return parse_chord(list, device_class, chord, text + 1, failure);
    if (*text)
        return fail(failure, FAILURE_INVALID,
                    "expected \",\" (any of them) or \"+\" (all at once) before \"%.128s\"", text);
    chord_list_add(list, &chord);
    return true;
}

/* Goes on from a chord whose last input is the one at that path. */
static bool continue_with_input(struct chord_list *list, const struct device_class *device_class,
                                struct chord chord, char *path, const char *rest,
                                struct failure *failure)
{
    struct input_address address;
    if (!input_parse_path(path, &address, failure))
        return false;
    struct chord_input *input = &chord.inputs[chord.count - 1];
    input->path = path;
    input->device_class = address.device_class;
    input->input = input_at(&address);
    return continue_chord(list, device_class, chord, rest, failure);
}

/* Adds the text's first input to the chord, and goes on with the rest. */
static bool parse_chord(struct chord_list *list, const struct device_class *device_class,
                        struct chord chord, const char *text, struct failure *failure)
{
    if (chord.count == MAX_CHORD)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d inputs in a chord", MAX_CHORD);
    struct chord_input *input = &chord.inputs[chord.count++];
    text += strspn(text, SPACES);
    input->half = (*text == '+') - (*text == '-');
    if (input->half)
        text++;
    text += strspn(text, SPACES);

    int length = (int)strcspn(text, " \t+");
    if (length == 0)
        return fail(
            failure, FAILURE_INVALID,
            "an input is missing beside \"+\" or \"-\"; keys go by name, such as \"minus\"");
    char path[MAX_PATH_LENGTH];
    complete_path(device_class, text, length, path);
    if (!*path)
        return fail(failure, FAILURE_INVALID, "\"%.*s\" needs its class here, as in \"gamepad/a\"",
                    length, text);

    const char *key = sideless_key(path);
    if (!key)
        return continue_with_input(list, device_class, chord, path, text + length, failure);
    static const char *const sides[] = {"left", "right"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        snprintf(path, sizeof path, "/dev/keyboard/input/%s%s", sides[i], key);
        if (!continue_with_input(list, device_class, chord, path, text + length, failure))
            return false;
    }
    return true;
}

bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure)
{
    char *copy = alloc_text(text);
    ini_lower(copy);
    size_t count_before = list->count;
    bool parsed = true;
    char *rest = copy;
    for (const char *item = ini_next_item(&rest, ","); item && parsed;
         item = ini_next_item(&rest, ","))
        parsed = parse_chord(list, device_class, (struct chord){0}, item, failure);
    free(copy);
    if (parsed && list->count == count_before && strchr(text, ','))
        return fail(failure, FAILURE_INVALID,
                    "a comma only sets inputs apart; the key is called \"comma\", and an empty "
                    "value unbinds");
    return parsed;
}

/* An input of the section's own class goes by its short name, and any other by its path. */
static void put_input(FILE *stream, const struct chord_input *input,
                      const struct device_class *device_class)
{
    if (input->half > 0)
        fputc('+', stream);
    if (input->half < 0)
        fputc('-', stream);
    if (input->device_class == device_class)
        fputs(strstr(input->path, "/input/") + strlen("/input/"), stream);
    else
        fputs(input->path, stream);
}

char *chord_list_format(const struct chord_list *list, const struct device_class *device_class)
{
    char *text = NULL;
    size_t size;
    FILE *stream = alloc_stream(&text, &size);
    for (size_t i = 0; i < list->count; i++) {
        const struct chord *chord = &list->chords[i];
        if (i > 0)
            fputs(", ", stream);
        for (size_t j = 0; j < chord->count; j++) {
            if (j > 0)
                fputs(" + ", stream);
            put_input(stream, &chord->inputs[j], device_class);
        }
    }
    fclose(stream);
    return text;
}

void chord_list_finish(struct chord_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        for (size_t j = 0; j < list->chords[i].count; j++)
            free(list->chords[i].inputs[j].path);
    }
    free(list->chords);
    *list = (struct chord_list){0};
}

struct chord_input chord_input_in_pair(const struct chord_input *input, int member,
                                       char out_path[MAX_PATH_LENGTH])
{
    assert(member >= 0 && member <= 2);
    const struct input *other = &input->device_class->inputs[input->input->family + member];
    int root_length = (int)(strlen(input->path) - strlen(input->input->name));
    snprintf(out_path, MAX_PATH_LENGTH, "%.*s%s", root_length, input->path, other->name);
    return (struct chord_input){
        .path = out_path, .device_class = input->device_class, .input = other};
}
