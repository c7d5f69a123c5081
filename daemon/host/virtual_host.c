#include "virtual_host.h"

#include "backend_host.h"
#include "uinput.h"

struct virtual_devices *host_create_virtual_devices(struct host *host,
                                                    struct virtual_listener listener)
{
    static struct backend_link link; /* there is one set for the whole daemon */
    backend_link_init(&link, host, "uinput", 0);
    watchdog_set_listener(host, listener.reset, listener.data);
    return uinput_create(&link.functions, listener);
}
