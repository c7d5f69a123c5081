#include "chord.h"

#include <assert.h>

#include "alloc.h"
#include "path_tree.h"

const struct activator_info activator_infos[ACTIVATOR_COUNT] = {
    [ACTIVATOR_PLAIN] = {"", "", 0},
    [ACTIVATOR_TAP] = {"tap", "Tap", 0.2},
    [ACTIVATOR_HOLD] = {"hold", "Hold", 0.4},
    [ACTIVATOR_DOUBLE] = {"double", "Double-tap", 0.25},
    [ACTIVATOR_RELEASE] = {"release", "Release", 0.05},
};

void chord_list_add(struct chord_list *list, const struct chord *chord)
{
    list->chords = array_reserve(list->chords, &list->capacity, list->count + 1, sizeof *chord);
    struct chord *copy = &list->chords[list->count++];
    *copy = *chord;
    for (size_t i = 0; i < chord->count; i++)
        copy->inputs[i].path = alloc_text(chord->inputs[i].path);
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

const struct chord *chord_list_slot(const struct chord_list *list, size_t slot)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->chords[i].is_variant)
            continue;
        slot--;
        if (slot == 0)
            return &list->chords[i];
    }
    return NULL;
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

static bool is_derived_from(const struct chord_input *derived, const struct chord_input *other)
{
    if (!(derived->input->flags & INPUT_DERIVED) || !input_in_pair(other->input))
        return false;
    const char *control =
        input_shared_control(&derived->device_class->inputs[derived->input->family]);
    return control && path_has_prefix(other->path, control);
}

bool chord_inputs_overlap(const struct chord_input *a, const struct chord_input *b)
{
    if (a->input == b->input)
        return a->half * b->half >= 0 && strcmp(a->path, b->path) == 0;
    if (is_derived_from(a, b) || is_derived_from(b, a))
        return true;
    return a->device_class == b->device_class && input_in_pair(a->input) &&
           a->input->family == b->input->family &&
           (path_has_prefix(a->path, b->path) || path_has_prefix(b->path, a->path));
}

bool chord_has_input(const struct chord *chord, const struct chord_input *input)
{
    for (size_t i = 0; i < chord->count; i++) {
        if (chord_inputs_overlap(&chord->inputs[i], input))
            return true;
    }
    return false;
}
