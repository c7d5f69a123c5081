/* After a change here, scripts/make-tables brings the manual up to date. */
#include "options.h"

#include "alloc.h"

#define QUOTED(text) #text
#define TEXT_OF(number) QUOTED(number)

/* Sets of the types of inputs. */
enum {
    POSITIONS = 1 << VALUE_AXIS | 1 << VALUE_VEC2,
    SIGNED = 1 << VALUE_AXIS | 1 << VALUE_DELTA,
    ANY = (1 << VALUE_TYPE_COUNT) - 1,
};

/* For each kind of action, the inputs on which an option has an effect. */
struct reach {
    unsigned buttons;
    unsigned axes;  /* and deltas */
    unsigned pairs; /* of either */
    unsigned vectors;
    unsigned pressed_axes; /* for an axis action that it makes work as a button */
    bool needs_stick;
    const char *purpose;
};

static const struct reach positions = {
    .buttons = POSITIONS,
    .axes = POSITIONS,
    .pairs = POSITIONS,
    .purpose = "sticks, triggers and other axes",
};
static const struct reach sticks = {
    .buttons = POSITIONS,
    .axes = POSITIONS,
    .pairs = POSITIONS,
    .needs_stick = true,
    .purpose = "sticks",
};
static const struct reach amounts = {
    .buttons = POSITIONS | SIGNED,
    .axes = ANY,
    .pairs = ANY,
    .vectors = ANY,
    .purpose = "actions that give an amount, and on axes that press a button",
};
static const struct reach signs = {
    .buttons = SIGNED,
    .axes = ANY,
    .pairs = ANY,
    .purpose = "actions that have a direction, and on axes that press a button",
};
static const struct reach pairs = {
    .pairs = ANY,
    .purpose = "actions that have two axes",
};
static const struct reach pressing_axes = {
    .buttons = POSITIONS,
    .purpose = "sticks, triggers and other axes that press a button",
};
static const struct reach buttons = {
    .buttons = ANY,
    .purpose = "button actions",
};

static const struct reach presses = {
    .buttons = ANY,
    .pressed_axes = 1 << VALUE_BUTTON | 1 << VALUE_AXIS,
    .purpose = "buttons and triggers",
};
static const struct reach directions = {
    .axes = 1 << VALUE_BUTTON,
    .pairs = 1 << VALUE_BUTTON,
    .purpose = "keys and buttons that are bound to opposite parts, such as left and right",
};

static const char SHAPE[] = "Shape";
static const char SCALE[] = "Scale";
static const char PRESSES[] = "Presses";

static const struct {
    struct setting setting;
    const struct reach *reach;
} rows[OPTION_COUNT] = {
    [OPTION_DEAD_ZONE] =
        {
            .setting =
                {
                    .name = "dead_zone",
                    .type = SETTING_NUMBER,
                    .lowest = 0,
                    .highest = 0.99,
                    .group = SHAPE,
                    .label = "Dead zone",
                    .help = "A smaller push counts as none. The zone is round, and the rest of the "
                            "travel is rescaled. Unless it is set, the sticks of pads and XR "
                            "controllers have 0.125.",
                    .unit = "%",
                    .slider = {0, 0.6, 0.01},
                },
            .reach = &positions,
        },
    [OPTION_OUTER_ZONE] =
        {
            .setting =
                {
                    .name = "outer_zone",
                    .type = SETTING_NUMBER,
                    .initial = "1",
                    .lowest = 0.01,
                    .highest = 1,
                    .group = SHAPE,
                    .label = "Full from",
                    .help = "A larger push counts as full.",
                    .unit = "%",
                    .slider = {0.65, 1, 0.01},
                },
            .reach = &positions,
        },
    [OPTION_CORNERS] =
        {
            .setting =
                {
                    .name = "corners",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = SHAPE,
                    .label = "Keep the corners",
                    .help = "Keeps a stick's travel past the circle of length 1, which most pads "
                            "have on the diagonals.",
                },
            .reach = &sticks,
        },
    [OPTION_CURVE] =
        {
            .setting =
                {
                    .name = "curve",
                    .type = SETTING_NUMBER,
                    .initial = "1",
                    .lowest = 0.1,
                    .highest = 10,
                    .group = SHAPE,
                    .label = "Curve",
                    .help = "An exponent. Above 1 is finer near the centre.",
                    .slider = {0.3, 4, 0.1},
                },
            .reach = &positions,
        },
    [OPTION_LAST_WINS] =
        {
            .setting =
                {
                    .name = "last_wins",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = SHAPE,
                    .label = "The last key wins",
                    .help = "Of two opposite keys, the one that was pressed last counts. Otherwise "
                            "they cancel.",
                },
            .reach = &directions,
        },
    [OPTION_SENSITIVITY] =
        {
            .setting =
                {
                    .name = "sensitivity",
                    .type = SETTING_NUMBER,
                    .initial = "1",
                    .lowest = 0,
                    .highest = 1e6,
                    .group = SCALE,
                    .label = "Sensitivity",
                    .help = "A factor. The result is not clamped.",
                    .unit = "×",
                    .slider = {0.1, 5, 0.05},
                },
            .reach = &amounts,
        },
    [OPTION_INVERT] =
        {
            .setting =
                {
                    .name = "invert",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = SCALE,
                    .label = "Invert",
                    .help = "Reverses the direction. On a button action, the other half of an axis "
                            "then presses it.",
                },
            .reach = &signs,
        },
    [OPTION_INVERT_X] =
        {
            .setting =
                {
                    .name = "invert_x",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = SCALE,
                    .label = "Invert left and right",
                    .help = "Reverses only the first axis.",
                },
            .reach = &signs,
        },
    [OPTION_INVERT_Y] =
        {
            .setting =
                {
                    .name = "invert_y",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = SCALE,
                    .label = "Invert up and down",
                    .help = "Reverses only the second axis.",
                },
            .reach = &pairs,
        },
    [OPTION_THRESHOLD] =
        {
            .setting =
                {
                    .name = "threshold",
                    .type = SETTING_NUMBER,
                    .initial = TEXT_OF(DEFAULT_THRESHOLD),
                    .lowest = 0.01,
                    .highest = 1,
                    .group = PRESSES,
                    .label = "Threshold",
                    .help = "How far an axis is pushed to press a button. It lets go at three "
                            "quarters of that.",
                    .unit = "%",
                    .slider = {0.05, 1, 0.05},
                },
            .reach = &pressing_axes,
        },
    [OPTION_DEBOUNCE] =
        {
            .setting =
                {
                    .name = "debounce",
                    .type = SETTING_NUMBER,
                    .initial = "0",
                    .lowest = 0,
                    .highest = 10,
                    .group = PRESSES,
                    .label = "Ignore repeated presses",
                    .help = "After a press or a release, the button stays as it is for this many "
                            "seconds.",
                    .unit = "s",
                    .slider = {0, 0.5, 0.02},
                },
            .reach = &buttons,
        },
    [OPTION_TOGGLE] =
        {
            .setting =
                {
                    .name = "toggle",
                    .type = SETTING_BOOLEAN,
                    .initial = "no",
                    .group = PRESSES,
                    .label = "Toggle",
                    .help = "One press switches it on, and the next one off.",
                },
            .reach = &presses,
        },
    [OPTION_TURBO] =
        {
            .setting =
                {
                    .name = "turbo",
                    .type = SETTING_NUMBER,
                    .initial = "0",
                    .lowest = 0,
                    .highest = 100,
                    .group = PRESSES,
                    .label = "Turbo",
                    .help = "Presses a second while it is held.",
                    .slider = {0, 30, 1},
                },
            .reach = &presses,
        },
};

