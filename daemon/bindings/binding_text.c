#include "binding_text.h"

#include <stdio.h>

#include "alloc.h"
#include "settings.h"

static const char SPACES[] = " \t";

/* Returns the rest of a name such as "ctrl", which stands for both "leftctrl" and "rightctrl". */
static const char *sideless_key(const struct device_class *device_class, const char *name)
{
    static const char keyboard_root[] = "/dev/keyboard/input/";
    static const char *const keys[] = {"ctrl", "shift", "alt", "meta"};
    if (strncmp(name, keyboard_root, strlen(keyboard_root)) == 0)
        name += strlen(keyboard_root);
    else if (strcmp(device_class->name, "keyboard") != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(name, keys[i]) == 0)
            return keys[i];
    }
    return NULL;
}

static bool check_input(const struct chord *chord, struct failure *failure)
{
    const struct chord_input *last = &chord->inputs[chord->count - 1];
    const struct input *input = input_at(&last->address);
    if (last->half && input->type != VALUE_AXIS && input->type != VALUE_DELTA)
        return fail(failure, FAILURE_INVALID, "a sign takes half of an axis, and \"%s\" is a %s",
                    input->name, value_type_names[input->type]);
    if (chord->count > 1) {
        const struct input *modifier = input_at(&last[-1].address);
        if (modifier->type != VALUE_BUTTON && modifier->type != VALUE_AXIS)
            return fail(failure, FAILURE_INVALID,
                        "\"%s\" cannot be held, so it can only end a chord", modifier->name);
    }
    return true;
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
    list->chords = array_reserve(list->chords, &list->capacity, list->count + 1, sizeof chord);
    list->chords[list->count++] = chord;
    return true;
}

static bool parse_chord(struct chord_list *list, const struct device_class *device_class,
                        struct chord chord, const char *text, struct failure *failure)
{
    if (chord.count == MAX_CHORD)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d inputs in a chord", MAX_CHORD);
    struct chord_input *input = &chord.inputs[chord.count++];
    text += strspn(text, SPACES);
    input->half = (*text == '+') - (*text == '-');
    text += input->half != 0;
    text += strspn(text, SPACES);

    char name[MAX_PATH_LENGTH];
    int length = (int)strcspn(text, " \t+");
    snprintf(name, sizeof name, "%.*s", length, text);
    if (length == 0)
        return fail(
            failure, FAILURE_INVALID,
            "an input is missing beside \"+\" or \"-\"; keys go by name, such as \"minus\"");

    const char *key = sideless_key(device_class, name);
    for (int side = 0; side < (key ? 2 : 1); side++) {
        if (key)
            snprintf(name, sizeof name, "/dev/keyboard/input/%s%s", side ? "right" : "left", key);
        bool known = name[0] == '/' ? input_parse_path(name, &input->address, failure)
                                    : input_parse(device_class, name, &input->address, failure);
        if (!known || !continue_chord(list, device_class, chord, text + length, failure))
            return false;
    }
    return true;
}

bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure)
{
    char *copy = alloc_text(text);
    setting_lower(copy);
    bool parsed = true;
    for (char *rest = copy; parsed && rest;) {
        const char *item = setting_trim(strsep(&rest, ","));
        if (*item)
            parsed = parse_chord(list, device_class, (struct chord){0}, item, failure);
    }
    free(copy);
    return parsed;
}

void chord_list_finish(struct chord_list *list)
{
    free(list->chords);
    *list = (struct chord_list){0};
}
