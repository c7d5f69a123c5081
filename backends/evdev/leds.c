#include "leds.h"

#include <sys/ioctl.h>
#include <unistd.h>

static const struct lock {
    const char *output;
    uint16_t led;
    unsigned key;
} locks[LOCK_COUNT] = {
    {"led/capslock", LED_CAPSL, KEY_CAPSLOCK},
    {"led/numlock", LED_NUML, KEY_NUMLOCK},
    {"led/scrolllock", LED_SCROLLL, KEY_SCROLLLOCK},
};

void leds_init(struct leds *leds, const struct input_node *node, struct device_info *info)
{
    *leds = (struct leds){.fd = libevdev_get_fd(node->evdev)};
    info->outputs = leds->names;
    if (!input_node_is_writable(node))
        return;
    for (size_t i = 0; i < LOCK_COUNT; i++) {
        if (libevdev_has_event_code(node->evdev, EV_LED, locks[i].led))
            leds->names[info->output_count++] = locks[i].output;
    }
}

/* Whatever the LED shows that we have not put there is the desktop's doing. */
static struct led *look_at(struct leds *leds, size_t index)
{
    unsigned long lit = 0;
    ioctl(leds->fd, EVIOCGLED(sizeof lit), &lit);
    bool shown = lit >> locks[index].led & 1;
    struct led *led = &leds->locks[index];
    if (!led->borrowed || shown != led->shown)
        led->desktop_wants = shown;
    led->shown = shown;
    return led;
}

void leds_set(struct leds *leds, const char *output, const union value *value)
{
    for (size_t i = 0; i < LOCK_COUNT; i++) {
        if (strcmp(output, locks[i].output) != 0)
            continue;
        struct led *led = look_at(leds, i);
        bool on = led->desktop_wants;
        if (value)
            on = value->numbers[0] != 0;
        struct input_event events[] = {{.type = EV_LED, .code = locks[i].led, .value = on},
                                       {.type = EV_SYN, .code = SYN_REPORT}};
        led->borrowed = value != NULL;
        if (write(leds->fd, events, sizeof events) > 0)
            led->shown = on;
    }
}

/* The kernel tells nobody when the desktop asks for what an LED shows already. */
void leds_note_press(struct leds *leds, unsigned key)
{
    for (size_t i = 0; i < LOCK_COUNT; i++) {
        if (key == locks[i].key && leds->locks[i].borrowed) {
            struct led *led = look_at(leds, i);
            led->desktop_wants = led->shown;
        }
    }
}
