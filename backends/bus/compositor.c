#include "compositor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "focus_message.h"

#define BUS "org.freedesktop.DBus"
#define BUS_PATH "/org/freedesktop/DBus"

/* Until the compositor has answered, a game that is starting should wait, unless it is locked. */
static void publish(struct compositor *compositor)
{
    struct focus_report report = compositor->report;
    bool knows_better = compositor->kind->reports_lock && report.state != FOCUS_UNKNOWN;
    if (compositor->is_locked && !knows_better) {
        report.state = FOCUS_LOCKED;
        report.focused = (struct desktop_window){0};
        report.is_nested = false;
        compositor->has_answered = true;
    }
    if (compositor->has_answered)
        compositor->host->report_focus(compositor->host, &report);
}

void compositor_give_up(struct compositor *compositor)
{
    focus_message_finish(&compositor->report);
    compositor->has_answered = true;
    publish(compositor);
}

void compositor_take_state(struct compositor *compositor, sd_bus_message *message)
{
    if (compositor->kind->note_report)
        compositor->kind->note_report(compositor);
    focus_message_finish(&compositor->report);
    if (compositor->shares_pids)
        focus_message_read(message, compositor->pid, &compositor->report);
    compositor->has_answered = true;
    publish(compositor);
}

static bool is_from(sd_bus_message *message, const char *connection)
{
    const char *sender = sd_bus_message_get_sender(message);
    return sender && strcmp(sender, connection) == 0;
}

bool compositor_is_sender_of(const struct compositor *compositor, sd_bus_message *message)
{
    return is_from(message, compositor->owner);
}

void compositor_call(struct compositor *compositor, const char *path, const char *interface,
                     const char *method, sd_bus_message_handler_t on_reply, const char *types, ...)
{
    sd_bus_message *call = NULL;
    int result = sd_bus_message_new_method_call(compositor->bus, &call, compositor->owner, path,
                                                interface, method);
    if (result >= 0) {
        va_list arguments;
        va_start(arguments, types);
        result = sd_bus_message_appendv(call, types, arguments);
        va_end(arguments);
    }
    /* There is no time limit, since the answer of a compositor that was held up is still right. */
    if (result >= 0)
        result = sd_bus_call_async(compositor->bus, NULL, call, on_reply, compositor, UINT64_MAX);
    if (result < 0)
        compositor->host->log(compositor->host, "cannot call %s: %s", method, strerror(-result));
    sd_bus_message_unref(call);
}

static bool ask_bus(struct compositor *compositor, const char *method, const char *argument,
                    sd_bus_message_handler_t on_reply)
{
    return sd_bus_call_method_async(compositor->bus, NULL, BUS, BUS_PATH, BUS, method, on_reply,
                                    compositor, "s", argument) >= 0;
}

void compositor_queue_for_name(struct compositor *compositor, const char *name)
{
    sd_bus_call_method_async(compositor->bus, NULL, BUS, BUS_PATH, BUS, "RequestName", NULL, NULL,
                             "su", name, 0);
}

/* It takes the reply to GetActive, and the signal ActiveChanged. */
static int on_lock_state(sd_bus_message *message, void *data, sd_bus_error *error)
{
    struct compositor *compositor = data;
    int is_active;
    if (!compositor_is_sender_of(compositor, message) ||
        sd_bus_message_read(message, "b", &is_active) <= 0)
        return 0;
    compositor->is_locked = is_active;
    publish(compositor);
    return 0;
}

/* Returns 0 for an error. */
static pid_t read_pid(sd_bus_message *reply)
{
    uint32_t pid;
    if (sd_bus_message_read(reply, "u", &pid) <= 0)
        return 0;
    return (pid_t)pid;
}

static int on_compositor_pid(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    struct compositor *compositor = data;
    compositor->pid = read_pid(reply);
    return 0;
}

static int on_own_pid(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    struct compositor *compositor = data;
    compositor->shares_pids = read_pid(reply) == getpid();
    if (!compositor->owner[0])
        return 0;

    /* It answers in order, so its first report cannot overtake the news that it is locked. */
    const struct compositor_kind *kind = compositor->kind;
    compositor_call(compositor, kind->lock_path, kind->lock_interface, "GetActive", on_lock_state,
                    "");
    if (compositor->shares_pids)
        kind->greet(compositor);
    else
        compositor_give_up(compositor);
    return 0;
}

/* Asks for the compositor's process and for our own, as the bus numbers them. */
static bool ask_for_pids(struct compositor *compositor, const char *owner)
{
    /* The bus has sent us a message, so our name is known, and asking for it does not block. */
    const char *own_name;
    if (sd_bus_get_unique_name(compositor->bus, &own_name) < 0)
        return false;
    if (!ask_bus(compositor, "GetConnectionUnixProcessID", owner, on_compositor_pid))
        return false;
    return ask_bus(compositor, "GetConnectionUnixProcessID", own_name, on_own_pid);
}

