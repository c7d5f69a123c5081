#include "capture.h"

#include "alloc.h"
#include "twins.h"

static const double PUSH = 0.5;         /* of an axis: from the centre, and from where it was */
static const double CENTRE = 0.25;      /* within which a stick or a trigger has been let go */
static const double MOUSE_TRAVEL = 100; /* counts in one direction */
static const nanoseconds CHORD_WAIT = 500 * MILLISECOND; /* for more, while a button is held */

struct axis_start {
    const struct device *device;
    uint16_t index;
    double position; /* for a delta, its sum so far */
};

struct capture {
    struct capture_request request;
    struct axis_start *starts;
    size_t start_count;
    size_t start_capacity;
    struct chord chord;
    char paths[MAX_CHORD][MAX_PATH_LENGTH];
    nanoseconds last_press;
    nanoseconds settles; /* when what is held counts as the whole chord */
};

static double read_level(const struct mount *mount, uint16_t index)
{
    return device_rule_read(mount->rule, mount->device, index).numbers[0];
}

static double *start_of(struct capture *capture, const struct device *device, uint16_t index,
                        double otherwise)
{
    for (size_t i = 0; i < capture->start_count; i++) {
        if (capture->starts[i].device == device && capture->starts[i].index == index)
            return &capture->starts[i].position;
    }
    capture->starts = array_reserve(capture->starts, &capture->start_capacity,
                                    capture->start_count + 1, sizeof *capture->starts);
    capture->starts[capture->start_count] = (struct axis_start){device, index, otherwise};
    return &capture->starts[capture->start_count++].position;
}

struct capture *capture_create(const struct capture_request *request, const struct mounts *mounts)
{
    struct capture *capture = alloc_zeroed(1, sizeof *capture);
    capture->request = *request;
    capture->settles = NEVER;
    for (size_t i = 0; i < mounts->count; i++) {
        const struct device *device = mounts->list[i].device;
        for (uint16_t index = 0; index < device->device_class->input_count; index++) {
            if (device->device_class->inputs[index].type == VALUE_AXIS &&
                device->inputs[index].known)
                start_of(capture, device, index, read_level(&mounts->list[i], index));
        }
    }
    return capture;
}

void capture_destroy(struct capture *capture)
{
    if (capture)
        free(capture->starts);
    free(capture);
}

static size_t wanted_width(const struct capture *capture)
{
    return capture->request.typed ? value_width(capture->request.type) : 1;
}

static bool wants_whole_axis(const struct capture *capture)
{
    return capture->request.typed && capture->request.type != VALUE_BUTTON;
}

/* Whether what is held would do as the result. */
static bool is_complete(const struct capture *capture)
{
    const struct chord *chord = &capture->chord;
    const struct device_class *wanted = capture->request.device_class;
    return chord->count > 0 && (!wanted || chord_last(chord)->device_class == wanted) &&
           value_width(chord_last(chord)->input->type) == wanted_width(capture);
}

