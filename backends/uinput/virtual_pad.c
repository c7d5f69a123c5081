#include "virtual_pad.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "alloc.h"
#include "effect_mix.h"
#include "effect_relay.h"
#include "uinput_node.h"

enum {
    KEY_COUNT = VIRTUAL_UP, /* the D-pad is sent as axes */
    AXIS_COUNT = 8,
    TRIGGER_RANGE = 1023,
    VERSION = 0x101,
    MAX_NEWS_IN_A_TURN = 16,
};

static const double MOST_DRIFT = 0.25; /* of a stick that nobody touches */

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

    int relay; /* the socket that tells what games ask of its motors */
    struct backend_watch *watch;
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

static void on_news(void *data)
{
    struct virtual_pad *pad = data;
    double now = seconds_now();
    struct effect_news news;
    for (int i = 0; i < MAX_NEWS_IN_A_TURN; i++) {
        if (recv(pad->relay, &news, sizeof news, MSG_DONTWAIT) != sizeof news)
            break;
        if (news.event.type == EV_FF)
            effect_mix_control(&pad->effects, &news.event, now);
        else
            effect_mix_upload(&pad->effects, &news.upload, now);
    }
    follow_effects(pad);
}

static void put_to_rest(void *data)
{
    virtual_pad_write(data, &(struct virtual_pad_state){0});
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

static bool make_device(struct virtual_pad *pad, struct backend_host *host, struct failure *failure)
{
    char port[16];
    snprintf(port, sizeof port, "%d", pad->number);
    struct uinput_model model = make_model(port);
    model.on_release = put_to_rest;
    model.data = pad;
    if (!uinput_node_init(&pad->node, host, &model, failure))
        return false;
    pad->relay = effect_relay_start(pad->node.fd);
    if (pad->relay >= 0)
        return true;
    fail(failure, FAILURE_LIMIT, "cannot make a virtual pad: %s", strerror(errno));
    uinput_node_finish(&pad->node);
    return false;
}

struct virtual_pad *virtual_pad_create(struct backend_host *host, int number,
                                       const struct virtual_listener *listener,
                                       struct failure *failure)
{
    struct virtual_pad *pad = alloc_zeroed(1, sizeof *pad);
    pad->number = number;
    pad->listener = listener;
    if (!make_device(pad, host, failure)) {
        free(pad);
        return NULL;
    }
    pad->watch = host->watch(host, pad->relay, on_news, pad);
    return pad;
}

void virtual_pad_destroy(struct virtual_pad *pad)
{
    put_to_rest(pad);
    pad->node.host->stop_timer(pad->timer);
    pad->node.host->unwatch(pad->watch);
    uinput_node_finish(&pad->node);
    close(pad->relay);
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
    bool is_holding = false;
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (buttons[i] != pad->keys[i])
            uinput_node_queue(&pad->node, EV_KEY, keys[i], buttons[i]);
        pad->keys[i] = buttons[i];
        is_holding |= buttons[i];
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
        is_holding |= fabs(values[i]) > MOST_DRIFT;
    }
    uinput_node_send(&pad->node);
    pad->node.host->set_holding(pad->node.guard, is_holding);
}
