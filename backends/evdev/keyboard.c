#include "keyboard.h"

#include <stdio.h>

#include "key_names.h"

struct key_number {
    char text[sizeof "key/65535"];
};

static const char *name_key(uint16_t code, struct key_number *room)
{
    if (key_name(code))
        return key_name(code);
    snprintf(room->text, sizeof room->text, "key/%u", code);
    return room->text;
}

void keyboard_init(struct keyboard *keyboard, const struct node_reader *reader,
                   struct device *whole, void *handle)
{
    const struct input_node *node = reader->node;
    struct key_number numbers[KEY_CNT];
    const char *names[KEY_CNT];
    struct device_info info = {
        .class_name = "keyboard",
        .is_minor = !node_is_full_keyboard(&node->facts),
        .whole = whole,
        .handle = handle,
        .inputs = names,
    };
    for (unsigned code = KEY_ESC; code < KEY_CNT; code++) {
        if (code_set_has(&node->facts.keys, code) &&
            node_role_of_key(node->verdict.roles, code) == ROLE_KEYBOARD)
            names[info.input_count++] = name_key((uint16_t)code, &numbers[code]);
    }
    *keyboard = (struct keyboard){.reader = reader};
    leds_init(&keyboard->leds, node, &info);
    if (info.input_count > 0)
        keyboard->device = node_reader_add_device(reader, info);
}

void keyboard_handle_event(struct keyboard *keyboard, const struct input_event *event)
{
    if (!keyboard->device)
        return;
    struct backend_host *host = keyboard->reader->host;
    if (event->type == EV_KEY) {
        struct key_number number;
        host->set(host, keyboard->device, name_key(event->code, &number), event->value != 0);
        if (event->value)
            leds_note_press(&keyboard->leds, event->code);
    }
    node_reader_report(keyboard->reader, keyboard->device, event);
}
