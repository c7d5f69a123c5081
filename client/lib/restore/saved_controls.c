#include "saved_controls.h"

#include <stdlib.h>
#include <string.h>

#include "call_limits.h"

struct saved_control {
    double value;
    char name[];
};

/* Returns the place of the first control whose name does not come before this one. */
static size_t find_place(const struct saved_controls *controls, const char *name)
{
    size_t low = 0;
    for (size_t high = controls->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(controls->sorted[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool make_room(struct saved_controls *controls)
{
    if (controls->count < controls->capacity)
        return true;
    size_t capacity = 2 * controls->capacity + 1;
    struct saved_control **sorted =
        reallocarray(controls->sorted, capacity, sizeof(struct saved_control *));
    if (!sorted)
        return false;
    controls->sorted = sorted;
    controls->capacity = capacity;
    return true;
}

static void insert(struct saved_controls *controls, size_t place, const char *name, double value)
{
    if (!make_room(controls))
        return;
    size_t name_size = strlen(name) + 1;
    struct saved_control *control = malloc(sizeof *control + name_size);
    if (!control)
        return;
    control->value = value;
    memcpy(control->name, name, name_size);
    memmove(&controls->sorted[place + 1], &controls->sorted[place],
            (controls->count - place) * sizeof(struct saved_control *));
    controls->sorted[place] = control;
    controls->count++;
}

static void forget(struct saved_controls *controls, size_t place)
{
    free(controls->sorted[place]);
    controls->count--;
    memmove(&controls->sorted[place], &controls->sorted[place + 1],
            (controls->count - place) * sizeof(struct saved_control *));
}

void saved_controls_set(struct saved_controls *controls, const char *name, double value)
{
    size_t place = find_place(controls, name);
    bool is_known = place < controls->count && strcmp(controls->sorted[place]->name, name) == 0;
    if (is_known && value == 0)
        forget(controls, place);
    else if (is_known)
        controls->sorted[place]->value = value;
    else if (value != 0)
        insert(controls, place, name, value);
}

void saved_controls_write(const struct saved_controls *controls, struct writer *writer)
{
    for (size_t first = 0; first < controls->count; first += MAX_RESTORED_CONTROLS) {
        writer_begin_notification(writer, "control.restore");
        writer_begin_map(writer, NULL);
        writer_begin_map(writer, "values");
        for (size_t i = first; i < controls->count && i < first + MAX_RESTORED_CONTROLS; i++)
            writer_number(writer, controls->sorted[i]->name, controls->sorted[i]->value);
        writer_end(writer);
        writer_end(writer);
    }
}

void saved_controls_finish(struct saved_controls *controls)
{
    for (size_t i = 0; i < controls->count; i++)
        free(controls->sorted[i]);
    free(controls->sorted);
}
