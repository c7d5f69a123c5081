#include "memory_devices.h"

#include <string.h>

#include "alloc.h"
#include "key_names.h"

static bool set_pad_count(struct virtual_devices *functions, int count, struct failure *failure)
{
    struct memory_devices *devices = (struct memory_devices *)functions;
    if (devices->is_denied && count > 0)
        return fail(failure, FAILURE_FORBIDDEN, "no access");
    for (int i = devices->pad_count; i < count; i++) {
        devices->pads[i] = (struct virtual_pad_state){0};
        devices->pads_made++;
    }
    devices->pad_count = count;
    return true;
}

static const char *pad_node(const struct virtual_devices *functions, int number)
{
    if (number > ((const struct memory_devices *)functions)->pad_count)
        return NULL;
    return "/dev/null";
}

static bool set_desk(struct virtual_devices *functions, bool exists, struct failure *failure)
{
    struct memory_devices *devices = (struct memory_devices *)functions;
    if (devices->is_denied && exists)
        return fail(failure, FAILURE_FORBIDDEN, "no access");
    devices->has_desk = exists;
    return true;
}

static void write_pad(struct virtual_devices *functions, int number,
                      const struct virtual_pad_state *state)
{
    struct memory_devices *devices = (struct memory_devices *)functions;
    if (number <= devices->pad_count)
        devices->pads[number - 1] = *state;
}

static void note_typed(struct memory_devices *devices, struct key_change change)
{
    size_t length = strlen(devices->typed);
    if (length > sizeof devices->typed / 2)
        length = 0;
    char number[16];
    snprintf(number, sizeof number, "%d", change.code - BTN_MOUSE + 1);
    snprintf(devices->typed + length, sizeof devices->typed - length, "%s%c%s", length ? " " : "",
             change.is_down ? '+' : '-', key_name(change.code) ? key_name(change.code) : number);
}

static void write_keys(struct virtual_devices *functions, const struct key_change *changes,
                       size_t count)
{
    struct memory_devices *devices = (struct memory_devices *)functions;
    for (size_t i = 0; i < count; i++) {
        if (devices->keys[changes[i].code] == changes[i].is_down)
            abort();
        devices->keys[changes[i].code] = changes[i].is_down;
        devices->keys_down += changes[i].is_down ? 1 : -1;
        devices->presses += changes[i].is_down;
        if (devices->has_desk)
            note_typed(devices, changes[i]);
    }
}

static void move_mouse(struct virtual_devices *functions, const struct mouse_movement *movement)
{
    struct mouse_movement *moved = &((struct memory_devices *)functions)->moved;
    for (size_t axis = 0; axis < 2; axis++) {
        moved->counts[axis] = (moved->counts[axis] + movement->counts[axis]) % 1000000;
        moved->scroll[axis] = (moved->scroll[axis] + movement->scroll[axis]) % 1000000;
    }
}

void memory_devices_init(struct memory_devices *devices, struct virtual_listener listener)
{
    *devices = (struct memory_devices){
        .functions = {.set_pad_count = set_pad_count,
                      .pad_node = pad_node,
                      .set_desk = set_desk,
                      .write_pad = write_pad,
                      .write_keys = write_keys,
                      .move_mouse = move_mouse},
        .listener = listener,
    };
}
