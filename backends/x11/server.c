#include "server.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xcb/res.h>
#include <xcb/xcbext.h>

#include "pointers.h"
#include "probe.h"

enum {
    RETRY_MILLISECONDS = 250,
    ANSWER_MILLISECONDS = 50, /* that a server gets before the daemon goes on without it */
};

struct x11_question {
    struct x11_question *next;
    unsigned sequence;
    enum x11_role role;
    x11_answer *answer; /* NULL once its user has left */
};

static struct x11_server only_server = {.probe = -1};

static void close_probe(struct x11_server *server)
{
    if (server->probe >= 0)
        close(server->probe);
    server->probe = -1;
}

static void close_connection(struct x11_server *server)
{
    server->host->unwatch(server->watch);
    xcb_disconnect(server->connection);
    while (server->questions) {
        struct x11_question *question = server->questions;
        server->questions = question->next;
        free(question);
    }
    server->connection = NULL;
    server->watch = NULL;
    server->target = (struct x11_target){0};
}

void x11_server_ask(struct x11_server *server, enum x11_role role, unsigned sequence,
                    x11_answer *answer)
{
    struct x11_question **last = &server->questions;
    while (*last)
        last = &(*last)->next;
    *last = malloc(sizeof **last);
    if (!*last)
        abort(); /* as the daemon does; to go on would leave the focus where it was */
    **last = (struct x11_question){.sequence = sequence, .role = role, .answer = answer};
}

void x11_server_set_target(struct x11_server *server, struct x11_target target)
{
    server->target = target;
    for (size_t role = 0; role < X11_ROLE_COUNT; role++) {
        if (server->users[role].retargeted)
            server->users[role].retargeted(server->users[role].data);
    }
}

static void answer_oldest(struct x11_server *server, void *reply)
{
    struct x11_question *question = server->questions;
    server->questions = question->next;
    if (question->answer)
        question->answer(server->users[question->role].data, reply);
    free(question);
    free(reply);
}

static void hand_out(struct x11_server *server, xcb_generic_event_t *event)
{
    const xcb_configure_notify_event_t *resize = (const void *)event;
    if (event->response_type == XCB_CONFIGURE_NOTIFY && resize->window == server->root) {
        server->size[0] = resize->width;
        server->size[1] = resize->height;
    }
    for (size_t role = 0; role < X11_ROLE_COUNT; role++) {
        if (server->users[role].data)
            server->users[role].event(server->users[role].data, event);
    }
    free(event);
}

static bool poll_for_oldest_reply(const struct x11_server *server, void **out_reply)
{
    if (!server->questions)
        return false;
    xcb_generic_error_t *error = NULL;
    bool has_come =
        xcb_poll_for_reply(server->connection, server->questions->sequence, out_reply, &error);
    free(error);
    return has_come;
}

/* xcb keeps events and replies apart. Each event names the last request before it. */
static bool comes_first(const xcb_generic_event_t *event, const struct x11_question *question)
{
    return event && (int32_t)(event->full_sequence - question->sequence) < 0;
}

/* Any call may read more from the socket, so this goes on until a whole round finds nothing. */
static void read_all(struct x11_server *server)
{
    xcb_generic_event_t *event = NULL;
    void *reply = NULL;
    bool has_reply = false;
    while (!xcb_connection_has_error(server->connection)) {
        xcb_flush(server->connection);
        if (!event)
            event = xcb_poll_for_event(server->connection);
        if (!has_reply)
            has_reply = poll_for_oldest_reply(server, &reply);
        if (!event)
            event = xcb_poll_for_queued_event(server->connection);

        if (has_reply && !comes_first(event, server->questions)) {
            answer_oldest(server, reply);
            reply = NULL;
            has_reply = false;
        } else if (event) {
            hand_out(server, event);
            event = NULL;
        } else {
            return;
        }
    }
    free(event);
    free(reply);
}

static bool is_active(const struct x11_server *server)
{
    return server->users[X11_ROLE_FOCUS].is_active || server->users[X11_ROLE_INPUT].is_active;
}

static void seek(struct x11_server *server, int wait_milliseconds);

static void on_retry(void *data)
{
    seek(data, 0);
}

static void set_retrying(struct x11_server *server, bool retrying)
{
    server->host->stop_timer(server->retry);
    server->retry = NULL;
    if (retrying)
        server->retry =
            server->host->start_timer(server->host, RETRY_MILLISECONDS, on_retry, server);
}

static void on_readable(void *data)
{
    struct x11_server *server = data;
    if (server->is_reading)
        return;
    server->is_reading = true;
    read_all(server);
    server->is_reading = false;
    if (!xcb_connection_has_error(server->connection))
        return;

    server->host->log(server->host, "lost the X server; its keyboard and mouse are gone");
    close_connection(server);
    for (size_t role = X11_ROLE_COUNT; role-- > 0;) {
        if (server->users[role].data)
            server->users[role].disconnected(server->users[role].data);
    }
    set_retrying(server, is_active(server));
}

void x11_server_update(struct x11_server *server)
{
    if (!server->connection) {
        set_retrying(server, is_active(server));
        return;
    }
    uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
    for (size_t role = 0; role < X11_ROLE_COUNT; role++)
        events |= server->users[role].root_events;
    xcb_change_window_attributes(server->connection, server->root, XCB_CW_EVENT_MASK, &events);
    server->host->pause(server->watch, !is_active(server));
    on_readable(server);
}

