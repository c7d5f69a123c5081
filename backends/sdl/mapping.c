#include "mapping.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    HAT_UP = 1,
    HAT_RIGHT = 2,
    HAT_DOWN = 4,
    HAT_LEFT = 8,
};

static const double PRESS = 0.5; /* of the travel of an axis that stands for a button */

static const struct {
    const char *sdl_name;
    const char *input;
} parts[PAD_PART_COUNT] = {
    [PAD_A] = {"a", "a"},
    [PAD_B] = {"b", "b"},
    [PAD_X] = {"x", "x"},
    [PAD_Y] = {"y", "y"},
    [PAD_START] = {"start", "start"},
    [PAD_SHOULDER_LEFT] = {"leftshoulder", "shoulder_left"},
    [PAD_SHOULDER_RIGHT] = {"rightshoulder", "shoulder_right"},
    [PAD_CLICK_LEFT] = {"leftstick", "thumbstick_left/click"},
    [PAD_CLICK_RIGHT] = {"rightstick", "thumbstick_right/click"},
    [PAD_UP] = {"dpup", "dpad/up"},
    [PAD_DOWN] = {"dpdown", "dpad/down"},
    [PAD_LEFT] = {"dpleft", "dpad/left"},
    [PAD_RIGHT] = {"dpright", "dpad/right"},
    [PAD_SELECT] = {"back", "select"},
    [PAD_GUIDE] = {"guide", "guide"},
    [PAD_MISC] = {"misc1", "misc"},
    [PAD_PADDLE_1] = {"paddle1", "paddle/1"},
    [PAD_PADDLE_2] = {"paddle2", "paddle/2"},
    [PAD_PADDLE_3] = {"paddle3", "paddle/3"},
    [PAD_PADDLE_4] = {"paddle4", "paddle/4"},
    [PAD_TOUCHPAD] = {"touchpad", "touchpad/click"},
    [PAD_LEFT_X] = {"leftx", "thumbstick_left/x"},
    [PAD_LEFT_Y] = {"lefty", "thumbstick_left/y"},
    [PAD_RIGHT_X] = {"rightx", "thumbstick_right/x"},
    [PAD_RIGHT_Y] = {"righty", "thumbstick_right/y"},
    [PAD_TRIGGER_LEFT] = {"lefttrigger", "trigger_left"},
    [PAD_TRIGGER_RIGHT] = {"righttrigger", "trigger_right"},
};

const char *pad_part_input(enum pad_part part)
{
    return parts[part].input;
}

static bool is_stick(enum pad_part part)
{
    return part >= PAD_LEFT_X && part <= PAD_RIGHT_Y;
}

static void add(struct mapping *mapping, struct binding binding)
{
    if (mapping->count < MAX_BINDINGS)
        mapping->bindings[mapping->count++] = binding;
}

void mapping_bind_key(struct mapping *mapping, enum pad_part part, unsigned code)
{
    struct binding binding = {
        .part = part, .type = EV_KEY, .code = (uint16_t)code, .to = 1, .high = 1};
    add(mapping, binding);
}

void mapping_bind_axis(struct mapping *mapping, enum pad_part part, unsigned code, double from,
                       double to)
{
    struct binding binding = {
        .part = part, .type = EV_ABS, .code = (uint16_t)code, .from = from, .to = to, .high = 1};
    if (is_stick(part))
        binding.low = -1;
    add(mapping, binding);
}

/* Steps past a "+" or a "-", and returns 1 or -1 for it; else 0. */
static int take_sign(const char **text)
{
    char sign = **text;
    if (sign != '+' && sign != '-')
        return 0;
    (*text)++;
    if (sign == '-')
        return -1;
    return 1;
}

/* Reads "a", "leftx" or "-lefty". */
static bool parse_part(const char *text, const char *end, struct binding *binding)
{
    int half = take_sign(&text);
    size_t length = (size_t)(end - text);
    for (enum pad_part part = 0; part < PAD_PART_COUNT; part++) {
        if (strlen(parts[part].sdl_name) != length ||
            strncasecmp(text, parts[part].sdl_name, length) != 0)
            continue;
        binding->part = part;
        binding->low = 0;
        binding->high = 1;
        if (is_stick(part) && half)
            binding->high = half;
        else if (is_stick(part))
            binding->low = -1;
        return true;
    }
    return false;
}

