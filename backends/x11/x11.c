/*
 * The keyboard, mouse and cursor of the X server, through XInput2's raw events, which need no
 * privilege and no window. Only what would reach the focused window is reported.
 */
#include <stdlib.h>

#include "events.h"
#include "probe.h"

static void select_raw_events(const struct x11 *x11)
{
    struct {
        xcb_input_event_mask_t head;
        uint32_t mask;
    } masks[] = {
        {{XCB_INPUT_DEVICE_ALL, 1}, XCB_INPUT_XI_EVENT_MASK_HIERARCHY},
        {{XCB_INPUT_DEVICE_ALL_MASTER, 1},
         XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE |
             XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_RELEASE |
             XCB_INPUT_XI_EVENT_MASK_RAW_MOTION},
    };
    if (!x11->listening) {
        masks[0].mask = 0;
        masks[1].mask = 0;
    }
    xcb_input_xi_select_events(x11->server->connection, x11->server->root, 2, &masks[0].head);
}

static void apply_listening(struct x11 *x11)
{
    select_raw_events(x11);
    x11_follow_target(x11);
    if (x11->listening) {
        x11_catch_up(x11);
        return;
    }
    x11->press.device = NULL;
    x11->waiting_key_count = 0;
    x11->host->rest(x11->host, x11->keyboard);
    x11->host->rest(x11->host, x11->mouse);
}

static void add_devices(struct x11 *x11)
{
    static const char *const cursor_inputs[] = {"mouse", "mouse/active"};
    struct backend_host *host = x11->host;
    struct device_info info = {.class_name = "keyboard", .name = "X11 keyboard", .aggregate = true};
    x11->keyboard = host->add_device(host, &info);
    info.class_name = "mouse";
    info.name = "X11 mouse";
    x11->mouse = host->add_device(host, &info);
    info.class_name = "cursor";
    info.name = "X11 cursor";
    info.inputs = cursor_inputs;
    info.input_count = 2;
    x11->cursor = host->add_device(host, &info);
}

static void on_connected(void *data)
{
    struct x11 *x11 = data;
    xcb_connection_t *connection = x11->server->connection;
    x11->pointers = xcb_input_xi_query_device_reply(
        connection, xcb_input_xi_query_device(connection, XCB_INPUT_DEVICE_ALL), NULL);
    x11_read_layout(x11);
    add_devices(x11);
    apply_listening(x11);
}

static void on_disconnected(void *data)
{
    struct x11 *x11 = data;
    struct backend_host *host = x11->host;
    host->remove_device(host, x11->keyboard);
    host->remove_device(host, x11->mouse);
    host->remove_device(host, x11->cursor);
    free(x11->pointers);
    *x11 = (struct x11){.host = host, .server = x11->server, .listening = x11->listening};
}

static void x11_listen(void *data, bool listening)
{
    struct x11 *x11 = data;
    struct x11_server *server = x11->server;
    if (server->connection && listening && !x11->listening)
        x11_server_update(server); /* discards events from the moment that listening stopped */
    x11->listening = listening;
    struct x11_user *user = &server->users[X11_ROLE_INPUT];
    user->is_active = listening;
    user->root_events = XCB_EVENT_MASK_NO_EVENT;
    if (listening)
        user->root_events = XCB_EVENT_MASK_POINTER_MOTION | XCB_EVENT_MASK_PROPERTY_CHANGE;
    if (server->connection)
        apply_listening(x11);
    x11_server_update(server);
    if (listening)
        x11_server_try_connect(server);
}

static void *x11_create(struct backend_host *host)
{
    const char *display = host->display->x11;
    if (probe_parse_display(display) < 0) {
        /* At login it is usually not set yet, which is no fault. */
        if (*display)
            host->log(host, "DISPLAY names no display of this machine; waiting for a game's");
        return NULL;
    }
    struct x11 *x11 = calloc(1, sizeof *x11);
    if (!x11)
        return NULL;
    struct x11_user user = {
        .connected = on_connected,
        .disconnected = on_disconnected,
        .event = x11_handle_event,
        .retargeted = x11_follow_target,
        .joined = x11_ask_for_layout,
        .data = x11,
    };
    x11->host = host;
    x11->server = x11_server_join(host, X11_ROLE_INPUT, user);
    if (x11->server->connection) {
        on_connected(x11);
        x11_server_update(x11->server);
    }
    x11_server_try_connect(x11->server);
    if (!x11->server->connection)
        host->log(host, "cannot use display %s yet; trying again while a game runs", display);
    return x11;
}

static void x11_destroy(void *data)
{
    struct x11 *x11 = data;
    x11_server_leave(x11->server, X11_ROLE_INPUT);
    on_disconnected(x11);
    free(x11);
}

const struct backend x11_backend = {
    .name = "x11",
    .create = x11_create,
    .listen = x11_listen,
    .destroy = x11_destroy,
};
