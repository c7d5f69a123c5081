#include "pad.h"

#include "classes.h"
#include "devices.h"
#include "view.h"

enum {
    FIRST_REPEAT_MILLISECONDS = 400,
    REPEAT_MILLISECONDS = 90,
    LONG_PRESS_MILLISECONDS = 1000,
};

/* How far a stick is pushed. The two differ so that a trembling stick makes no steps. */
static const double PUSHED = 0.6;
static const double LET_GO = 0.4;

static const struct row {
    const char *input;
    int sign; /* 0 for a button */
    enum command command;
} rows[] = {
    {"dpad/up", 0, COMMAND_UP},
    {"dpad/down", 0, COMMAND_DOWN},
    {"dpad/left", 0, COMMAND_LEFT},
    {"dpad/right", 0, COMMAND_RIGHT},
    {"thumbstick_left/y", 1, COMMAND_UP},
    {"thumbstick_left/y", -1, COMMAND_DOWN},
    {"thumbstick_left/x", -1, COMMAND_LEFT},
    {"thumbstick_left/x", 1, COMMAND_RIGHT},
    {"a", 0, COMMAND_PRESS},
    {"b", 0, COMMAND_BACK},
    {"x", 0, COMMAND_CLEAR},
    {"y", 0, COMMAND_UNDO},
    {"shoulder_left", 0, COMMAND_PREVIOUS_PAGE},
    {"shoulder_right", 0, COMMAND_NEXT_PAGE},
};

static struct {
    command_function *obey;
    json_t *held;    /* by pad, a bit for each row */
    json_t *arrival; /* the line that added the latest device */
    json_t *in_use;  /* a pad's id */
    const struct row *timed;
    unsigned timer;
} pad;

void pad_start(command_function *obey)
{
    pad.obey = obey;
    pad.held = json_object();
}

static gboolean on_held(void *unused)
{
    const struct row *row = pad.timed;
    pad.timer = 0;
    if (row->command == COMMAND_BACK)
        pad.obey(COMMAND_LONG_BACK, false);
    else if (pad.obey(row->command, row->sign))
        pad.timer = g_timeout_add(REPEAT_MILLISECONDS, on_held, NULL);
    return G_SOURCE_REMOVE;
}

/* Whoever picks up another pad and presses A wants to see which it is, not to choose something. */
static void press(const json_t *id, const struct row *row)
{
    bool takes_over = !json_equal(id, pad.in_use) && json_object_size(pad.held) > 1;
    hold(&pad.in_use, id);
    view_invalidate();
    bool changes_something = row->command == COMMAND_PRESS || row->command == COMMAND_CLEAR ||
                             row->command == COMMAND_UNDO;
    if (takes_over && changes_something)
        return;
    g_clear_handle_id(&pad.timer, g_source_remove);
    pad.timed = row;
    bool obeyed = pad.obey(row->command, row->sign);
    if (row->command == COMMAND_BACK)
        pad.timer = g_timeout_add(LONG_PRESS_MILLISECONDS, on_held, NULL);
    else if (obeyed && command_is_direction(row->command))
        pad.timer = g_timeout_add(FIRST_REPEAT_MILLISECONDS, on_held, NULL);
}

static void follow_values(const json_t *id, const json_t *values, bool is_news)
{
    unsigned held = (unsigned)integer_at(pad.held, json_string_value(id));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const json_t *value = json_object_get(values, rows[i].input);
        bool was_down = held & 1U << i;
        bool down = json_is_true(value) ||
                    json_number_value(value) * rows[i].sign >= (was_down ? LET_GO : PUSHED);
        if (!value || down == was_down)
            continue;
        held ^= 1U << i;
        if (down && is_news)
            press(id, &rows[i]);
        else if (pad.timed == &rows[i] && json_equal(id, pad.in_use))
            g_clear_handle_id(&pad.timer, g_source_remove);
    }
    json_object_set_new(pad.held, json_string_value(id), json_integer(held));
}

void pad_hear(const json_t *line)
{
    const json_t *id = json_object_get(line, "device");
    if (text_is(line, "call", "device.add")) {
        hold(&pad.arrival, line);
        if (text_is(line, "class", CLASS_GAMEPAD))
            json_object_set_new(pad.held, json_string_value(id), json_integer(0));
    } else if (text_is(line, "call", "device.remove")) {
        json_object_del(pad.held, json_string_value(id));
        if (json_equal(id, pad.in_use))
            g_clear_handle_id(&pad.timer, g_source_remove);
    } else if (json_object_get(pad.held, json_string_value(id))) {
        /* A line with the time of the arrival only says what was already held. */
        bool is_news = !json_equal(json_object_get(line, "t"), json_object_get(pad.arrival, "t"));
        follow_values(id, json_object_get(line, "values"), is_news);
    }
}

void pad_release_all(void)
{
    g_clear_handle_id(&pad.timer, g_source_remove);
    FOR_EACH_MEMBER (id, pad.held)
        json_object_set_new(pad.held, id, json_integer(0));
}

const json_t *pad_button(enum command command)
{
    const json_t *device = device_by_id(json_string_value(pad.in_use));
    if (!device)
        device = device_of_class(CLASS_GAMEPAD);
    const json_t *inputs = model_inputs(device, "");
    for (size_t i = 0; inputs && i < G_N_ELEMENTS(rows); i++) {
        if (rows[i].command == command)
            return json_object_get(inputs, rows[i].input);
    }
    return NULL;
}
