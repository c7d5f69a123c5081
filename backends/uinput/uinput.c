#include "uinput.h"

#include "access_watch.h"
#include "alloc.h"
#include "uinput_node.h"
#include "virtual_desk.h"
#include "virtual_pad.h"

struct uinput {
    struct virtual_devices functions; /* first, so that a pointer to it is one to the whole */
    struct backend_host *host;
    struct virtual_listener listener;
    struct access_watch access;
    struct virtual_pad *pads[MAX_VIRTUAL_PADS];
    int pad_count;
    struct virtual_desk *desk; /* NULL while there is none */
};

static struct uinput *uinput_of(struct virtual_devices *devices)
{
    return (struct uinput *)devices;
}

/* Returns NULL if there is no such pad. */
static struct virtual_pad *find_pad(const struct virtual_devices *devices, int number)
{
    const struct uinput *uinput = (const struct uinput *)devices;
    if (number < 1 || number > uinput->pad_count)
        return NULL;
    return uinput->pads[number - 1];
}

/* Call before making a device, so that no change between a failure and the watch is missed. */
static void watch_if_denied(struct uinput *uinput)
{
    if (!uinput_is_accessible())
        access_watch_start(&uinput->access);
}

static bool add_pad(struct uinput *uinput, struct failure *failure)
{
    if (uinput->pad_count == MAX_VIRTUAL_PADS)
        return fail(failure, FAILURE_LIMIT, "there can be at most %d virtual pads",
                    MAX_VIRTUAL_PADS);
    watch_if_denied(uinput);
    struct virtual_pad *pad =
        virtual_pad_create(uinput->host, uinput->pad_count + 1, &uinput->listener, failure);
    if (!pad)
        return false;
    uinput->pads[uinput->pad_count++] = pad;
    return true;
}

static bool set_pad_count(struct virtual_devices *devices, int count, struct failure *failure)
{
    struct uinput *uinput = uinput_of(devices);
    while (uinput->pad_count > count && uinput->pad_count > 0)
        virtual_pad_destroy(uinput->pads[--uinput->pad_count]);
    while (uinput->pad_count < count) {
        if (!add_pad(uinput, failure))
            return false;
    }
    return true;
}

static const char *pad_node(const struct virtual_devices *devices, int number)
{
    const struct virtual_pad *pad = find_pad(devices, number);
    if (!pad)
        return NULL;
    return virtual_pad_node(pad);
}

static bool set_desk(struct virtual_devices *devices, bool exists, struct failure *failure)
{
    struct uinput *uinput = uinput_of(devices);
    if (!exists) {
        virtual_desk_destroy(uinput->desk);
        uinput->desk = NULL;
        return true;
    }
    if (uinput->desk)
        return true;
    watch_if_denied(uinput);
    uinput->desk = virtual_desk_create(uinput->host, failure);
    return uinput->desk != NULL;
}

static void write_pad(struct virtual_devices *devices, int number,
                      const struct virtual_pad_state *state)
{
    struct virtual_pad *pad = find_pad(devices, number);
    if (pad)
        virtual_pad_write(pad, state);
}

static void write_keys(struct virtual_devices *devices, const struct key_change *changes,
                       size_t count)
{
    struct virtual_desk *desk = uinput_of(devices)->desk;
    if (desk)
        virtual_desk_write_keys(desk, changes, count);
}

static void move_mouse(struct virtual_devices *devices, const struct mouse_movement *movement)
{
    struct virtual_desk *desk = uinput_of(devices)->desk;
    if (desk)
        virtual_desk_move_mouse(desk, movement);
}

static void destroy(struct virtual_devices *devices)
{
    struct uinput *uinput = uinput_of(devices);
    virtual_desk_destroy(uinput->desk);
    for (int i = 0; i < uinput->pad_count; i++)
        virtual_pad_destroy(uinput->pads[i]);
    access_watch_finish(&uinput->access);
    free(uinput);
}

struct virtual_devices *uinput_create(struct backend_host *host, struct virtual_listener listener)
{
    struct uinput *uinput = alloc_zeroed(1, sizeof *uinput);
    uinput->host = host;
    uinput->listener = listener;
    uinput->access = (struct access_watch){.host = host, .listener = &uinput->listener};
    uinput->functions = (struct virtual_devices){
        .set_pad_count = set_pad_count,
        .pad_node = pad_node,
        .set_desk = set_desk,
        .write_pad = write_pad,
        .write_keys = write_keys,
        .move_mouse = move_mouse,
        .destroy = destroy,
    };
    return &uinput->functions;
}
