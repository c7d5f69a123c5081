/*
 * Asks the server who has the focus. Each step is the answer to the question of the one before:
 *
 *     input focus -> (the window under the pointer) -> its top-level window -> that window's size,
 *     the keyboard's grab, every window's process -> (whether the pointer is in it) -> conclusion
 */
#include "survey.h"

#include <assert.h>
#include <xcb/res.h>

enum {
    MAX_LISTED_WINDOWS = 16384
};

static void ask(struct x11_focus *focus, unsigned sequence, x11_answer *answer)
{
    x11_server_ask(focus->server, X11_ROLE_FOCUS, sequence, answer);
}

/* The high bits of any resource's id are the number of the client that made it. */
static unsigned client_of(const struct x11_focus *focus, uint32_t id)
{
    uint32_t ids_per_client = xcb_get_setup(focus->server->connection)->resource_id_mask + 1;
    return id / ids_per_client % MAX_X_CLIENTS;
}

static void finish(struct x11_focus *focus)
{
    assert(focus->survey.is_running);
    focus->survey.is_running = false;
    if (focus->survey.is_outdated) {
        survey_start(focus);
        return;
    }
    focus->conclude(focus);
    focus->survey.checks_pointer = false;
}

static bool is_pointer_within_bounds(const struct survey *survey)
{
    for (size_t axis = 0; axis < 2; axis++) {
        if (survey->pointer[axis] < 0 || survey->pointer[axis] >= survey->findings.size[axis])
            return false;
    }
    return true;
}

static void on_cover(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    const xcb_get_window_attributes_reply_t *cover = reply;
    focus->survey.findings.is_under_invisible =
        cover && cover->_class == XCB_WINDOW_CLASS_INPUT_ONLY;
    finish(focus);
}

/* Goes down from the root, through the frames of the window manager. */
static void on_pointer_step(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    struct survey *survey = &focus->survey;
    xcb_connection_t *connection = focus->server->connection;
    const xcb_query_pointer_reply_t *pointer = reply;
    xcb_window_t child = XCB_NONE;
    if (pointer)
        child = pointer->child;
    if (!survey->top_under_pointer)
        survey->top_under_pointer = child;

    if (child == survey->findings.window) {
        survey->findings.is_under_pointer = true;
        finish(focus);
    } else if (child) {
        ask(focus, xcb_query_pointer(connection, child).sequence, on_pointer_step);
    } else {
        ask(focus, xcb_get_window_attributes(connection, survey->top_under_pointer).sequence,
            on_cover);
    }
}

/* The focus may have moved on before we asked for the new window's events. */
static void on_focus_again(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    struct survey *survey = &focus->survey;
    const xcb_get_input_focus_reply_t *input = reply;
    survey->is_outdated |= input && input->focus != survey->findings.input_focus;
    survey->checks_pointer |= survey->findings.window != focus->known.window;
    if (!survey->findings.window || !survey->checks_pointer || !is_pointer_within_bounds(survey)) {
        finish(focus);
        return;
    }
    xcb_query_pointer_cookie_t cookie =
        xcb_query_pointer(focus->server->connection, focus->server->root);
    ask(focus, cookie.sequence, on_pointer_step);
}

static void on_pids(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    struct findings *findings = &focus->survey.findings;
    if (!reply)
        return;
    for (xcb_res_client_id_value_iterator_t ids = xcb_res_query_client_ids_ids_iterator(reply);
         ids.rem; xcb_res_client_id_value_next(&ids)) {
        if (xcb_res_client_id_value_value_length(ids.data) < 1)
            continue;
        unsigned client = client_of(focus, ids.data->spec.client);
        pid_t pid = (pid_t)xcb_res_client_id_value_value(ids.data)[0];
        if (findings->window && client == client_of(focus, findings->window))
            findings->pid = pid;
        if (client == client_of(focus, focus->unmapped))
            findings->own_pid = pid;
        else if (focus->survey.has_window[client] && findings->owner_count < MAX_X_CLIENTS)
            findings->owners[findings->owner_count++] = (struct desktop_window){.pid = pid};
    }
}