static bool set_hat_control(struct binding *binding, uint16_t code_of_x, unsigned long direction)
{
    if (direction != HAT_UP && direction != HAT_RIGHT && direction != HAT_DOWN &&
        direction != HAT_LEFT)
        return false;
    binding->code = code_of_x;
    if (direction == HAT_UP || direction == HAT_DOWN)
        binding->code++;
    binding->to = 1;
    if (direction == HAT_UP || direction == HAT_LEFT)
        binding->to = -1;
    return true;
}

static void set_axis_travel(struct binding *binding, int half, bool is_inverted)
{
    double from = -1;
    double to = 1;
    if (half) {
        from = 0;
        to = half;
    }
    if (is_inverted) {
        binding->from = to;
        binding->to = from;
    } else {
        binding->from = from;
        binding->to = to;
    }
}

/* Reads "b3", "h0.4", "a2", "+a2" or "a2~". Returns false if the device has no such control. */
static bool parse_control(const char *text, const struct control_numbers *numbers,
                          struct binding *binding)
{
    int half = take_sign(&text);
    if (!*text || text[1] < '0' || text[1] > '9')
        return false;
    char *rest;
    unsigned long number = strtoul(text + 1, &rest, 10);
    if (*text == 'b' && number < numbers->button_count) {
        binding->type = EV_KEY;
        binding->code = numbers->buttons[number];
        binding->to = 1;
        return true;
    }
    binding->type = EV_ABS;
    if (*text == 'a' && number < numbers->axis_count) {
        binding->code = numbers->axes[number];
        set_axis_travel(binding, half, *rest == '~');
        return true;
    }
    if (*text == 'h' && number < numbers->hat_count && *rest == '.')
        return set_hat_control(binding, numbers->hats[number], strtoul(rest + 1, NULL, 10));
    return false;
}

static void parse_field(struct mapping *mapping, const char *field,
                        const struct control_numbers *numbers)
{
    field += strspn(field, " ");
    const char *colon = field + strcspn(field, ":,");
    struct binding binding = {0};
    if (*colon != ':' || !parse_part(field, colon, &binding))
        return;
    const char *control = colon + 1 + strspn(colon + 1, " ");
    if (parse_control(control, numbers, &binding))
        add(mapping, binding);
    else if (*control && *control != ',')
        mapping->missing_parts |= 1U << binding.part;
}

void mapping_parse(struct mapping *mapping, const char *line, const struct control_numbers *numbers)
{
    *mapping = (struct mapping){0};
    /* The first two fields are the GUID and the name. */
    const char *name = strchr(line, ',');
    if (!name)
        return;
    for (const char *comma = strchr(name + 1, ','); comma; comma = strchr(comma + 1, ','))
        parse_field(mapping, comma + 1, numbers);
}

const struct binding *mapping_find_part(const struct mapping *mapping, enum pad_part part)
{
    for (size_t i = 0; i < mapping->count; i++) {
        if (mapping->bindings[i].part == part)
            return &mapping->bindings[i];
    }
    return NULL;
}

const struct binding *mapping_find_control(const struct mapping *mapping, unsigned type,
                                           unsigned code)
{
    for (size_t i = 0; i < mapping->count; i++) {
        if (mapping->bindings[i].type == type && mapping->bindings[i].code == code)
            return &mapping->bindings[i];
    }
    return NULL;
}

/* An axis that is unknown, or on its other half, leaves the part at rest. */
static double read_binding(const struct binding *binding, const struct control_state *state)
{
    if (binding->type == EV_KEY)
        return state->keys[binding->code] ? binding->high : 0;
    if (!(state->known_axes >> binding->code & 1))
        return 0;
    double travel = (state->axes[binding->code] - binding->from) / (binding->to - binding->from);
    if (travel < 0 || travel > 1)
        return 0;
    if (!pad_part_is_axis(binding->part))
        return travel >= PRESS;
    return binding->low + travel * (binding->high - binding->low);
}

void mapping_read(const struct mapping *mapping, const struct control_state *state,
                  double out_values[PAD_PART_COUNT])
{
    memset(out_values, 0, PAD_PART_COUNT * sizeof *out_values);
    for (size_t i = 0; i < mapping->count; i++) {
        const struct binding *binding = &mapping->bindings[i];
        double value = read_binding(binding, state);
        if (value == 0)
            continue;
        bool points_down = binding->part == PAD_LEFT_Y || binding->part == PAD_RIGHT_Y;
        if (points_down)
            value = -value;
        double sum = out_values[binding->part] + value;
        out_values[binding->part] = fmin(fmax(sum, -1), 1);
    }
}