static xcb_atom_t find_atom(const struct x11_server *server, const char *name)
{
    xcb_intern_atom_cookie_t cookie =
        xcb_intern_atom(server->connection, false, (uint16_t)strlen(name), name);
    xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(server->connection, cookie, NULL);
    if (!reply)
        return XCB_ATOM_NONE;
    xcb_atom_t atom = reply->atom;
    free(reply);
    return atom;
}

/* From version 2.1 on, raw events also come while a game has grabbed the devices. */
static bool check_xinput(struct x11_server *server)
{
    const xcb_query_extension_reply_t *extension =
        xcb_get_extension_data(server->connection, &xcb_input_id);
    if (!extension || !extension->present)
        return false;
    server->xinput_opcode = extension->major_opcode;
    xcb_input_xi_query_version_reply_t *version = xcb_input_xi_query_version_reply(
        server->connection, xcb_input_xi_query_version(server->connection, 2, 2), NULL);
    bool recent = version && (version->major_version > 2 || version->minor_version >= 1);
    free(version);
    return recent;
}

/* Since version 23.1 it has an extension to say so. Before, only its devices' names tell. */
static bool is_xwayland(xcb_connection_t *connection)
{
    static const char name[] = "XWAYLAND";
    xcb_query_extension_reply_t *extension = xcb_query_extension_reply(
        connection, xcb_query_extension(connection, strlen(name), name), NULL);
    xcb_input_xi_query_device_reply_t *devices = xcb_input_xi_query_device_reply(
        connection, xcb_input_xi_query_device(connection, XCB_INPUT_DEVICE_ALL), NULL);
    bool found = (extension && extension->present) || pointers_have_name(devices, "xwayland-");
    free(extension);
    free(devices);
    return found;
}

/* Returns NULL, or why it could not. */
static const char *open_connection(struct x11_server *server)
{
    /* Without the protocol in front, xcb would go on to try TCP. */
    char name[128];
    const char *number = strrchr(server->host->display->x11, ':');
    if (!number)
        number = "";
    snprintf(name, sizeof name, "unix/%.122s", number);
    int screen_number;
    server->connection = xcb_connect(name, &screen_number);
    if (xcb_connection_has_error(server->connection))
        return "it does not let us in";
    if (!check_xinput(server))
        return "XInput 2.1 is missing";

    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(server->connection));
    for (int i = 0; i < screen_number; i++)
        xcb_screen_next(&screens);
    server->root = screens.data->root;
    server->size[0] = screens.data->width_in_pixels;
    server->size[1] = screens.data->height_in_pixels;
    server->is_xwayland = is_xwayland(server->connection);
    server->client_list = find_atom(server, "_NET_CLIENT_LIST");
    server->active_window = find_atom(server, "_NET_ACTIVE_WINDOW");
    server->layout_property = find_atom(server, "_XKB_RULES_NAMES");
    const xcb_query_extension_reply_t *resources =
        xcb_get_extension_data(server->connection, &xcb_res_id);
    server->tells_pids = resources && resources->present;
    server->watch = server->host->watch(server->host, xcb_get_file_descriptor(server->connection),
                                        on_readable, server);
    return NULL;
}

/* Returns whether a server has just answered the probe. */
static bool probe_server(struct x11_server *server, int wait_milliseconds)
{
    int display = probe_parse_display(server->host->display->x11);
    if (server->probe >= 0)
        wait_milliseconds = 0;
    else if (display >= 0)
        server->probe = probe_open(display);
    if (server->probe < 0 ||
        poll(&(struct pollfd){server->probe, POLLIN, 0}, 1, wait_milliseconds) != 1)
        return false;
    char byte;
    if (display >= 0 && read(server->probe, &byte, 1) == 1)
        return true;
    close_probe(server);
    return false;
}

/* A server that has turned us away is left alone until the next game. */
static void seek(struct x11_server *server, int wait_milliseconds)
{
    if (!probe_server(server, wait_milliseconds))
        return;
    const char *problem = open_connection(server);
    close_probe(server); /* only now, or a server without other clients would reset */
    set_retrying(server, false);
    if (problem) {
        server->host->log(server->host, "display %s: %s", server->host->display->x11, problem);
        close_connection(server);
        return;
    }
    for (size_t role = 0; role < X11_ROLE_COUNT; role++) {
        if (server->users[role].data)
            server->users[role].connected(server->users[role].data);
    }
    x11_server_update(server);
}

void x11_server_try_connect(struct x11_server *server)
{
    if (!server->connection)
        seek(server, ANSWER_MILLISECONDS);
}

struct x11_server *x11_server_join(struct backend_host *host, enum x11_role role,
                                   struct x11_user user)
{
    struct x11_server *server = &only_server;
    if (!server->host)
        server->host = host;
    for (size_t other = 0; server->connection && other < X11_ROLE_COUNT; other++) {
        if (server->users[other].joined)
            server->users[other].joined(server->users[other].data);
    }
    server->users[role] = user;
    return server;
}

void x11_server_leave(struct x11_server *server, enum x11_role role)
{
    server->users[role] = (struct x11_user){0};
    for (struct x11_question *question = server->questions; question; question = question->next) {
        if (question->role == role)
            question->answer = NULL;
    }
    if (server->users[X11_ROLE_FOCUS].data || server->users[X11_ROLE_INPUT].data) {
        x11_server_update(server);
        return;
    }
    set_retrying(server, false);
    close_connection(server);
    close_probe(server);
    server->host = NULL;
}