static void note_windows(struct x11_focus *focus, const xcb_window_t *windows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        focus->survey.has_window[client_of(focus, windows[i])] = true;
}

static void on_children(void *data, const void *reply)
{
    if (reply)
        note_windows(data, xcb_query_tree_children(reply),
                     (size_t)xcb_query_tree_children_length(reply));
}

static void on_managed_windows(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    size_t count = 0;
    if (reply)
        count = (size_t)xcb_get_property_value_length(reply) / sizeof(xcb_window_t);
    focus->survey.has_client_list = count > 0;
    if (count > 0)
        note_windows(focus, xcb_get_property_value(reply), count);
}

/*
 * Hidden windows are among these. Those that are shown lie within the frames of the window manager,
 * which most of them list.
 */
static void on_root_children(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    xcb_connection_t *connection = focus->server->connection;
    on_children(focus, reply);
    int frames = 0;
    if (reply && !focus->survey.has_client_list)
        frames = xcb_query_tree_children_length(reply);
    for (int i = 0; i < frames; i++)
        ask(focus, xcb_query_tree(connection, xcb_query_tree_children(reply)[i]).sequence,
            on_children);

    /* Unlike _NET_WM_PID, these come from the kernel: none is forged, or of another namespace. */
    xcb_res_client_id_spec_t everybody = {.mask = XCB_RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID};
    if (focus->server->tells_pids)
        ask(focus, xcb_res_query_client_ids(connection, 1, &everybody).sequence, on_pids);
    ask(focus, xcb_get_input_focus(connection).sequence, on_focus_again);
}

static void ask_for_owners(struct x11_focus *focus)
{
    const struct x11_server *server = focus->server;
    xcb_get_property_cookie_t list =
        xcb_get_property(server->connection, false, server->root, server->client_list,
                         XCB_ATOM_WINDOW, 0, MAX_LISTED_WINDOWS);
    ask(focus, list.sequence, on_managed_windows);
    ask(focus, xcb_query_tree(server->connection, server->root).sequence, on_root_children);
}

static void on_grab_refused(void *data, const void *reply)
{
    const xcb_grab_keyboard_reply_t *grab = reply;
    ((struct x11_focus *)data)->survey.findings.is_keyboard_grabbed =
        grab && grab->status == XCB_GRAB_STATUS_ALREADY_GRABBED;
}

