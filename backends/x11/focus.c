/*
 * The X server as a desktop. It needs nothing of the window manager: the server itself says which
 * window gets the keys, which process owns that, and when somebody grabs the keyboard.
 */
#include "focus.h"

#include <stdlib.h>
#include <unistd.h>

#include "probe.h"
#include "survey.h"

enum {
    LONGEST_SHORTCUT_MILLISECONDS = 500
};

static bool is_grabbed_by_other(const struct x11_focus *focus)
{
    if (!focus->is_keyboard_grabbed)
        return false;
    return !focus->grab_window || focus->grab_window != focus->known.window;
}

/* With no window manager and no window under the pointer, keys go nowhere, and nothing is known. */
static bool is_bare(const struct x11_focus *focus)
{
    return !focus->known.window && !focus->has_lost_target &&
           follows_pointer(focus, focus->known.input_focus);
}

/* While one of its own windows has the focus, a compositor parks X's on an unmanaged window. */
static bool has_target(const struct x11_focus *focus)
{
    bool is_parked = focus->server->is_xwayland && focus->known.is_override_redirect;
    return focus->known.window && !focus->has_lost_target && !is_parked;
}

static bool has_pointer(const struct x11_focus *focus)
{
    if (focus->pointer_grab == GRAB_BY_TARGET || focus->known.is_under_invisible)
        return true;
    return focus->known.is_under_pointer && focus->pointer_grab == GRAB_NONE;
}

static void update_target(struct x11_focus *focus)
{
    struct x11_target target = {
        .grab_count = focus->server->target.grab_count,
        .move_count = focus->server->target.move_count,
    };
    if (has_target(focus)) {
        target.window = focus->known.window;
        memcpy(target.size, focus->known.size, sizeof target.size);
    }
    target.is_being_sought = focus->survey.is_running && !has_target(focus) && !is_bare(focus);
    target.gets_keys = (has_target(focus) || is_bare(focus)) && !is_grabbed_by_other(focus);
    target.gets_clicks = is_bare(focus) || (has_target(focus) && has_pointer(focus));
    x11_server_set_target(focus->server, target);
}

static void add_grab(const struct x11_focus *focus, struct focus_report *report)
{
    if (is_grabbed_by_other(focus) && focus->is_grab_lasting) {
        report->state = FOCUS_GRABBED;
        /* A lock screen would cover the window. */
        if (focus->is_grab_unsure && has_pointer(focus))
            report->holder = HOLDER_UNSURE;
    } else if (focus->is_keyboard_grabbed && focus->known.is_override_redirect) {
        report->state = FOCUS_GRABBED;
        report->holder = HOLDER_FOCUSED;
    }
}

static void report_focus(struct x11_focus *focus)
{
    const struct findings *known = &focus->known;
    struct focus_report report = {.is_nested = focus->server->is_xwayland};

    /* A daemon in a pid namespace of its own can make nothing of the server's numbers. */
    if (known->own_pid == getpid() && !is_bare(focus)) {
        report.state = FOCUS_KNOWN;
        report.windows = known->owners;
        report.window_count = known->owner_count;
        if (has_target(focus))
            report.focused.pid = known->pid;
        report.focused_number = known->window;
        report.is_pointer_outside = !has_pointer(focus);
    }
    if (known->own_pid == getpid())
        add_grab(focus, &report);
    focus->host->report_focus(focus->host, &report);
}

/* The next window may be the same game's, so only keys and clicks stop until that is known. */
static void publish(struct x11_focus *focus)
{
    if (!focus->has_surveyed)
        return;
    if (!focus->has_lost_target)
        report_focus(focus);
    update_target(focus);
}

static void stop_shortcut_timer(struct x11_focus *focus)
{
    focus->host->stop_timer(focus->shortcut);
    focus->shortcut = NULL;
}

static void end_grab(struct x11_focus *focus)
{
    stop_shortcut_timer(focus);
    focus->is_keyboard_grabbed = false;
    focus->is_grab_unsure = false;
    focus->is_grab_lasting = false;
    focus->grab_window = XCB_NONE;
}

static void on_grab_lasting(void *data)
{
    struct x11_focus *focus = data;
    stop_shortcut_timer(focus);
    focus->is_grab_lasting = true;
    publish(focus);
    x11_server_update(focus->server);
}

/*
 * A shortcut grabs the keyboard for as long as its key is down. Somebody who turns up the volume
 * must not lose the keys and the pad that they are holding, so such a grab gets a moment.
 */
