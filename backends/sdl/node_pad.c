#include "node_pad.h"

#include <math.h>

#include "mapping_choice.h"
#include "pad_likeness.h"

enum {
    RUMBLE_MILLISECONDS = 700, /* after which the motors stop if the daemon hangs */
    SINE_MILLISECONDS = 20,    /* the period, for a device that has no motors of two sizes */
};

static const double QUIET_SECONDS = 0.05; /* a pad that was heard since then is not grabbed */

_Static_assert(offsetof(struct node_pad, pad) == 0, "the pad is cast to what holds it");

static struct input_node *node_of(const struct pad *pad)
{
    return ((const struct node_pad *)pad)->reader->node;
}

static void set_output(struct pad *pad, const char *output, const union value *value)
{
    if (strcmp(output, "rumble") != 0)
        return;
    const struct input_node *node = node_of(pad);
    uint16_t heavy = (uint16_t)lround(value->numbers[0] * UINT16_MAX);
    uint16_t light = (uint16_t)lround(value->numbers[1] * UINT16_MAX);
    if (!heavy && !light) {
        effects_set(node->effects, SLOT_RUMBLE, NULL);
        return;
    }
    struct ff_effect effect = {.replay.length = RUMBLE_MILLISECONDS};
    if (libevdev_has_event_code(node->evdev, EV_FF, FF_RUMBLE)) {
        effect.type = FF_RUMBLE;
        effect.u.rumble = (struct ff_rumble_effect){heavy, light};
    } else {
        effect.type = FF_PERIODIC;
        effect.u.periodic.waveform = FF_SINE;
        effect.u.periodic.period = SINE_MILLISECONDS;
        effect.u.periodic.magnitude = (int16_t)((heavy + light) / 4);
    }
    effects_set(node->effects, SLOT_RUMBLE, &effect);
}

/* The desktop must stay usable, so a node that is its keyboard or its mouse too is not grabbed. */
static void set_exclusive(struct pad *pad, bool exclusive)
{
    struct input_node *node = node_of(pad);
    if ((node->verdict.roles & ROLE_MOUSE) || node_is_full_keyboard(&node->facts))
        return;
    if (!exclusive)
        node_grab_wish(node, GRAB_NEVER);
    else if (pad->is_gamepad)
        node_grab_wish(node, GRAB_AT_REST);
    else
        node_grab_wish(node, GRAB_AT_ONCE);
}

/* Positions are rounded to SDL's steps, in which mappings and the users' ranges were measured. */
static void read_axis(struct node_pad *pad, unsigned code)
{
    const struct input_node *node = pad->reader->node;
    const struct input_absinfo *axis = libevdev_get_abs_info(node->evdev, code);
    if (!axis || axis->maximum <= axis->minimum || !input_node_knows_axis(node, code))
        return;
    double fraction = input_node_fraction(node, code, axis->value);
    pad->pad.state.axes[code] = axis_to_number((int)floor(fraction * UINT16_MAX + 0.5) + INT16_MIN);
    pad->pad.state.known_axes |= (uint64_t)1 << code;
}

static void read_controls(struct node_pad *pad)
{
    const struct control_numbers *numbers = &pad->pad.numbers;
    const struct libevdev *evdev = pad->reader->node->evdev;
    for (size_t i = 0; i < numbers->button_count; i++) {
        unsigned code = numbers->buttons[i];
        if (code != NO_CONTROL)
            pad->pad.state.keys[code] = libevdev_get_event_value(evdev, EV_KEY, code);
    }
    for (size_t i = 0; i < numbers->axis_count; i++)
        read_axis(pad, numbers->axes[i]);
    for (size_t i = 0; i < 2 * numbers->hat_count; i++)
        read_axis(pad, numbers->hats[i / 2] + i % 2);
    pad_put_changes(&pad->pad);
}

/* A remapper that starts in mid-game grabs a pad, and its copy is to get that pad's player. */
static void look_for_grabbed_pads(const struct node_pad *copy)
{
    const struct node_reader *own = copy->reader;
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        const struct node_reader *reader = input_node_find_reader(node, own->host);
        if (!reader || !reader->state || node->verdict.main || node->last_event_time == 0)
            continue;
        bool is_quiet = own->node->last_event_time - node->last_event_time > QUIET_SECONDS;
        if (is_quiet && node_is_grabbed_elsewhere(node))
            own->host->note_silence(own->host, ((struct node_pad *)reader->state)->pad.device);
    }
}

static void note_event(struct node_pad *pad, const struct input_event *event)
{
    bool is_first_press = event->type == EV_KEY && !pad->has_pressed;
    bool is_first_move = event->type == EV_ABS && !pad->has_reported;
    if (!is_first_press && !is_first_move)
        return;
    pad->has_reported = true;
    if (is_first_press)
        pad->has_pressed = true;
    if (pad->reader->node->facts.is_virtual)
        look_for_grabbed_pads(pad);
}

