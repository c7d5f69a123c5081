#include "backend_host.h"

#include <stdarg.h>

#include "alloc.h"
#include "batteries.h"
#include "battery_parts.h"
#include "dominance.h"
#include "key_labels.h"
#include "log.h"
#include "peer.h"
#include "power_supply.h"

struct callback {
    struct host *host;
    void (*function)(void *data);
    void *data;
};

struct backend_watch {
    uv_poll_t poll;
    struct callback callback;
};

struct backend_timer {
    uv_timer_t timer;
    struct callback callback;
};

_Static_assert(offsetof(struct backend_link, functions) == 0, "link_of() casts one to the other");

static struct backend_link *link_of(struct backend_host *functions)
{
    return (struct backend_link *)functions;
}

/* Catching up may end the watch or the timer, which is freed only after this turn of the loop. */
static void call_back(const uv_handle_t *handle, struct callback callback)
{
    watchdog_catch_up(callback.host);
    if (uv_is_closing(handle))
        return;
    callback.function(callback.data);
    host_settle(callback.host);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    call_back((uv_handle_t *)poll, ((struct backend_watch *)poll->data)->callback);
}

static void pause_watch(struct backend_watch *watch, bool paused)
{
    if (watch)
        uv_poll_start(&watch->poll, paused ? UV_DISCONNECT : UV_READABLE, on_readable);
}

static struct backend_watch *watch_fd(struct backend_host *functions, int fd,
                                      void (*function)(void *data), void *data)
{
    struct backend_link *link = link_of(functions);
    struct backend_watch *watch = alloc_zeroed(1, sizeof *watch);
    watch->poll.data = watch;
    watch->callback = (struct callback){link->host, function, data};
    int error = uv_poll_init(&link->host->loop, &watch->poll, fd);
    if (error) {
        log_line("%s: cannot wait for a device: %s", link->source.name, uv_strerror(error));
        free(watch);
        return NULL;
    }
    pause_watch(watch, false);
    return watch;
}

static void unwatch(struct backend_watch *watch)
{
    if (watch)
        uv_close((uv_handle_t *)&watch->poll, host_free_handle);
}

static void on_timer(uv_timer_t *timer)
{
    call_back((uv_handle_t *)timer, ((struct backend_timer *)timer->data)->callback);
}

static struct backend_timer *start_timer(struct backend_host *functions, unsigned milliseconds,
                                         void (*function)(void *data), void *data)
{
    struct host *host = link_of(functions)->host;
    struct backend_timer *timer = alloc_zeroed(1, sizeof *timer);
    timer->timer.data = timer;
    timer->callback = (struct callback){host, function, data};
    uv_timer_init(&host->loop, &timer->timer);
    uv_timer_start(&timer->timer, on_timer, milliseconds, milliseconds);
    return timer;
}

static void stop_timer(struct backend_timer *timer)
{
    if (timer)
        uv_close((uv_handle_t *)&timer->timer, host_free_handle);
}

static void warn_of_delay(struct backend_host *functions)
{
    busy_notices_warn(link_of(functions)->host);
}

static struct backend_guard *guard(struct backend_host *functions, int fd, enum guard_kind kind,
                                   void (*on_release)(void *data), void *data)
{
    return watchdog_guard(link_of(functions)->host, fd, kind, on_release, data);
}

static void send_output(const struct device *device, const char *output, enum value_type type,
                        const union value *value, nanoseconds now)
{
    const struct backend_link *link =
        (const void *)((const char *)device->source - offsetof(struct backend_link, source));
    link->backend->output(device->handle, output, value);
}

static bool can_be_grabbed(const struct device *device)
{
    const char *class_name = device->device_class->name;
    if (strcmp(class_name, "keyboard") == 0 || strcmp(class_name, "mouse") == 0)
        return true;
    return device->device_class->group == GROUP_NONE && !device->whole;
}

static struct device *add_device(struct backend_host *functions, const struct device_info *info)
{
    struct backend_link *link = link_of(functions);
    struct failure failure;
    struct device *device =
        service_add_backend_device(&link->host->service, &link->source, info, host_now(), &failure);
    if (!device) {
        log_line("%s: a fault of ours keeps a device out: %s", link->source.name, failure.message);
        return NULL;
    }
    if (link->backend->output)
        device->send_output = send_output;
    if (can_be_grabbed(device))
        device->set_exclusive = link->backend->set_exclusive;
    batteries_note_device(link->host->batteries, device);
    return device;
}

static void remove_device(struct backend_host *functions, struct device *device)
{
    if (device)
        service_remove_device(&link_of(functions)->host->service, device, host_now());
}

static nanoseconds time_of_event(const struct backend_host *functions)
{
    return device_report_time(functions->event_time, host_now());
}

static void report(struct backend_host *functions, struct device *device)
{
    if (device && device->change_count > 0)
        service_report(&link_of(functions)->host->service, device, time_of_event(functions));
}

static void interrupt(struct backend_host *functions, struct device *device)
{
    if (!device)
        return;
    device->interrupted = device->change_count > 0;
    report(functions, device);
}

