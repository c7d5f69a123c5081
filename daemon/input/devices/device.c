#include "device.h"

#include <assert.h>

#include "alloc.h"
#include "ascii.h"
#include "drift.h"
#include "named_inputs.h"
#include "stock.h"
#include "twins.h"
#include "utf8.h"

enum {
    MAX_TEXT = 2048, /* bytes */
};

static const double PURPOSEFUL_DEFLECTION = 0.3; /* worn sticks drift to about 0.2 */
static const double PURPOSEFUL_STROKE = 5;       /* counts; a knock on the desk makes fewer */
static const nanoseconds STROKE_PAUSE = 100 * MILLISECOND;
static const double TRIGGER_PRESS = 0.5;
static const double RANGE_TOLERANCE = 0.01;
static const double LARGEST_NUMBER = 1e9; /* so that no sum of them overflows */

const char *const origin_names[] = {
    [ORIGIN_CHOSEN] = "chosen",
    [ORIGIN_HARDWARE] = "hardware",
    [ORIGIN_VIRTUAL] = "virtual",
    [ORIGIN_STEAM] = "steam",
    NULL,
};

/* Returns INPUT_NONE for a name that the class cannot have. */
static uint16_t find_or_name_input(struct device *device, const char *name, struct failure *failure)
{
    uint16_t first = input_find_named(device->device_class, name, strlen(name), &(size_t){0});
    if (first != INPUT_NONE)
        return named_input_declare(device, first, name, failure);
    return input_find(device->device_class, name, strlen(name), failure);
}

static bool declare_input(struct device *device, const char *name, struct failure *failure)
{
    uint16_t index = find_or_name_input(device, name, failure);
    if (index == INPUT_NONE)
        return false;
    const struct input *input = &device->device_class->inputs[index];
    if (input->flags & INPUT_DERIVED)
        return fail(failure, FAILURE_INVALID,
                    "the service works out \"%s\" from other inputs, so no device can have it",
                    name);
    device->inputs[index].present = true;
    if (input_in_pair(input)) {
        /* A pair, its x and its y only come together. */
        for (int member = 0; member < 3; member++)
            device->inputs[input->family + member].present = true;
    }
    return true;
}

static void declare_usual_inputs(struct device *device)
{
    const struct device_class *device_class = device->device_class;
    for (size_t i = 0; i < device_class->input_count; i++)
        device->inputs[i].present =
            !(device_class->inputs[i].flags & (INPUT_NAMED | INPUT_SPARE | INPUT_DERIVED));
}

static bool declare_inputs(struct device *device, const struct device_info *info,
                           struct failure *failure)
{
    if (!info->inputs) {
        declare_usual_inputs(device);
        return true;
    }
    for (size_t i = 0; i < info->input_count; i++) {
        if (!declare_input(device, info->inputs[i], failure))
            return false;
    }
    return true;
}

void device_add_output(struct device *device, const struct output *output)
{
    for (size_t i = 0; i < device->output_count; i++) {
        if (device->outputs[i].output == output)
            return;
    }
    device->outputs = array_reserve(device->outputs, &device->output_capacity,
                                    device->output_count + 1, sizeof *device->outputs);
    device->outputs[device->output_count++].output = output;
}

static bool declare_outputs(struct device *device, const struct device_info *info,
                            struct failure *failure)
{
    for (size_t i = 0; i < info->output_count; i++) {
        const struct output *output = output_find(device->device_class, info->outputs[i], failure);
        if (!output)
            return false;
        device_add_output(device, output);
    }
    return true;
}

static bool has_only_axes(const struct device *device)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (device->inputs[i].present && device->device_class->inputs[i].type != VALUE_AXIS)
            return false;
    }
    return true;
}

static enum device_group choose_group(const struct device *device, const struct device_info *info)
{
    const struct device_class *device_class = device->device_class;
    /* Rudder pedals go with a stick. */
    if (device_class->has_guid && info->origin != ORIGIN_CHOSEN && has_only_axes(device))
        return GROUP_ADD_ON;
    const char *leading = device_class->leading_input;
    if (!leading || !info->inputs)
        return device_class->group;
    if (device_find_input(device, leading, strlen(leading), NULL) != INPUT_NONE)
        return GROUP_NONE;
    /* A wheel without steering is a set of pedals or a shifter. */
    if (device_class->group == GROUP_NONE)
        return GROUP_ADD_ON;
    return device_class->group;
}