static void set_owner(struct compositor *compositor, const char *owner)
{
    bool had_owner = compositor->owner[0] != '\0';
    if (had_owner && strcmp(compositor->owner, owner) == 0)
        return;
    snprintf(compositor->owner, sizeof compositor->owner, "%s", owner);
    compositor->is_locked = false;
    if (had_owner || !owner[0])
        compositor_give_up(compositor);
    if (owner[0] && !ask_for_pids(compositor, owner))
        compositor_give_up(compositor);
}

static int on_owner(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    const char *owner = "";
    if (!sd_bus_message_is_method_error(reply, NULL))
        sd_bus_message_read(reply, "s", &owner);
    set_owner(data, owner);
    return 0;
}

static void follow_owner(struct compositor *compositor, sd_bus_message *signal)
{
    const char *name;
    const char *owner;
    if (sd_bus_message_read(signal, "sss", &name, NULL, &owner) > 0 &&
        strcmp(name, compositor->kind->bus_name) == 0)
        set_owner(compositor, owner);
}

/* Returns 1 for a call that it has answered. sd-bus refuses the others. */
static int on_message(sd_bus_message *message, void *data, sd_bus_error *error)
{
    struct compositor *compositor = data;
    if (is_from(message, BUS) && sd_bus_message_is_signal(message, BUS, "NameOwnerChanged"))
        follow_owner(compositor, message);
    if (!compositor_is_sender_of(compositor, message))
        return 0;

    if (sd_bus_message_is_method_call(message, FOCUS_INTERFACE, "Changed")) {
        compositor_take_state(compositor, message);
        sd_bus_reply_method_return(message, "");
        return 1;
    }
    if (sd_bus_message_is_signal(message, FOCUS_INTERFACE, "Changed")) {
        compositor_take_state(compositor, message);
    } else if (sd_bus_message_is_signal(message, NULL, "ActiveChanged")) {
        on_lock_state(message, compositor, NULL);
    } else if (sd_bus_message_is_signal(message, NULL, "AboutToLock")) {
        /* KWin takes the keys from here on, and says ActiveChanged once it has drawn the lock. */
        compositor->is_locked = true;
        publish(compositor);
    }
    return 0;
}

static void close_bus(struct compositor *compositor)
{
    compositor->host->unwatch(compositor->watch);
    compositor->watch = NULL;
    compositor->bus = sd_bus_close_unref(compositor->bus);
    compositor->owner[0] = '\0';
    compositor->is_locked = false;
}

/* We send so little that the socket always has room, so only its reading end is watched. */
static void on_readable(void *data)
{
    struct compositor *compositor = data;
    int result;
    do {
        result = sd_bus_process(compositor->bus, NULL);
    } while (result > 0);
    if (result == 0)
        return;
    if (compositor->owner[0])
        compositor->host->log(compositor->host, "lost the session bus: %s", strerror(-result));
    close_bus(compositor);
    compositor_give_up(compositor);
}

__attribute__((format(printf, 2, 3))) static bool add_match(struct compositor *compositor,
                                                            const char *format, ...)
{
    char rule[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule, sizeof rule, format, arguments);
    va_end(arguments);
    return ask_bus(compositor, "AddMatch", rule, NULL);
}

static bool subscribe(struct compositor *compositor)
{
    const char *name = compositor->kind->bus_name;
    if (sd_bus_add_filter(compositor->bus, NULL, on_message, compositor) < 0)
        return false;
    if (!add_match(compositor, "sender='" BUS "',member='NameOwnerChanged',arg0='%s'", name))
        return false;
    if (!add_match(compositor, "type='signal',sender='%s',path='%s'", name,
                   compositor->kind->lock_path))
        return false;
    return ask_bus(compositor, "GetNameOwner", name, on_owner);
}

/* For other kinds of address, sd-bus would look up a host or start a program. */
static bool is_bus_local(void)
{
    const char *address = getenv("DBUS_SESSION_BUS_ADDRESS");
    return !address || strncmp(address, "unix:", strlen("unix:")) == 0;
}

static bool open_bus(struct compositor *compositor)
{
    if (!is_bus_local() || sd_bus_open_user(&compositor->bus) < 0)
        return false;
    if (!subscribe(compositor))
        return false;
    struct backend_host *host = compositor->host;
    compositor->watch = host->watch(host, sd_bus_get_fd(compositor->bus), on_readable, compositor);
    return compositor->watch != NULL;
}

bool compositor_init(struct compositor *compositor, const struct compositor_kind *kind,
                     struct backend_host *host)
{
    *compositor = (struct compositor){.kind = kind, .host = host};
    if (open_bus(compositor))
        return true;
    close_bus(compositor);
    return false;
}

void compositor_finish(struct compositor *compositor)
{
    close_bus(compositor);
    focus_message_finish(&compositor->report);
}