void node_pad_handle_event(struct node_pad *pad, const struct input_event *event)
{
    note_event(pad, event);
    if (event->type == EV_REL)
        pad_put_move(&pad->pad, event->code, event->value);
    /* A program may send a press and its release in one report. */
    if (event->type == EV_KEY) {
        pad->pad.state.keys[event->code] = event->value;
        pad_put_changes(&pad->pad);
    }
    if (event->type != EV_SYN)
        return;
    read_controls(pad);
    node_reader_report(pad->reader, pad->pad.device, event);
    if (pad->sense) {
        pad->read_sense(pad);
        node_reader_report(pad->reader, pad->sense, event);
    }
}

struct node_pad *node_pad_allocate(struct node_reader *reader)
{
    static const struct pad_driver driver = {set_output, set_exclusive};
    struct node_pad *pad = calloc(1, sizeof *pad);
    if (!pad)
        return NULL;
    pad->reader = reader;
    pad->pad.host = reader->host;
    pad->pad.driver = &driver;
    control_numbers_init(&pad->pad.numbers, reader->node->evdev);
    return pad;
}

/* What is a keyboard's or a mouse's has its path there, unless the mapping names it. */
static void leave_others_controls(struct node_pad *pad)
{
    struct control_numbers *numbers = &pad->pad.numbers;
    unsigned roles = pad->reader->node->verdict.roles;
    for (size_t i = 0; i < numbers->button_count; i++) {
        unsigned code = numbers->buttons[i];
        if (node_role_of_key(roles, code) != ROLE_JOYSTICK &&
            !mapping_find_control(&pad->pad.mapping, EV_KEY, code))
            numbers->buttons[i] = NO_CONTROL;
    }
    if (roles & ROLE_MOUSE)
        numbers->move_count = 0;
}

bool node_pad_add_device(struct node_pad *pad, struct device_info info)
{
    if (!pad_init(&pad->pad, &info))
        return false;
    info.name = pad->model.name;
    info.guid = pad->model.guid;
    info.other_guid = pad->model.other_guid;
    if (pad->pad.is_gamepad)
        info.layout = pad->model.layout;
    pad->pad.device = node_reader_add_device(pad->reader, info);
    read_controls(pad);
    pad->pad.host->interrupt(pad->pad.host, pad->pad.device);
    return true;
}

static enum mapping_source choose_mapping(struct node_pad *pad, const struct database *database)
{
    pad->line = database_find_line(database, &pad->model, NULL);
    if (pad->line.is_raw)
        return MAPPING_NONE;
    const struct libevdev *evdev = pad->reader->node->evdev;
    struct database_line line = {pad->line.text, pad->line.is_users_own};
    struct mapping_choice choice = mapping_choose(&pad->pad.mapping, evdev, line);
    pad->pad.is_gamepad = choice.is_gamepad;
    if (pad->pad.mapping.layout)
        pad->model.layout = pad->pad.mapping.layout;
    if (choice.misfit && line.is_users_own)
        pad->pad.host->log(pad->pad.host,
                           "gamecontrollerdb.txt: the line for %s is not used for \"%s\", since %s",
                           pad->model.guid, pad->model.name, choice.misfit);
    if (!choice.is_gamepad)
        return looks_like_pad(evdev) ? MAPPING_MISSING : MAPPING_NONE;
    if (line.is_users_own && !choice.misfit)
        return MAPPING_OWN;
    return MAPPING_STOCK;
}

struct node_pad *node_pad_create(struct node_reader *reader, const struct database *database)
{
    struct node_pad *pad = node_pad_allocate(reader);
    if (!pad)
        return NULL;
    const struct input_node *node = reader->node;
    pad->model = database_model_of(&node->facts);
    struct device_info info = {.mapping = choose_mapping(pad, database)};
    if (info.mapping == MAPPING_MISSING)
        info.notice = "it looks like a pad, but its buttons are not known; `interactctl map` asks "
                      "for each of them";
    leave_others_controls(pad);
    bool has_motors = input_node_can_play(node, FF_RUMBLE) || input_node_can_play(node, FF_SINE);
    info.lacks_motors = !has_motors;
    if (node_pad_add_device(pad, info))
        return pad;
    free(pad->line.text);
    free(pad);
    return NULL;
}

void node_pad_destroy(struct node_pad *pad)
{
    pad->pad.host->remove_device(pad->pad.host, pad->sense);
    pad->pad.host->remove_device(pad->pad.host, pad->pad.device);
    /* Another backend may keep the node open. */
    effects_set(pad->reader->node->effects, SLOT_RUMBLE, NULL);
    node_grab_wish(pad->reader->node, GRAB_NEVER);
    pad_finish(&pad->pad);
    free(pad->line.text);
    free(pad);
}
