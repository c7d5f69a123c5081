#include "desktop_input.h"

#include <stdlib.h>

#include "device_use.h"

/* The longest that a press may take to come back as a click, through a compositor and a game. */
static const nanoseconds CLICK_DELAY = 250 * MILLISECOND;

/* No desktop says which shortcuts it has, but these are the desktop's on every one. */
static bool is_shortcut(const struct device *keyboard, const char *key)
{
    if (device_is_down(keyboard, "leftmeta") || device_is_down(keyboard, "rightmeta"))
        return true;
    if (!device_is_down(keyboard, "leftalt"))
        return false;
    return strcmp(key, "tab") == 0 || strcmp(key, "f4") == 0;
}

/* True if a device that the client forwards from its window says that the pointer is outside. */
static bool reports_pointer_outside(const struct service *service, const void *owner)
{
    static const char active[] = "mouse/active";
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (!device->fallback || device->owner != owner)
            continue;
        uint16_t index = device_find_input(device, active, strlen(active), NULL);
        if (index != INPUT_NONE && device->inputs[index].known && !device_is_down(device, active))
            return true;
    }
    return false;
}

/* Under Wayland, only the window itself knows that the pointer has left it. */
static bool has_pointer_left_window(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        const struct location *location = &session->facts.location;
        if (location->place != PLACE_FOCUSED_WINDOW || !location->is_off_display)
            continue;
        if (reports_pointer_outside(service, session->owner))
            return true;
    }
    return false;
}

/* A window keeps the pointer for as long as a button is held that was pressed inside it. */
static bool is_dragging(const struct device *mouse)
{
    return device_is_down(mouse, "button/left") || device_is_down(mouse, "button/right") ||
           device_is_down(mouse, "button/middle");
}

bool service_desktop_takes(const struct service *service, const struct device *device,
                           uint16_t index)
{
    if (device->is_grabbed)
        return false;
    if (!service->desktop.source || device_input_kind(device, NULL) != KERNEL_DESK_INPUT)
        return false;
    const char *class_name = device->device_class->name;
    if (strcmp(class_name, "keyboard") == 0)
        return is_shortcut(device, device->device_class->inputs[index].name);
    if (strcmp(class_name, "mouse") != 0)
        return false;
    bool is_outside = service->desktop.is_pointer_outside || has_pointer_left_window(service);
    return is_outside && !is_dragging(device);
}

static bool has_input(const struct device *device, const char *name)
{
    return device_find_input(device, name, strlen(name), NULL) != INPUT_NONE;
}

/* A game must not learn of another's presses by which of its own clicks go missing. */
static bool may_know_of(const struct service *service, const struct device *mouse,
                        const struct device *screen)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (service->sessions[i]->owner == mouse->owner)
            return session_may_use(service->sessions[i], screen);
    }
    return true;
}

/*
 * Returns the pen or touch screen whose press the mouse's click repeats, or NULL. A gun does not
 * count, since it is hidden from the desktop and may be another player's.
 */
static const struct device *find_pressed_screen(const struct service *service,
                                                const struct device *mouse)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (!device->source || llabs(mouse->time - device->pressed_at) > CLICK_DELAY)
            continue;
        if (!has_input(device, "pen/tip") && !has_input(device, "touch/active"))
            continue;
        bool has_clicked_since = mouse->pressed_at >= device->pressed_at;
        if (!has_clicked_since && service_device_is_used(service, device) &&
            may_know_of(service, mouse, device))
            return device;
    }
    return NULL;
}

void service_drop_repeated_click(const struct service *service, struct device *device)
{
    /* Any other X server says which device has clicked. */
    bool hides_source = device->fallback || (device->aggregate && service->desktop.has_xwayland);
    if (!hides_source || strcmp(device->device_class->name, "mouse") != 0)
        return;
    const struct device *screen = find_pressed_screen(service, device);
    if (!screen)
        return;
    device->pressed_at = screen->pressed_at;
    for (size_t i = 0; i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        if (device->device_class->inputs[index].type == VALUE_BUTTON)
            device_set(device, index, &value_rest, device->time);
    }
    device->pressed = false;
    device->purposeful = false;
}
