#include "pad.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_INPUT_NAME = 32,
    HAT_DIRECTIONS = 8,
};

static const double HAT_PUSH = 0.5;

static const struct direction {
    const char *name;
    int x, y;
} directions[HAT_DIRECTIONS] = {
    {"north", 0, -1}, {"northeast", 1, -1}, {"east", 1, 0},  {"southeast", 1, 1},
    {"south", 0, 1},  {"southwest", -1, 1}, {"west", -1, 0}, {"northwest", -1, -1},
};

struct pad_input {
    char name[MAX_INPUT_NAME];
    enum input_source {
        FROM_MAPPING,
        FROM_BUTTON,
        FROM_AXIS,
        FROM_HAT,
        FROM_MOVE,
    } source;
    unsigned code; /* the control's, or the part of the mapping */
    const struct direction *direction;
    double value; /* as it was last put into a report; NAN before that */
};

static struct pad_input *add_input(struct pad *pad, enum input_source source, unsigned code)
{
    struct pad_input *input = &pad->inputs[pad->input_count];
    *input = (struct pad_input){.source = source, .code = code, .value = NAN};
    pad->names[pad->input_count++] = input->name;
    return input;
}

static void add_mapped_inputs(struct pad *pad)
{
    for (enum pad_part part = 0; part < PAD_PART_COUNT; part++) {
        if (mapping_find_part(&pad->mapping, part))
            snprintf(add_input(pad, FROM_MAPPING, part)->name, MAX_INPUT_NAME, "%s",
                     pad_part_input(part));
    }
}

static bool is_mapped(const struct pad *pad, unsigned type, unsigned code)
{
    return mapping_find_control(&pad->mapping, type, code) != NULL;
}

static void add_buttons_and_axes(struct pad *pad)
{
    const struct control_numbers *numbers = &pad->numbers;
    for (size_t i = 0; i < numbers->button_count && pad->first_button + i < MAX_BUTTONS; i++) {
        unsigned code = numbers->buttons[i];
        if (code != NO_CONTROL && !is_mapped(pad, EV_KEY, code))
            snprintf(add_input(pad, FROM_BUTTON, code)->name, MAX_INPUT_NAME, "button/%zu",
                     pad->first_button + i);
    }
    for (size_t i = 0; i < numbers->axis_count && pad->first_axis + i < MAX_AXES; i++) {
        if (!is_mapped(pad, EV_ABS, numbers->axes[i]))
            snprintf(add_input(pad, FROM_AXIS, numbers->axes[i])->name, MAX_INPUT_NAME, "axis/%zu",
                     pad->first_axis + i);
    }
}

static void add_hats_and_balls(struct pad *pad)
{
    const struct control_numbers *numbers = &pad->numbers;
    for (size_t i = 0; i < numbers->hat_count && pad->first_hat + i < MAX_HATS; i++) {
        unsigned code = numbers->hats[i];
        if (is_mapped(pad, EV_ABS, code) || is_mapped(pad, EV_ABS, code + 1))
            continue;
        for (size_t at = 0; at < HAT_DIRECTIONS; at++) {
            struct pad_input *input = add_input(pad, FROM_HAT, code);
            input->direction = &directions[at];
            snprintf(input->name, MAX_INPUT_NAME, "hat/%zu/%s", pad->first_hat + i,
                     directions[at].name);
        }
    }
    for (size_t i = 0; i < numbers->move_count; i++)
        snprintf(add_input(pad, FROM_MOVE, numbers->moves[i])->name, MAX_INPUT_NAME, "ball/%zu/%c",
                 i / 2, "xy"[i % 2]);
}

bool pad_init(struct pad *pad, struct device_info *info)
{
    const struct control_numbers *numbers = &pad->numbers;
    size_t most = PAD_PART_COUNT + numbers->button_count + numbers->axis_count +
                  numbers->hat_count * HAT_DIRECTIONS + numbers->move_count;
    pad->inputs = calloc(most, sizeof *pad->inputs);
    pad->names = calloc(most, sizeof *pad->names);
    if (!pad->inputs || !pad->names) {
        pad_finish(pad);
        pad->inputs = NULL;
        pad->names = NULL;
        return false;
    }
    add_mapped_inputs(pad);
    add_buttons_and_axes(pad);
    add_hats_and_balls(pad);
    info->class_name = pad->is_gamepad ? "gamepad" : "sdl-joystick";
    info->inputs = pad->names;
    info->input_count = pad->input_count;
    info->handle = pad;
    return true;
}

void pad_finish(struct pad *pad)
{
    free(pad->inputs);
    free(pad->names);
}

static bool knows_axis(const struct control_state *state, unsigned code)
{
    return state->known_axes >> code & 1;
}

static int read_hat_axis(const struct control_state *state, unsigned code)
{
    if (!knows_axis(state, code))
        return 0;
    if (state->axes[code] >= HAT_PUSH)
        return 1;
    if (state->axes[code] <= -HAT_PUSH)
        return -1;
    return 0;
}

/* Returns NAN for an input of which nothing is known. */
static double read_input(const struct control_state *state, const struct pad_input *input,
                         const double parts[PAD_PART_COUNT])
{
    switch (input->source) {
    case FROM_MAPPING:
        return parts[input->code];
    case FROM_BUTTON:
        return state->keys[input->code];
    case FROM_AXIS:
        if (!knows_axis(state, input->code))
            return NAN;
        return state->axes[input->code];
    case FROM_HAT:
        return read_hat_axis(state, input->code) == input->direction->x &&
               read_hat_axis(state, input->code + 1) == input->direction->y;
    default:
        return NAN;
    }
}

void pad_put_changes(struct pad *pad)
{
    double parts[PAD_PART_COUNT];
    mapping_read(&pad->mapping, &pad->state, parts);
    for (size_t i = 0; i < pad->input_count; i++) {
        struct pad_input *input = &pad->inputs[i];
        double value = read_input(&pad->state, input, parts);
        if (value == input->value || isnan(value))
            continue;
        input->value = value;
        pad->host->set(pad->host, pad->device, input->name, value);
    }
}

void pad_put_move(const struct pad *pad, unsigned code, int steps)
{
    double distance = steps;
    if (code == REL_Y)
        distance = -distance; /* the kernel has down as positive */
    for (size_t i = 0; i < pad->input_count; i++) {
        const struct pad_input *input = &pad->inputs[i];
        if (input->source == FROM_MOVE && input->code == code)
            pad->host->set(pad->host, pad->device, input->name, distance);
    }
}

void pad_rest(struct pad *pad)
{
    pad->host->rest(pad->host, pad->device);
    for (size_t i = 0; i < pad->input_count; i++)
        pad->inputs[i].value = 0;
}