static bool check_keyboard_layout(const char *layout, struct failure *failure)
{
    static const char xkb_characters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-()";
    if (layout[strspn(layout, xkb_characters)])
        return fail(failure, FAILURE_INVALID,
                    "a keyboard's \"layout\" is an XKB name, such as \"fr\" or \"us(dvorak)\"");
    return true;
}

static bool check_guid_and_layout(const struct device *device, struct failure *failure)
{
    if (device->device_class->has_guid && !is_guid(device->guid))
        return fail(failure, FAILURE_INVALID, "a %s needs a \"guid\" of %d hexadecimal digits",
                    device->device_class->name, GUID_LENGTH);
    if (!*device->layout)
        return true;
    if (strcmp(device->device_class->name, "keyboard") == 0)
        return check_keyboard_layout(device->layout, failure);
    return stock_require("config/layouts", device->layout, "layout", failure) != NULL;
}

struct device *device_create(const char *id, const struct device_info *info,
                             struct failure *failure)
{
    const struct device_class *device_class = device_class_find(info->class_name, failure);
    if (!device_class)
        return NULL;
    struct device *device = alloc_zeroed(1, sizeof *device);
    *device = (struct device){
        .id = alloc_text(id),
        .device_class = device_class,
        .name = alloc_format("%.*s", MAX_NAME, info->name ? info->name : id),
        .guid = alloc_text(info->guid),
        .other_guid = alloc_text(info->other_guid),
        .layout = alloc_text(info->layout),
        .serial = alloc_text(info->serial),
        .port = alloc_text(info->port),
        .node = alloc_text(info->node),
        .other_node = alloc_text(info->other_node),
        .notice = alloc_text(info->notice),
        .vendor = info->vendor,
        .product = info->product,
        .aggregate = info->aggregate,
        .is_minor = info->is_minor,
        .origin = info->origin,
        .mapping = info->mapping,
        .whole = info->whole,
        .lacks_motors = info->lacks_motors,
        .handle = info->handle,
        .inputs = alloc_zeroed(device_class->input_count, sizeof *device->inputs),
        .changes = alloc_zeroed(device_class->input_count, sizeof *device->changes),
    };
    if (strcmp(device_class->name, "spatial") == 0)
        device->drift = alloc_zeroed(1, sizeof *device->drift);
    ascii_make_lower(device->guid);
    if (!check_guid_and_layout(device, failure) || !declare_inputs(device, info, failure) ||
        !declare_outputs(device, info, failure)) {
        device_destroy(device);
        return NULL;
    }
    device->group = choose_group(device, info);
    return device;
}

bool devices_overlap(const struct device *a, const struct device *b)
{
    if (a->device_class != b->device_class)
        return false;
    for (size_t i = 0; i < a->device_class->input_count; i++) {
        if (a->inputs[i].present && b->inputs[i].present)
            return true;
    }
    return false;
}

const char *device_name_for(const struct device *device, bool is_sandboxed)
{
    /* Cheap devices have serial numbers such as "0", which any name may hold by chance. */
    bool gives_serial_away = strlen(device->serial) >= 4 && strstr(device->name, device->serial);
    if (is_sandboxed && device->masked_id && gives_serial_away)
        return device->device_class->name;
    return device->name;
}

void device_destroy(struct device *device)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (device->device_class->inputs[i].type == VALUE_TEXT)
            free(device->inputs[i].value.memory);
        free(device->inputs[i].name);
    }
    free(device->id);
    free(device->masked_id);
    free(device->name);
    free(device->guid);
    free(device->other_guid);
    free(device->layout);
    free(device->serial);
    free(device->port);
    free(device->node);
    free(device->other_node);
    free(device->notice);
    free(device->only_of_model);
    free(device->inputs);
    free(device->outputs);
    free(device->changes);
    free(device->drift);
    free(device->stage_data);
    free(device);
}