/* Returns INPUT_NONE for an unknown input, and for a device that could not be made. */
static uint16_t find_input(struct device *device, const char *name)
{
    if (!device)
        return INPUT_NONE;
    return device_find_input(device, name, strlen(name), NULL);
}

static void set(struct backend_host *functions, struct device *device, const char *name,
                double number)
{
    uint16_t index = find_input(device, name);
    if (index == INPUT_NONE)
        return;
    if (number != 0 && service_desktop_takes(&link_of(functions)->host->service, device, index))
        return;
    const struct input_state *state = &device->inputs[index];
    if (state->changed && state->value.numbers[0] != number &&
        device->device_class->inputs[index].type != VALUE_DELTA)
        report(functions, device);
    device_set(device, index, &(union value){{number}}, time_of_event(functions));
}

static void set_value(struct backend_host *functions, struct device *device, const char *name,
                      const union value *value)
{
    uint16_t index = find_input(device, name);
    if (index != INPUT_NONE)
        device_set(device, index, value, time_of_event(functions));
}

static bool adopt(struct backend_host *functions, int fd)
{
    struct backend_link *link = link_of(functions);
    return peer_create(link->host, fd, &link->source);
}

static void rest(struct backend_host *functions, struct device *device)
{
    if (!device)
        return;
    report(functions, device);
    for (uint16_t index = 0; index < device->device_class->input_count; index++) {
        if (device->inputs[index].present)
            device_set(device, index, &value_rest, 0);
    }
    interrupt(functions, device);
}

static void estimate_battery(struct backend_host *functions, struct device *device, double level)
{
    if (!device)
        return;
    char *kernels = power_supply_find(device->node);
    if (!kernels)
        service_set_battery(&link_of(functions)->host->service, device,
                            (struct battery_state){.level = level}, host_now());
    free(kernels);
}

static void note_silence(struct backend_host *functions, struct device *device)
{
    if (!device)
        return;
    const struct service *service = &link_of(functions)->host->service;
    for (size_t i = 0; i < service->session_count; i++)
        session_note_silence(service->sessions[i], device);
}

static void note_grab(struct backend_host *functions, const char *node, bool is_held)
{
    service_note_grab(&link_of(functions)->host->service, node, is_held);
}

static void set_partial(struct backend_host *functions, const char *class_name, bool partial)
{
    struct backend_link *link = link_of(functions);
    uint32_t before = link->source.partial_classes;
    device_source_set_partial(&link->source, device_class_find(class_name, NULL), partial);
    if (link->source.partial_classes != before)
        service_follow_dominance(&link->host->service, host_now());
}

static const struct device_description *describe(struct backend_host *functions,
                                                 const struct device_info *info,
                                                 const struct device_description *previous)
{
    return descriptions_next(&link_of(functions)->host->descriptions.descriptions, info, previous);
}

static void adjust(struct backend_host *functions, const struct device_info *info,
                   const struct device_description *description,
                   struct description_adjustment *out_adjustment)
{
    descriptions_adjust(&link_of(functions)->host->descriptions.descriptions, info, description,
                        out_adjustment);
}

static bool is_used(struct backend_host *functions, const struct device *device)
{
    return device && service_device_is_used(&link_of(functions)->host->service, device);
}

static const struct device *find_by_name(struct backend_host *functions, const char *class_name,
                                         const char *name)
{
    return service_find_by_name(&link_of(functions)->host->service,
                                device_class_find(class_name, NULL), name);
}

static void set_key_layout(struct backend_host *functions, const char *layouts,
                           const char *variants)
{
    struct host *host = link_of(functions)->host;
    key_labels_set_layout(host, layouts, variants);
    service_follow_key_layout(&host->service);
}

static void set_keymap(struct backend_host *functions, const char *text, size_t size)
{
    struct host *host = link_of(functions)->host;
    key_labels_set_keymap(host, text, size);
    service_follow_key_layout(&host->service);
}

__attribute__((format(printf, 2, 3))) static void log_for(struct backend_host *functions,
                                                          const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    log_line("%s: %s", link_of(functions)->source.name, line);
}

void backend_link_init(struct backend_link *link, struct host *host, const char *name, int rank)
{
    link->host = host;
    link->source = (struct device_source){.name = name, .rank = rank};
    link->functions = (struct backend_host){
        .config_dir = host->config_dir,
        .display = &host->display,
        .mappings = &host->mappings,
        .watch = watch_fd,
        .pause = pause_watch,
        .unwatch = unwatch,
        .start_timer = start_timer,
        .stop_timer = stop_timer,
        .warn_of_delay = warn_of_delay,
        .guard = guard,
        .set_holding = watchdog_set_holding,
        .unguard = watchdog_unguard,
        .add_device = add_device,
        .remove_device = remove_device,
        .adopt = adopt,
        .set = set,
        .set_value = set_value,
        .report = report,
        .interrupt = interrupt,
        .rest = rest,
        .estimate_battery = estimate_battery,
        .note_silence = note_silence,
        .note_grab = note_grab,
        .set_partial = set_partial,
        .describe = describe,
        .adjust = adjust,
        .is_used = is_used,
        .find_by_name = find_by_name,
        .set_key_layout = set_key_layout,
        .set_keymap = set_keymap,
        .log = log_for,
    };
}