static void on_keys_at_grab(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    const xcb_query_keymap_reply_t *keymap = reply;
    if (!focus->is_keyboard_grabbed || focus->is_grab_lasting || focus->shortcut)
        return;
    bool is_key_down = false;
    for (size_t i = 0; keymap && i < sizeof keymap->keys; i++)
        is_key_down |= keymap->keys[i] != 0;
    if (is_key_down)
        focus->shortcut = focus->host->start_timer(focus->host, LONGEST_SHORTCUT_MILLISECONDS,
                                                   on_grab_lasting, focus);
    else
        on_grab_lasting(focus);
}

static void begin_grab(struct x11_focus *focus, xcb_window_t window)
{
    focus->server->target.grab_count++;
    focus->is_keyboard_grabbed = true;
    focus->is_grab_unsure = false;
    focus->grab_window = window;
    x11_server_ask(focus->server, X11_ROLE_FOCUS,
                   xcb_query_keymap(focus->server->connection).sequence, on_keys_at_grab);
}

static void conclude_grab(struct x11_focus *focus)
{
    if (!focus->known.is_keyboard_grabbed) {
        end_grab(focus);
        return;
    }
    if (focus->is_keyboard_grabbed)
        return;
    focus->is_keyboard_grabbed = true;
    focus->is_grab_lasting = true;
    /* A grab that began unseen, just as a window got the focus, is that window's answer to it. */
    if (focus->has_surveyed)
        focus->grab_window = focus->known.window;
    else
        focus->is_grab_unsure = true;
}

static void conclude(struct x11_focus *focus)
{
    struct findings *findings = &focus->survey.findings;
    if (findings->window != focus->known.window)
        focus->pointer_grab = GRAB_NONE;
    if (!focus->survey.checks_pointer) {
        findings->is_under_pointer = focus->known.is_under_pointer;
        findings->is_under_invisible = focus->known.is_under_invisible;
    }
    focus->known = *findings;
    conclude_grab(focus);
    focus->has_surveyed = true;
    focus->has_lost_target = false;
    publish(focus);
}

static void follow_grab(struct x11_focus *focus, const xcb_focus_in_event_t *event)
{
    bool is_in =
        event->response_type == XCB_FOCUS_IN ||
        (event->detail == XCB_NOTIFY_DETAIL_INFERIOR && event->event == focus->known.window);
    if (event->mode == XCB_NOTIFY_MODE_GRAB)
        begin_grab(focus, is_in ? event->event : XCB_NONE);
    else if (event->mode != XCB_NOTIFY_MODE_WHILE_GRABBED)
        end_grab(focus);
    else if (!focus->is_keyboard_grabbed)
        begin_grab(focus, XCB_NONE);
}

static void on_focus_event(struct x11_focus *focus, const xcb_focus_in_event_t *event)
{
    /* The window under the pointer gets these when an ancestor has the focus or the grab. */
    if (event->detail == XCB_NOTIFY_DETAIL_POINTER)
        return;
    follow_grab(focus, event);
    bool has_moved =
        event->mode == XCB_NOTIFY_MODE_NORMAL || event->mode == XCB_NOTIFY_MODE_WHILE_GRABBED;
    focus->server->target.move_count++;
    if (has_moved && event->response_type == XCB_FOCUS_IN)
        focus->entered = event->event;
    if (has_moved && event->response_type == XCB_FOCUS_OUT) {
        focus->entered = XCB_NONE;
        if (event->event == focus->known.window)
            focus->has_lost_target |= event->detail != XCB_NOTIFY_DETAIL_INFERIOR;
        if (event->event == focus->server->root)
            focus->has_lost_target |= follows_pointer(focus, focus->known.input_focus);
    }
    if (has_moved || focus->survey.is_running)
        survey_start(focus);
    publish(focus);
}

/*
 * The focus moves between windows that we do not watch without an event, so there any sign of a
 * move counts as one. A watched window says itself when the focus leaves it, and the sign may just
 * be late news of its arrival.
 */
static void suspect_move(struct x11_focus *focus)
{
    if (!survey_is_watching(focus, focus->entered))
        focus->server->target.move_count++;
}

static void follow_pointer(struct x11_focus *focus, const xcb_enter_notify_event_t *event)
{
    bool is_in =
        event->response_type == XCB_ENTER_NOTIFY || event->detail == XCB_NOTIFY_DETAIL_INFERIOR;
    if (event->mode == XCB_NOTIFY_MODE_GRAB) {
        focus->pointer_grab = is_in ? GRAB_BY_TARGET : GRAB_BY_OTHER;
        return;
    }
    focus->pointer_grab = GRAB_NONE;
    focus->known.is_under_pointer = is_in;
    focus->known.is_under_invisible = false;
    if (is_in)
        return;
    focus->survey.checks_pointer = true; /* an invisible window may have come over it */
    survey_start(focus);
}