uint16_t device_find_input(const struct device *device, const char *name, size_t length,
                           struct failure *failure)
{
    uint16_t index = input_find(device->device_class, name, length, NULL);
    if (index == INPUT_NONE) {
        uint16_t first = input_find_named(device->device_class, name, length, &(size_t){0});
        if (first == INPUT_NONE)
            return input_find(device->device_class, name, length, failure);
        index = named_input_place(device, first, name, length);
    }
    if (index != INPUT_NONE && device->inputs[index].present)
        return index;
    if (failure)
        fail(failure, FAILURE_INVALID,
             "\"%.*s\" is not among the inputs that \"%s\" was added with", (int)length, name,
             device->id);
    return INPUT_NONE;
}

bool device_is_down(const struct device *device, const char *input)
{
    uint16_t index = device_find_input(device, input, strlen(input), NULL);
    return index != INPUT_NONE && device->inputs[index].value.numbers[0] != 0;
}

const char *device_input_name(const struct device *device, uint16_t index)
{
    const char *chosen = device->inputs[index].name;
    if (chosen)
        return chosen;
    return device->device_class->inputs[index].name;
}

const char *device_identity(const struct device *device)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (device->device_class->inputs[i].flags & INPUT_IDENTITY)
            return value_text(&device->inputs[i].value);
    }
    return "";
}

/* A text comes from strangers, and will be drawn by games and printed on terminals. */
static bool check_text(const char *input, const char *text, struct failure *failure)
{
    if (strlen(text) > MAX_TEXT)
        return fail(failure, FAILURE_LIMIT, "\"%s\" is past the limit of %d bytes", input,
                    MAX_TEXT);
    for (; *text; text++) {
        if (utf8_control_length(text) > 0)
            return fail(failure, FAILURE_INVALID, "\"%s\" must hold no control characters", input);
    }
    return true;
}

static double lowest_position(const struct input *input)
{
    if (input->flags & INPUT_UNSIGNED)
        return 0;
    return -1;
}

bool device_check_value(const struct device *device, uint16_t index, const union value *value,
                        struct failure *failure)
{
    const struct input *input = &device->device_class->inputs[index];
    if (input->type == VALUE_TEXT)
        return check_text(input->name, value_text(value), failure);
    double lowest = -LARGEST_NUMBER;
    double highest = LARGEST_NUMBER;
    if (input->type == VALUE_AXIS || input->type == VALUE_VEC2) {
        lowest = lowest_position(input);
        highest = 1;
    }
    for (size_t i = 0; i < value_width(input->type); i++) {
        double number = value->numbers[i];
        if (number < lowest - RANGE_TOLERANCE || number > highest + RANGE_TOLERANCE)
            return fail(failure, FAILURE_INVALID, "\"%s\" must be from %g to %g, not %g",
                        device_input_name(device, index), lowest, highest, number);
    }
    return true;
}

static bool rises_past(double before, double after, double level)
{
    return fabs(after) >= level && (fabs(before) < level || before * after < 0);
}

/*
 * Returns true once the stroke is long enough to be meant. Movement is added up, since a mouse with
 * a high report rate sends a single count at a time.
 */
static bool extend_stroke(struct device *device, size_t axis, double counts, nanoseconds now)
{
    if (now - device->stroke_time > STROKE_PAUSE)
        memset(device->stroke, 0, sizeof device->stroke);
    device->stroke_time = now;
    device->stroke[axis] += counts;
    if (hypot(device->stroke[0], device->stroke[1]) < PURPOSEFUL_STROKE)
        return false;
    memset(device->stroke, 0, sizeof device->stroke);
    return true;
}

/* A lever rests wherever it was left, and may jitter there. */
static bool leaves_anchor(struct input_state *state, double position)
{
    bool has_left = state->known && fabs(position - state->anchor) >= PURPOSEFUL_DEFLECTION;
    if (has_left || !state->known)
        state->anchor = (float)position;
    return has_left;
}

