#include "keymap.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    EVENT_KEYMAP = 0
};

static int on_keyboard_event(const void *unused, void *proxy, uint32_t event,
                             const struct wl_message *message, union wl_argument *arguments)
{
    const struct keymap *keymap = wl_proxy_get_user_data(proxy);
    if (event != EVENT_KEYMAP)
        return 0;
    uint32_t format = arguments[0].u;
    int fd = arguments[1].h;
    size_t size = arguments[2].u;
    void *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (text == MAP_FAILED)
        return 0;
    if (format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1)
        keymap->host->set_keymap(keymap->host, text, size);
    munmap(text, size);
    return 0;
}

static void drop_keyboard(struct keymap *keymap)
{
    if (keymap->keyboard)
        wl_keyboard_destroy(keymap->keyboard);
    keymap->keyboard = NULL;
}

static void on_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities)
{
    struct keymap *keymap = data;
    if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD)) {
        drop_keyboard(keymap);
    } else if (!keymap->keyboard) {
        keymap->keyboard = wl_seat_get_keyboard(seat);
        wl_proxy_add_dispatcher((struct wl_proxy *)keymap->keyboard, on_keyboard_event, NULL,
                                keymap);
    }
}

void keymap_offer(struct keymap *keymap, struct wl_registry *registry, uint32_t name,
                  const char *interface)
{
    static const struct wl_seat_listener listener = {.capabilities = on_capabilities};
    if (keymap->seat || strcmp(interface, wl_seat_interface.name) != 0)
        return;
    keymap->seat = wl_registry_bind(registry, name, &wl_seat_interface, 1);
    wl_seat_add_listener(keymap->seat, &listener, keymap);
}

void keymap_finish(struct keymap *keymap)
{
    drop_keyboard(keymap);
    if (keymap->seat)
        wl_seat_destroy(keymap->seat);
    keymap->seat = NULL;
    keymap->host->set_keymap(keymap->host, NULL, 0);
}
