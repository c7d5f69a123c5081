/* Stands in for virtual_host.c in a build that cannot make virtual devices. */
#include "virtual_host.h"

static bool refuse(struct failure *failure)
{
    return fail(failure, FAILURE_NOT_FOUND,
                "this build of interactd cannot make virtual devices; build it with libevdev, "
                "libudev and -DINTERACT_UINPUT=ON");
}

static bool set_pad_count(struct virtual_devices *devices, int count, struct failure *failure)
{
    return count <= 0 || refuse(failure);
}

static const char *pad_node(const struct virtual_devices *devices, int number)
{
    return NULL;
}

static bool set_desk(struct virtual_devices *devices, bool exists, struct failure *failure)
{
    return !exists || refuse(failure);
}

static void write_pad(struct virtual_devices *devices, int number,
                      const struct virtual_pad_state *state)
{
}

static void write_keys(struct virtual_devices *devices, const struct key_change *changes,
                       size_t count)
{
}

static void move_mouse(struct virtual_devices *devices, const struct mouse_movement *movement)
{
}

static void destroy(struct virtual_devices *devices)
{
}

struct virtual_devices *host_create_virtual_devices(struct host *host,
                                                    struct virtual_listener listener)
{
    static struct virtual_devices none = {
        .set_pad_count = set_pad_count,
        .pad_node = pad_node,
        .set_desk = set_desk,
        .write_pad = write_pad,
        .write_keys = write_keys,
        .move_mouse = move_mouse,
        .destroy = destroy,
    };
    return &none;
}
