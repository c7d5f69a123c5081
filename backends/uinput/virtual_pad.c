#include "virtual_pad.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "alloc.h"
#include "effect_mix.h"
#include "uinput_node.h"

enum {
    KEY_COUNT = VIRTUAL_UP, /* the D-pad is sent as axes */
    AXIS_COUNT = 8,
    TRIGGER_RANGE = 1023,
    VERSION = 0x101,
};

static const uint16_t keys[KEY_COUNT] = {
    [VIRTUAL_A] = BTN_A,
    [VIRTUAL_B] = BTN_B,
    [VIRTUAL_X] = BTN_X,
    [VIRTUAL_Y] = BTN_Y,
    [VIRTUAL_SHOULDER_LEFT] = BTN_TL,
    [VIRTUAL_SHOULDER_RIGHT] = BTN_TR,
    [VIRTUAL_SELECT] = BTN_SELECT,
    [VIRTUAL_START] = BTN_START,
    [VIRTUAL_GUIDE] = BTN_MODE,
    [VIRTUAL_STICK_LEFT] = BTN_THUMBL,
    [VIRTUAL_STICK_RIGHT] = BTN_THUMBR,
};

/* For each side, the stick's X and Y and the trigger; then the D-pad. */
static const struct uinput_axis axes[AXIS_COUNT] = {
    {ABS_X, INT16_MIN, INT16_MAX},
    {ABS_Y, INT16_MIN, INT16_MAX},
    {ABS_Z, 0, TRIGGER_RANGE},
    {ABS_RX, INT16_MIN, INT16_MAX},
    {ABS_RY, INT16_MIN, INT16_MAX},
    {ABS_RZ, 0, TRIGGER_RANGE},
    {ABS_HAT0X, -1, 1},
    {ABS_HAT0Y, -1, 1},
};

struct virtual_pad {
    struct uinput_node node;
    int number;
    const struct virtual_listener *listener;

    /* What it has last been sent. */
    bool keys[KEY_COUNT];
    int positions[AXIS_COUNT];

    struct backend_watch *watch; /* for what games ask of its motors */
    struct backend_timer *timer; /* runs until the levels next change; else NULL */
    struct effect_mix effects;
    struct levels levels; /* as the listener knows them */
};

static double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void follow_effects(void *data)
{
    struct virtual_pad *pad = data;
    struct backend_host *host = pad->node.host;
    double now = seconds_now();
    struct levels before = pad->levels;
    pad->levels = effect_mix_levels(&pad->effects, now);
    host->stop_timer(pad->timer);
    pad->timer = NULL;
    if (isfinite(pad->levels.until)) {
        double milliseconds = fmax(ceil((pad->levels.until - now) * 1000), 1);
        pad->timer = host->start_timer(host, (unsigned)milliseconds, follow_effects, pad);
    }
    /* This comes last, since the listener may remove the pad. */
    if (pad->levels.heavy != before.heavy || pad->levels.light != before.light)
        pad->listener->rumble(pad->listener->data, pad->number, pad->levels.heavy,
                              pad->levels.light);
}

/* The game waits for the answer. The kernel stops an effect before it erases it. */
static void answer_request(struct virtual_pad *pad, const struct input_event *event, double now)
{
    int fd = pad->node.fd;
    struct uinput_ff_upload upload = {.request_id = (unsigned)event->value};
    struct uinput_ff_erase erasure = {.request_id = (unsigned)event->value};
    if (event->code == UI_FF_UPLOAD && ioctl(fd, UI_BEGIN_FF_UPLOAD, &upload) == 0) {
        effect_mix_upload(&pad->effects, &upload.effect, now);
        ioctl(fd, UI_END_FF_UPLOAD, &upload);
    } else if (event->code == UI_FF_ERASE && ioctl(fd, UI_BEGIN_FF_ERASE, &erasure) == 0) {
        ioctl(fd, UI_END_FF_ERASE, &erasure);
    }
}

static void on_request(void *data)
{
    struct virtual_pad *pad = data;
    double now = seconds_now();
    struct input_event events[16];
    ssize_t size = read(pad->node.fd, events, sizeof events);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof events[0]; i++) {
        if (events[i].type == EV_UINPUT)
            answer_request(pad, &events[i], now);
        else if (events[i].type == EV_FF)
            effect_mix_control(&pad->effects, &events[i], now);
    }
    follow_effects(pad);
}

static struct uinput_model make_model(const char *port)
{
    static const unsigned effects[] = {FF_RUMBLE,   FF_PERIODIC, FF_SQUARE,
                                       FF_TRIANGLE, FF_SINE,     FF_GAIN};
    struct uinput_model model = {
        .name = "Microsoft X-Box One pad",
        .port = port,
        .id = {.bustype = BUS_USB, .version = VERSION},
        .effect_count = MAX_EFFECTS,
        .axes = axes,
        .axis_count = AXIS_COUNT,
    };
    char *end;
    model.id.vendor = (uint16_t)strtol(VIRTUAL_PAD_MODEL, &end, 16);
    model.id.product = (uint16_t)strtol(end + 1, NULL, 16);
    for (size_t i = 0; i < KEY_COUNT; i++)
        code_set_add(&model.keys, keys[i]);
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        code_set_add(&model.effects, effects[i]);
    return model;
}

struct virtual_pad *virtual_pad_create(struct backend_host *host, int number,
                                       const struct virtual_listener *listener,
                                       struct failure *failure)
{
    char port[16];
    snprintf(port, sizeof port, "%d", number);
    struct uinput_model model = make_model(port);
    struct virtual_pad *pad = alloc_zeroed(1, sizeof *pad);
    if (!uinput_node_init(&pad->node, host, &model, failure)) {
        free(pad);
        return NULL;
    }
    pad->number = number;
    pad->listener = listener;
    pad->watch = host->watch(host, pad->node.fd, on_request, pad);
    return pad;
}

void virtual_pad_destroy(struct virtual_pad *pad)
{
    virtual_pad_write(pad, &(struct virtual_pad_state){0});
    pad->node.host->stop_timer(pad->timer);
    pad->node.host->unwatch(pad->watch);
    uinput_node_finish(&pad->node);
    free(pad);
}

const char *virtual_pad_node(const struct virtual_pad *pad)
{
    return pad->node.path;
}

static int to_position(const struct uinput_axis *axis, double value)
{
    if (value < 0)
        return (int)lrint(fmin(-value, 1) * axis->lowest);
    if (value > 0)
        return (int)lrint(fmin(value, 1) * axis->highest);
    return 0;
}

void virtual_pad_write(struct virtual_pad *pad, const struct virtual_pad_state *state)
{
    const bool *buttons = state->buttons;
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (buttons[i] != pad->keys[i])
            uinput_node_queue(&pad->node, EV_KEY, keys[i], buttons[i]);
        pad->keys[i] = buttons[i];
    }
    /* The kernel has down as positive. */
    const double values[AXIS_COUNT] = {
        state->sticks[0][0],
        -state->sticks[0][1],
        state->triggers[0],
        state->sticks[1][0],
        -state->sticks[1][1],
        state->triggers[1],
        buttons[VIRTUAL_RIGHT] - buttons[VIRTUAL_LEFT],
        buttons[VIRTUAL_DOWN] - buttons[VIRTUAL_UP],
    };
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        int position = to_position(&axes[i], values[i]);
        if (position != pad->positions[i])
            uinput_node_queue(&pad->node, EV_ABS, axes[i].code, position);
        pad->positions[i] = position;
    }
    uinput_node_send(&pad->node);
}