/* A grab for an unmapped window always fails, and so disturbs nobody. Its reason is the answer. */
static void ask_for_grab(struct x11_focus *focus)
{
    xcb_grab_keyboard_cookie_t cookie =
        xcb_grab_keyboard(focus->server->connection, false, focus->unmapped, XCB_CURRENT_TIME,
                          XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
    ask(focus, cookie.sequence, on_grab_refused);
}

static void on_geometry(void *data, const void *reply)
{
    struct findings *findings = &((struct x11_focus *)data)->survey.findings;
    const xcb_get_geometry_reply_t *geometry = reply;
    if (!geometry)
        return;
    findings->size[0] = geometry->width;
    findings->size[1] = geometry->height;
}

static void on_attributes(void *data, const void *reply)
{
    const xcb_get_window_attributes_reply_t *attributes = reply;
    ((struct x11_focus *)data)->survey.findings.is_override_redirect =
        attributes && attributes->override_redirect;
}

static void on_pointer_position(void *data, const void *reply)
{
    struct survey *survey = &((struct x11_focus *)data)->survey;
    const xcb_query_pointer_reply_t *pointer = reply;
    if (!pointer)
        return;
    survey->pointer[0] = pointer->win_x;
    survey->pointer[1] = pointer->win_y;
}

static void select_events(const struct x11_focus *focus, xcb_window_t window, uint32_t events)
{
    xcb_change_window_attributes(focus->server->connection, window, XCB_CW_EVENT_MASK, &events);
}

bool survey_is_watching(const struct x11_focus *focus, xcb_window_t window)
{
    for (size_t i = 0; window && i < WATCHED_WINDOWS; i++) {
        if (focus->watched[i] == window)
            return true;
    }
    return false;
}

static void watch(struct x11_focus *focus, xcb_window_t window)
{
    if (window == focus->server->target.window)
        return;
    /* The id of a window that is gone may be given to a new one, so it is selected in any case. */
    select_events(focus, window, X11_TARGET_EVENTS);
    if (survey_is_watching(focus, window))
        return;
    xcb_window_t *oldest = &focus->watched[focus->watch_count++ % WATCHED_WINDOWS];
    if (*oldest)
        select_events(focus, *oldest, XCB_EVENT_MASK_NO_EVENT);
    *oldest = window;
}

void survey_unwatch_windows(struct x11_focus *focus)
{
    for (size_t i = 0; i < WATCHED_WINDOWS; i++) {
        if (focus->watched[i])
            select_events(focus, focus->watched[i], XCB_EVENT_MASK_NO_EVENT);
        focus->watched[i] = XCB_NONE;
    }
}

static void examine(struct x11_focus *focus, xcb_window_t window)
{
    xcb_connection_t *connection = focus->server->connection;
    focus->survey.findings.window = window;
    if (window) {
        watch(focus, window);
        ask(focus, xcb_get_geometry(connection, window).sequence, on_geometry);
        ask(focus, xcb_get_window_attributes(connection, window).sequence, on_attributes);
        ask(focus, xcb_query_pointer(connection, window).sequence, on_pointer_position);
    }
    ask_for_grab(focus);
    ask_for_owners(focus);
}

static void climb_from(struct x11_focus *focus, xcb_window_t window);

/* Many toolkits give the focus to a child of the window that the user sees. */
static void on_parent(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    const xcb_query_tree_reply_t *tree = reply;
    xcb_window_t window = focus->survey.visited;
    if (!tree) {
        focus->survey.is_outdated = true; /* the window has just gone */
        finish(focus);
    } else if (tree->parent && client_of(focus, tree->parent) == client_of(focus, window)) {
        climb_from(focus, tree->parent);
    } else {
        examine(focus, window);
    }
}

static void climb_from(struct x11_focus *focus, xcb_window_t window)
{
    focus->survey.visited = window;
    if (window)
        ask(focus, xcb_query_tree(focus->server->connection, window).sequence, on_parent);
    else
        examine(focus, XCB_NONE);
}

/* Without a window manager, keys go to the innermost window under the pointer. */
static void on_window_under_pointer(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    const xcb_query_pointer_reply_t *pointer = reply;
    if (!pointer || !pointer->child) {
        climb_from(focus, focus->survey.visited);
        return;
    }
    focus->survey.visited = pointer->child;
    ask(focus, xcb_query_pointer(focus->server->connection, pointer->child).sequence,
        on_window_under_pointer);
}

static void on_input_focus(void *data, const void *reply)
{
    struct x11_focus *focus = data;
    const struct x11_server *server = focus->server;
    const xcb_get_input_focus_reply_t *input = reply;
    xcb_window_t window = XCB_NONE;
    if (input)
        window = input->focus;
    focus->survey.findings.input_focus = window;
    if (follows_pointer(focus, window))
        ask(focus, xcb_query_pointer(server->connection, server->root).sequence,
            on_window_under_pointer);
    else if (is_on_root(focus, window))
        climb_from(focus, XCB_NONE);
    else
        climb_from(focus, window);
}

void survey_start(struct x11_focus *focus)
{
    struct survey *survey = &focus->survey;
    if (survey->is_running) {
        survey->is_outdated = true;
        return;
    }
    bool checks_pointer = survey->checks_pointer;
    *survey = (struct survey){.is_running = true, .checks_pointer = checks_pointer};
    ask(focus, xcb_get_input_focus(focus->server->connection).sequence, on_input_focus);
}