static bool is_moved_on_purpose(struct device *device, uint16_t index, double before, double after)
{
    const struct input *input = &device->device_class->inputs[index];
    bool is_raw_axis =
        input->type == VALUE_AXIS && !(input->flags & (INPUT_STICK | INPUT_UNSIGNED));
    if (is_raw_axis && device->origin != ORIGIN_CHOSEN)
        return leaves_anchor(&device->inputs[index], after);
    return rises_past(before, after, PURPOSEFUL_DEFLECTION);
}

/* Works out whether an input's new value makes the report purposeful, or a press. */
static void note_intent(struct device *device, uint16_t index, double after, nanoseconds now)
{
    const struct input *input = &device->device_class->inputs[index];
    double before = device->inputs[index].value.numbers[0];
    if ((input->flags & INPUT_PASSIVE) || !device_is_personal(device))
        return;
    if (input->type == VALUE_DELTA) {
        size_t axis = index - input->family - 1U;
        if ((input->flags & INPUT_NOTCHED) || extend_stroke(device, axis, after - before, now))
            device->purposeful = true;
        return;
    }
    if (is_moved_on_purpose(device, index, before, after) && !device_is_twin(device)) {
        device->purposeful = true;
        device->used_input = index;
    }
    if (input->type == VALUE_BUTTON || (input->flags & INPUT_UNSIGNED))
        device->pressed |= rises_past(before, after, TRIGGER_PRESS);
}

static void store(struct device *device, uint16_t index, union value value, nanoseconds now)
{
    const struct input *input = &device->device_class->inputs[index];
    struct input_state *state = &device->inputs[index];
    if (input->type == VALUE_AXIS)
        value.numbers[0] = fmin(fmax(value.numbers[0], lowest_position(input)), 1);
    if (input->type == VALUE_DELTA)
        value.numbers[0] += state->value.numbers[0];
    /* An axis's first position is news even if it is 0. */
    bool is_first_position = input->type == VALUE_AXIS && !state->known;
    if (!is_first_position && value_equal(input->type, &state->value, &value))
        return;
    note_intent(device, index, value.numbers[0], now);
    state->known = true;
    if (input->type == VALUE_TEXT) {
        free(state->value.memory);
        value.memory = alloc_text(value.text);
        device->new_identity |= (input->flags & INPUT_IDENTITY) != 0;
    }
    state->value = value;
    if (!state->changed)
        device->changes[device->change_count++] = index;
    state->changed = true;
}

void device_set(struct device *device, uint16_t index, const union value *value, nanoseconds now)
{
    assert(index < device->device_class->input_count);
    const struct input *input = &device->device_class->inputs[index];
    device->time = now;
    if (value_width(input->type) == 2) {
        store(device, index + 1, (union value){{value->numbers[0]}}, now);
        store(device, index + 2, (union value){{value->numbers[1]}}, now);
        return;
    }
    /* A hat points in one direction at a time. */
    if ((input->flags & INPUT_HAT) && value->numbers[0] != 0) {
        for (int other = input->family; other < input->family + HAT_DIRECTIONS; other++) {
            if (other != index)
                store(device, (uint16_t)other, value_rest, now);
        }
    }
    store(device, index, *value, now);
}

union value device_get(const struct device *device, uint16_t index)
{
    const struct input_state *state = &device->inputs[index];
    if (value_width(device->device_class->inputs[index].type) == 2)
        return (union value){{state[1].value.numbers[0], state[2].value.numbers[0]}};
    return state->value;
}

void device_end_report(struct device *device)
{
    for (size_t i = 0; i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        device->inputs[index].changed = false;
        const struct input *input = &device->device_class->inputs[index];
        if (input->flags & INPUT_MESSAGE)
            free(device->inputs[index].value.memory);
        if (input_is_fleeting(input))
            device->inputs[index].value = value_rest;
    }
    if (device->pressed)
        device->pressed_at = device->time;
    device->change_count = 0;
    device->pressed = false;
    device->purposeful = false;
    device->interrupted = false;
    device->new_identity = false;
}