static void on_crossing(struct x11_focus *focus, const xcb_enter_notify_event_t *event)
{
    if (event->event == focus->known.window)
        follow_pointer(focus, event);
    suspect_move(focus);

    bool moves_keys =
        follows_pointer(focus, focus->known.input_focus) && event->mode != XCB_NOTIFY_MODE_GRAB;
    if (moves_keys && event->response_type == XCB_LEAVE_NOTIFY) {
        if (event->event == focus->server->root)
            focus->has_lost_target |= !focus->known.window;
        if (event->event == focus->known.window)
            focus->has_lost_target |= event->detail != XCB_NOTIFY_DETAIL_INFERIOR;
    }
    if (moves_keys || focus->survey.is_running)
        survey_start(focus);
    publish(focus);
}

static void on_configure(struct x11_focus *focus, const xcb_configure_notify_event_t *event)
{
    if (event->window != focus->known.window)
        return;
    focus->known.size[0] = event->width;
    focus->known.size[1] = event->height;
    if (focus->survey.is_running)
        survey_start(focus);
    update_target(focus);
}

static void on_property(struct x11_focus *focus, const xcb_property_notify_event_t *event)
{
    if (event->atom == focus->server->client_list)
        survey_start(focus);
    if (event->atom == focus->server->active_window)
        suspect_move(focus);
}

/* Events that other clients have sent have a bit more in their type, and so match nothing here. */
static void on_event(void *data, const xcb_generic_event_t *event)
{
    struct x11_focus *focus = data;
    switch (event->response_type) {
    case XCB_FOCUS_IN:
    case XCB_FOCUS_OUT:
        on_focus_event(focus, (const void *)event);
        break;
    case XCB_ENTER_NOTIFY:
    case XCB_LEAVE_NOTIFY:
        on_crossing(focus, (const void *)event);
        break;
    case XCB_CONFIGURE_NOTIFY:
        on_configure(focus, (const void *)event);
        break;
    case XCB_PROPERTY_NOTIFY:
        on_property(focus, (const void *)event);
        break;
    case XCB_CREATE_NOTIFY:
    case XCB_DESTROY_NOTIFY:
        survey_start(focus);
        break;
    default:
        break;
    }
}

static void on_connected(void *data)
{
    struct x11_focus *focus = data;
    const struct x11_server *server = focus->server;
    focus->unmapped = xcb_generate_id(server->connection);
    xcb_create_window(server->connection, 0, focus->unmapped, server->root, 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, 0, NULL);
    survey_start(focus);
}

static void on_disconnected(void *data)
{
    struct x11_focus *focus = data;
    stop_shortcut_timer(focus);
    *focus = (struct x11_focus){.host = focus->host, .server = focus->server, .conclude = conclude};
    focus->host->report_focus(focus->host, &(struct focus_report){.state = FOCUS_UNKNOWN});
}

static void *x11_start(struct backend_host *host)
{
    if (probe_parse_display(host->display->x11) < 0)
        return NULL;
    struct x11_focus *focus = calloc(1, sizeof *focus);
    if (!focus)
        return NULL;
    struct x11_user user = {
        .connected = on_connected,
        .disconnected = on_disconnected,
        .event = on_event,
        .data = focus,
        .root_events = XCB_EVENT_MASK_FOCUS_CHANGE | XCB_EVENT_MASK_ENTER_WINDOW |
                       XCB_EVENT_MASK_LEAVE_WINDOW | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY |
                       XCB_EVENT_MASK_PROPERTY_CHANGE,
        .is_active = true,
    };
    focus->host = host;
    focus->conclude = conclude;
    focus->server = x11_server_join(host, X11_ROLE_FOCUS, user);
    if (focus->server->connection)
        on_connected(focus);
    x11_server_update(focus->server);
    x11_server_try_connect(focus->server);
    if (!focus->server->connection)
        on_disconnected(focus);
    return focus;
}

static void x11_stop(void *data)
{
    struct x11_focus *focus = data;
    struct x11_server *server = focus->server;
    stop_shortcut_timer(focus);
    if (server->connection) {
        x11_server_set_target(server, (struct x11_target){0});
        survey_unwatch_windows(focus);
        xcb_destroy_window(server->connection, focus->unmapped);
    }
    x11_server_leave(server, X11_ROLE_FOCUS);
    free(focus);
}

const struct desktop x11_desktop = {
    .name = "x11",
    .has_devices = true,
    .start = x11_start,
    .stop = x11_stop,
};
