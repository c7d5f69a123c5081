#include "virtual_pad.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <libudev.h>
#include <linux/uinput.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"
#include "uinput_access.h"
#include "wait.h"

static const double UDEV_PATIENCE = 5;
static const double RENEWAL = 1; /* a pulse lasts twice that, so it ends should we freeze */
static const double BOTH_MOTORS_HERTZ = 160;

static struct libevdev *create_model(void)
{
    static const unsigned feedback[] = {FF_RUMBLE,   FF_PERIODIC, FF_SQUARE,
                                        FF_TRIANGLE, FF_SINE,     FF_GAIN};
    struct libevdev *model = checked(libevdev_new());
    char *end;
    libevdev_set_name(model, "Microsoft X-Box One pad");
    libevdev_set_id_bustype(model, BUS_USB);
    libevdev_set_id_vendor(model, (int)strtol(VIRTUAL_PAD_MODEL, &end, 16));
    libevdev_set_id_product(model, (int)strtol(end + 1, NULL, 16));
    libevdev_set_id_version(model, 0x101);
    controls_enable(model);
    for (size_t i = 0; i < sizeof feedback / sizeof feedback[0]; i++)
        libevdev_enable_event_code(model, EV_FF, feedback[i], NULL);
    return model;
}

bool virtual_pad_init(struct virtual_pad *pad, int player)
{
    pad->player = player;
    pad->sent.until = INFINITY;
    pad->fd = open(UINPUT_NODE, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (pad->fd < 0)
        return uinput_complain(errno);

    /* By this port the daemon knows not to read it. */
    char *port = format_text("interact-emulate/%d", player);
    struct libevdev *model = create_model();
    int error;
    if (ioctl(pad->fd, UI_SET_PHYS, port) == 0)
        error = -libevdev_uinput_create_from_device(model, pad->fd, &pad->device);
    else
        error = errno;
    libevdev_free(model);
    free(port);
    if (error)
        return complain("cannot make a virtual pad: %s", strerror(error));
    pad->node = libevdev_uinput_get_devnode(pad->device);
    if (!pad->node)
        return complain("cannot make a virtual pad: the kernel has no evdev");
    return true;
}

void virtual_pad_finish(struct virtual_pad *pad)
{
    libevdev_uinput_destroy(pad->device);
    if (pad->fd >= 0)
        close(pad->fd);
}

static bool is_ready(struct udev *udev, const char *node)
{
    struct stat status;
    if (stat(node, &status) != 0)
        return false;
    struct udev_device *device = udev_device_new_from_devnum(udev, 'c', status.st_rdev);
    bool ready = udev_device_get_is_initialized(device) > 0 && access(node, R_OK) == 0;
    udev_device_unref(device);
    return ready;
}

void virtual_pads_await_udev(const struct virtual_pad *pads, int count)
{
    struct udev *udev = checked(udev_new());
    double end = wait_now() + UDEV_PATIENCE;
    for (const struct virtual_pad *pad = pads; pad < pads + count; pad++) {
        while (!is_ready(udev, pad->node) && wait_now() < end)
            usleep(10000);
        if (access(pad->node, R_OK) != 0)
            complain("games may not open the virtual pad %s; `interactctl doctor` names the fix",
                     pad->node);
    }
    udev_unref(udev);
}

/* The kernel stops an effect before it erases it. */
static void answer_request(struct virtual_pad *pad, const struct input_event *event, double now)
{
    struct uinput_ff_upload upload = {.request_id = (unsigned)event->value};
    struct uinput_ff_erase erasure = {.request_id = (unsigned)event->value};
    if (event->code == UI_FF_UPLOAD && ioctl(pad->fd, UI_BEGIN_FF_UPLOAD, &upload) == 0) {
        effects_upload(&pad->effects, &upload.effect, now);
        ioctl(pad->fd, UI_END_FF_UPLOAD, &upload);
    } else if (event->code == UI_FF_ERASE && ioctl(pad->fd, UI_BEGIN_FF_ERASE, &erasure) == 0) {
        ioctl(pad->fd, UI_END_FF_ERASE, &erasure);
    }
}

void virtual_pad_answer(struct virtual_pad *pad, double now)
{
    struct input_event events[16];
    ssize_t size = read(pad->fd, events, sizeof events);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof events[0]; i++) {
        if (events[i].type == EV_UINPUT)
            answer_request(pad, &events[i], now);
        else if (events[i].type == EV_FF)
            effects_control(&pad->effects, &events[i], now);
    }
    pad->sent.until = now;
}

/* An octave down leaves a pulse to the heavy motor, and an octave up to the light one. */
static void play(interact_client *client, int player, struct levels levels)
{
    double amplitude = fmax(levels.heavy, levels.light);
    interact_data *pulse = interact_data_create();
    interact_data_add_integer(pulse, "player", player);
    if (amplitude > 0) {
        interact_data_add_text(pulse, "target", "gamepad");
        interact_data_add_bool(pulse, "replace", true);
        interact_data_add_number(pulse, "amplitude", amplitude);
        interact_data_add_number(pulse, "duration", 2 * RENEWAL);
        interact_data_add_number(pulse, "frequency",
                                 BOTH_MOTORS_HERTZ *
                                     exp2((levels.light - levels.heavy) / amplitude));
    }
    interact_notify(client, amplitude > 0 ? "haptic.play" : "haptic.stop", checked(pulse));
    interact_data_destroy(pulse);
}

void virtual_pad_rumble(struct virtual_pad *pad, interact_client *client, double now)
{
    if (now < pad->sent.until)
        return;
    struct levels levels = effects_mix(&pad->effects, now);
    if (levels.heavy != pad->sent.heavy || levels.light != pad->sent.light || now >= pad->renewal) {
        play(client, pad->player, levels);
        pad->renewal = INFINITY;
        if (levels.heavy > 0 || levels.light > 0)
            pad->renewal = now + RENEWAL;
    }
    levels.until = fmin(levels.until, pad->renewal);
    pad->sent = levels;
}
