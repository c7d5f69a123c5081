#include "capture.h"

#include <assert.h>

#include "alloc.h"
#include "twins.h"

static const double PUSH = 0.5;         /* of an axis: from the centre, and from where it was */
static const double CENTRE = 0.25;      /* within which a stick or a trigger has been let go */
static const double MOUSE_TRAVEL = 100; /* counts in one direction */
static const nanoseconds CHORD_WAIT = 500 * MILLISECOND; /* for more, while a button is held */

/* Where an axis was when the capture began, so that only a movement from there counts. */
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
    struct chord chord; /* what is held so far */
    char paths[MAX_CHORD][MAX_PATH_LENGTH];
    nanoseconds last_press;
    nanoseconds settles; /* when what is held counts as the whole chord */
};

static double read_level(const struct mount *mount, uint16_t index)
{
    return device_rule_read(mount->rule, mount->device, index).numbers[0];
}

/* Finds the start of an axis. One that has none yet gets `otherwise`. */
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
    if (!capture)
        return;
    free(capture->starts);
    free(capture);
}

static size_t wanted_width(const struct capture *capture)
{
    if (!capture->request.typed)
        return 1;
    return value_width(capture->request.type);
}

static bool wants_whole_axis(const struct capture *capture)
{
    return capture->request.typed && capture->request.type != VALUE_BUTTON;
}

/* True if what is held would do as the result. */
static bool is_complete(const struct capture *capture)
{
    if (capture->chord.count == 0)
        return false;
    const struct chord_input *last = chord_last(&capture->chord);
    const struct device_class *wanted = capture->request.device_class;
    if (wanted && last->device_class != wanted)
        return false;
    return value_width(last->input->type) == wanted_width(capture);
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
static bool can_start_chord(const struct device_class *device_class, const struct input *input)
{
    if (device_class->group == GROUP_DESK)
        return is_modifier_key(input->name);
    if (device_class->group != GROUP_NONE)
        return false;
    return input->type == VALUE_BUTTON || (input->flags & INPUT_UNSIGNED);
}

/* Adds an input to the chord. `half` is 1 or -1 for one direction of an axis, and otherwise 0. */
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
    chord->inputs[chord->count] = (struct chord_input){
        .path = capture->paths[chord->count],
        .device_class = address.device_class,
        .input = input,
        .half = half,
    };
    chord->count++;

    capture->settles = NEVER;
    if (can_start_chord(address.device_class, input)) {
        if (address.device_class->group != GROUP_DESK)
            capture->settles = now + CHORD_WAIT;
        return CAPTURE_WAITING;
    }
    if (is_complete(capture))
        return CAPTURE_DONE;
    chord->count--;
    return CAPTURE_WAITING;
}

static bool is_held(const struct capture *capture, const struct input *input)
{
    for (size_t i = 0; i < capture->chord.count; i++) {
        if (capture->chord.inputs[i].input == input)
            return true;
    }
    return false;
}

static enum capture_state release(struct capture *capture, const struct input *input)
{
    if (!is_held(capture, input))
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
    if (wants_whole_axis(capture) || (input->flags & INPUT_UNSIGNED))
        return press(capture, mount, index, 0, now);
    return press(capture, mount, index, sign > 0 ? 1 : -1, now);
}

static enum capture_state follow_axis(struct capture *capture, const struct mount *mount,
                                      uint16_t index, nanoseconds now)
{
    const struct input *input = &mount->device->device_class->inputs[index];
    double level = read_level(mount, index);
    /* The first position that a backend reports for an axis is where it has been resting. */
    double resting_level = 0;
    if (mount->device->source)
        resting_level = level;
    double *start = start_of(capture, mount->device, index, resting_level);
    if (fabs(level) < CENTRE && (input->flags & (INPUT_STICK | INPUT_UNSIGNED))) {
        *start = 0;
        return release(capture, input);
    }
    double travel = level - *start;
    bool is_pushed_outward = fabs(level) >= PUSH && fabs(travel) >= PUSH && travel * level > 0;
    if (!is_pushed_outward || is_held(capture, input))
        return CAPTURE_WAITING;
    return push(capture, mount, index, level, now);
}

/* A hand that reaches for a button moves the mouse, so that counts only where it was asked for. */
static bool wants_mouse_motion(const struct capture *capture)
{
    if (capture->request.typed)
        return wants_whole_axis(capture);
    return capture->request.device_class != NULL;
}

static bool has_moved_enough(const struct capture *capture, const struct input *input, double sum)
{
    if (input->flags & INPUT_NOTCHED)
        return fabs(sum) >= PUSH;
    return wants_mouse_motion(capture) && fabs(sum) >= MOUSE_TRAVEL;
}

static enum capture_state follow_delta(struct capture *capture, const struct mount *mount,
                                       uint16_t index, nanoseconds now)
{
    double *sum = start_of(capture, mount->device, index, 0);
    *sum += read_level(mount, index);
    if (!has_moved_enough(capture, &mount->device->device_class->inputs[index], *sum))
        return CAPTURE_WAITING;
    return push(capture, mount, index, *sum, now);
}

/*
 * A twin reports the same presses as its whole device, under vaguer names, so it counts only if its
 * class was asked for.
 */
static bool hears(const struct capture *capture, const struct device *device)
{
    const struct device_class *device_class = device->device_class;
    const struct device_class *wanted = capture->request.device_class;
    if (wanted)
        return wanted == device_class || device_classes_go_together(wanted, device_class);
    return device_class->group != GROUP_ROOM && !device_is_twin(device);
}

/* Goes through either the report's modifier keys or all of its other changes. */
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
    /* The press that has asked for the capture may reach a window sooner than it reaches us. */
    if (mount->device->source && mount->device->time < capture->request.asked_at)
        return CAPTURE_WAITING;
    /* Modifier keys go first, whatever their place in the report. */
    enum capture_state state = follow_changes(capture, mount, true, now);
    if (state != CAPTURE_WAITING)
        return state;
    return follow_changes(capture, mount, false, now);
}

enum capture_state capture_tick(const struct capture *capture, nanoseconds now)
{
    bool late = now >= capture->request.deadline;
    if ((late || now >= capture->settles) && is_complete(capture))
        return CAPTURE_DONE;
    if (late)
        return CAPTURE_FAILED;
    return CAPTURE_WAITING;
}

bool capture_can_go_on(const struct capture *capture, const struct mounts *mounts)
{
    const struct device_class *needed = capture->request.device_class;
    if (capture->chord.count > 0)
        needed = chord_last(&capture->chord)->device_class;
    if (!needed)
        return mounts->personal_count > 0;
    return mounts_find_class(mounts, needed) != NULL;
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
    assert(is_complete(capture));
    return &capture->chord;
}