static bool is_modifier_key(const char *name)
{
    static const char *const names[] = {"leftctrl", "rightctrl", "leftshift", "rightshift",
                                        "leftalt",  "rightalt",  "leftmeta",  "rightmeta"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

/* Many pads report a trigger, or the d-pad, a second time as a button that has no name. */
static bool is_same_control(const struct input *spare, const struct input *named,
                            const struct capture *capture, nanoseconds now)
{
    if (!(spare->flags & INPUT_SPARE) || (named->flags & INPUT_SPARE))
        return false;
    return (named->flags & INPUT_UNSIGNED) || now == capture->last_press;
}

/*
 * A pad's buttons can each start a chord, and so can modifier keys. An XR controller's cannot,
 * since one pull of its trigger is several inputs.
 */
static enum capture_state press(struct capture *capture, const struct mount *mount, uint16_t index,
                                int half, nanoseconds now)
{
    struct chord *chord = &capture->chord;
    struct input_address address = mount_address(mount, index);
    const struct input *input = input_at(&address);
    if (chord->count > 0 && is_same_control(input, chord_last(chord)->input, capture, now))
        return CAPTURE_WAITING;
    if (chord->count > 0 && is_same_control(chord_last(chord)->input, input, capture, now))
        chord->count--;
    if (chord->count == MAX_CHORD)
        return CAPTURE_WAITING;
    capture->last_press = now;
    input_format_path(&address, capture->paths[chord->count]);
    chord->inputs[chord->count] =
        (struct chord_input){capture->paths[chord->count], address.device_class, input, half};
    chord->count++;

    bool on_desk = address.device_class->group == GROUP_DESK;
    bool holds = on_desk ? is_modifier_key(input->name)
                         : address.device_class->group == GROUP_NONE &&
                               (input->type == VALUE_BUTTON || (input->flags & INPUT_UNSIGNED));
    capture->settles = holds && !on_desk ? now + CHORD_WAIT : NEVER;
    if (holds)
        return CAPTURE_WAITING;
    if (is_complete(capture))
        return CAPTURE_DONE;
    chord->count--;
    return CAPTURE_WAITING;
}

static size_t find_held(const struct capture *capture, const struct input *input)
{
    size_t i = 0;
    while (i < capture->chord.count && capture->chord.inputs[i].input != input)
        i++;
    return i;
}

static enum capture_state release(struct capture *capture, const struct input *input)
{
    if (find_held(capture, input) == capture->chord.count)
        return CAPTURE_WAITING;
    if (is_complete(capture))
        return CAPTURE_DONE;
    capture->chord.count = 0;
    return CAPTURE_WAITING;
}

/* The axis has moved far enough, in the direction of `sign`. */
static enum capture_state push(struct capture *capture, const struct mount *mount, uint16_t index,
                               double sign, nanoseconds now)
{
    const struct input *input = &mount->device->device_class->inputs[index];
    if (wanted_width(capture) == 2 && input_in_pair(input))
        return press(capture, mount, input->family, 0, now);
    bool whole = wants_whole_axis(capture) || (input->flags & INPUT_UNSIGNED);
    return press(capture, mount, index, whole ? 0 : sign > 0 ? 1 : -1, now);
}

/* A backend's first word on an axis is where it had been resting. */
static enum capture_state follow_axis(struct capture *capture, const struct mount *mount,
                                      uint16_t index, nanoseconds now)
{
    const struct input *input = &mount->device->device_class->inputs[index];
    double level = read_level(mount, index);
    double *start = start_of(capture, mount->device, index, mount->device->source ? level : 0);
    if (fabs(level) < CENTRE && (input->flags & (INPUT_STICK | INPUT_UNSIGNED))) {
        *start = 0;
        return release(capture, input);
    }
    bool pushed =
        fabs(level) >= PUSH && fabs(level - *start) >= PUSH && (level - *start) * level > 0;
    return pushed && find_held(capture, input) == capture->chord.count
               ? push(capture, mount, index, level, now)
               : CAPTURE_WAITING;
}

/* A hand that reaches for a button moves the mouse, so that counts only where it was asked for. */
static enum capture_state follow_delta(struct capture *capture, const struct mount *mount,
                                       uint16_t index, nanoseconds now)
{
    bool notched = mount->device->device_class->inputs[index].flags & INPUT_NOTCHED;
    bool asked_for =
        capture->request.typed ? wants_whole_axis(capture) : capture->request.device_class != NULL;
    double *sum = start_of(capture, mount->device, index, 0);
    *sum += read_level(mount, index);
    bool far = notched ? fabs(*sum) >= PUSH : asked_for && fabs(*sum) >= MOUSE_TRAVEL;
    return far ? push(capture, mount, index, *sum, now) : CAPTURE_WAITING;
}

/* A twin says what its whole does, in words that mean less. */
static bool hears(const struct capture *capture, const struct device *device)
{
    const struct device_class *device_class = device->device_class;
    const struct device_class *wanted = capture->request.device_class;
    return wanted ? wanted == device_class || device_classes_go_together(wanted, device_class)
                  : device_class->group != GROUP_ROOM && !device_is_twin(device);
}

static enum capture_state follow_changes(struct capture *capture, const struct mount *mount,
                                         bool modifier_keys, nanoseconds now)
{
    const struct device *device = mount->device;
    enum capture_state state = CAPTURE_WAITING;
    for (size_t i = 0; state == CAPTURE_WAITING && i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        const struct input *input = &device->device_class->inputs[index];
        if ((input->flags & INPUT_PASSIVE) || is_modifier_key(input->name) != modifier_keys)
            continue;
        if (input->type == VALUE_AXIS)
            state = follow_axis(capture, mount, index, now);
        else if (input->type == VALUE_DELTA)
            state = follow_delta(capture, mount, index, now);
        else if (read_level(mount, index) != 0)
            state = press(capture, mount, index, 0, now);
        else
            state = release(capture, input);
    }
    return state;
}

enum capture_state capture_report(struct capture *capture, const struct mount *mount,
                                  nanoseconds now)
{
    if (!hears(capture, mount->device))
        return CAPTURE_WAITING;
    /* Modifier keys go first, whatever their place in the report. */
    enum capture_state state = follow_changes(capture, mount, true, now);
    return state == CAPTURE_WAITING ? follow_changes(capture, mount, false, now) : state;
}

enum capture_state capture_tick(const struct capture *capture, nanoseconds now)
{
    bool late = now >= capture->request.deadline;
    if ((late || now >= capture->settles) && is_complete(capture))
        return CAPTURE_DONE;
    return late ? CAPTURE_FAILED : CAPTURE_WAITING;
}

bool capture_can_go_on(const struct capture *capture, const struct mounts *mounts)
{
    const struct device_class *needed = capture->chord.count > 0
                                            ? chord_last(&capture->chord)->device_class
                                            : capture->request.device_class;
    return needed ? mounts_find_class(mounts, needed) != NULL : mounts->personal_count > 0;
}

const struct device_class *capture_class(const struct capture *capture)
{
    return capture->request.device_class;
}

bool capture_ignores_remaps(const struct capture *capture)
{
    return capture->request.ignores_remaps;
}

const struct chord *capture_chord(const struct capture *capture)
{
    return &capture->chord;
}