struct options options_default(void)
{
    struct options options;
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        struct setting_value value = setting_default(&rows[option].setting);
        options.values[option] = OPTION_UNSET;
        if (value.is_set)
            options.values[option] = value.number;
    }
    return options;
}

const struct setting *option_setting(enum option option)
{
    return &rows[option].setting;
}

enum option option_find(const char *name)
{
    enum option option = 0;
    while (option < OPTION_COUNT && strcmp(rows[option].setting.name, name) != 0)
        option++;
    return option;
}

bool option_is_for_presses(enum option option)
{
    const struct reach *reach = rows[option].reach;
    return !reach->axes && !reach->pairs;
}

static unsigned inputs_for(const struct reach *reach, enum value_type action_type)
{
    if (action_type == VALUE_BUTTON)
        return reach->buttons;
    if (action_type == VALUE_AXIS)
        return reach->axes | reach->pressed_axes;
    if (value_width(action_type) == 1)
        return reach->axes;
    if (value_width(action_type) == 2)
        return reach->pairs;
    if (action_type == VALUE_VEC3)
        return reach->vectors;
    return 0;
}

bool option_affects(enum option option, enum value_type action_type, const struct input *input)
{
    const struct reach *reach = rows[option].reach;
    if (reach->needs_stick && !(input->flags & INPUT_STICK))
        return false;
    if (option == OPTION_SENSITIVITY && action_type != VALUE_BUTTON &&
        (input->flags & (INPUT_GYRO | INPUT_FLICK)))
        return false;
    return inputs_for(reach, action_type) & (1U << input->type);
}

bool option_could_affect_class(enum option option, const struct device_class *device_class)
{
    static const enum value_type action_types[] = {VALUE_BUTTON, VALUE_AXIS, VALUE_VEC2};
    for (size_t i = 0; i < device_class->input_count; i++) {
        for (size_t type = 0; type < COUNT_OF(action_types); type++) {
            if (option_affects(option, action_types[type], &device_class->inputs[i]))
                return true;
        }
    }
    return false;
}

const char *option_purpose(enum option option)
{
    return rows[option].reach->purpose;
}

struct spelling option_spelling(const char *typed)
{
    struct spelling spelling = {.typed = typed};
    for (enum option option = 0; option < OPTION_COUNT; option++)
        spelling_offer(&spelling, rows[option].setting.name);
    return spelling;
}

bool option_refuse_misspelt(const struct spelling *spelling, struct failure *failure)
{
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not an option", spelling->typed);
    spelling_suggest(spelling, failure);
    return false;
}

bool option_refuse_alone(const char *name, struct failure *failure)
{
    return fail(failure, FAILURE_INVALID,
                "an option follows its action, as in \"move.%s\"; \"*.%s\" is for all of them",
                name, name);
}
