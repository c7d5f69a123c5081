#include "events.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "echoes.h"
#include "key_names.h"
#include "virtual_devices.h"

enum {
    LONGEST_LAYOUT_PROPERTY = 256, /* bytes, which X counts in fours */
    KEYCODE_OFFSET = 8,            /* of X's key codes over the kernel's */
};

/* A local server counts the milliseconds of CLOCK_MONOTONIC, in 32 bits that wrap. */
static int64_t to_nanoseconds(xcb_timestamp_t stamp)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    uint32_t age = (uint32_t)milliseconds - stamp;
    return (milliseconds - age) * 1000000;
}

static void report_at(struct x11 *x11, struct device *device, int64_t time)
{
    x11->host->event_time = time;
    x11->host->report(x11->host, device);
    x11->host->event_time = 0;
}

static void report_one(struct x11 *x11, struct device *device, const char *input, double value,
                       int64_t time)
{
    x11->host->event_time = time;
    x11->host->set(x11->host, device, input, value);
    report_at(x11, device, time);
}

static void ask(struct x11 *x11, unsigned sequence, x11_answer *answer)
{
    x11_server_ask(x11->server, X11_ROLE_INPUT, sequence, answer);
}

static bool has_reached_target(const struct x11 *x11)
{
    const struct x11_target *target = &x11->server->target;
    if (x11->press.device == x11->mouse)
        return target->gets_clicks;
    return target->gets_keys && target->grab_count == x11->press.grab_count;
}

static void settle_press(struct x11 *x11)
{
    struct held_press press = x11->press;
    bool has_reached = press.device && has_reached_target(x11);
    x11->press.device = NULL;
    if (has_reached)
        report_one(x11, press.device, press.input, press.value, press.time);
}

/* A window manager may take a click only to pass it on, so that one waits for the next event. */
static void on_press_checked(void *data, const void *reply)
{
    struct x11 *x11 = data;
    x11->open_checks--;
    if (x11->open_checks == 0 && x11->press.device && has_reached_target(x11))
        settle_press(x11);
}

/*
 * The raw event of a press comes before the grab that it sets off, as with Alt+Tab. Once the server
 * has answered any question, or has sent the next raw event, we have heard of that grab.
 */
static void hold_press(struct x11 *x11, struct device *device, const char *input, double value)
{
    x11->press = (struct held_press){
        .device = device,
        .input = input,
        .value = value,
        .time = x11->event_time,
        .grab_count = x11->server->target.grab_count,
    };
    if (!has_reached_target(x11)) {
        x11->press.device = NULL;
        return;
    }
    x11->open_checks++;
    ask(x11, xcb_get_input_focus(x11->server->connection).sequence, on_press_checked);
}

/* A press after which the focus has moved again was for a window that came between. */
static void settle_early_keys(struct x11 *x11)
{
    const struct x11_target *target = &x11->server->target;
    size_t count = x11->waiting_key_count;
    x11->waiting_key_count = 0;
    for (const struct early_key *key = x11->waiting_keys; key < x11->waiting_keys + count; key++) {
        bool has_reached = target->gets_keys && key->move_count == target->move_count;
        if (!key->is_down || has_reached)
            report_one(x11, x11->keyboard, key->name, key->is_down, key->time);
    }
}

/*
 * True for an event of the daemon's own keyboard or mouse. Where the server cannot say whose it is,
 * it counts as ours if it could be an echo of what we have just sent.
 */
static bool is_our_own(const struct x11 *x11, xcb_input_device_id_t source, bool could_be_echo)
{
    if (x11->server->is_xwayland || x11->open_pointer_queries > 0)
        return could_be_echo;
    char name[POINTER_NAME_SIZE];
    pointer_name_find(x11->pointers, source, name);
    return strcmp(name, VIRTUAL_KEYBOARD_NAME) == 0 || strcmp(name, VIRTUAL_MOUSE_NAME) == 0;
}

/* A release is never taken for an echo, or a real key could stay down. */
static void handle_key(struct x11 *x11, const xcb_input_raw_key_press_event_t *event)
{
    const char *name = key_name(event->detail - KEYCODE_OFFSET);
    if (!name || (event->flags & XCB_INPUT_KEY_EVENT_FLAGS_KEY_REPEAT))
        return;
    bool is_down = event->event_type == XCB_INPUT_RAW_KEY_PRESS;
    if (is_our_own(x11, event->sourceid,
                   is_down && echoes_take_press(event->detail - KEYCODE_OFFSET)))
        return;
    if (x11->waiting_key_count == MAX_EARLY_KEYS)
        settle_early_keys(x11);
    const struct x11_target *target = &x11->server->target;
    if (target->is_being_sought)
        x11->waiting_keys[x11->waiting_key_count++] =
            (struct early_key){name, is_down, x11->event_time, target->move_count};
    else if (is_down)
        hold_press(x11, x11->keyboard, name, 1);
    else
        report_one(x11, x11->keyboard, name, 0, x11->event_time);
}

static void query_cursor(struct x11 *x11);

static double share_of(int position, int size)
{
    if (size <= 0)
        return 0;
    return fmin(fmax((double)position / size, 0), 1);
}

static void on_cursor(void *data, const void *reply)
{
    struct x11 *x11 = data;
    const struct x11_target *target = &x11->server->target;
    const xcb_query_pointer_reply_t *pointer = reply;
    struct query query = x11->cursor_query;
    x11->cursor_query = (struct query){0};
    if (!x11->listening)
        return;
    if (query.is_outdated)
        query_cursor(x11);
    if (!pointer || query.window != target->window)
        return;
    /* While the pointer is elsewhere, the cursor stays where it left the window. */
    if (target->gets_clicks) {
        const uint16_t *size = x11->server->size;
        if (target->window)
            size = target->size;
        x11->host->set(x11->host, x11->cursor, "mouse/x", share_of(pointer->win_x, size[0]));
        x11->host->set(x11->host, x11->cursor, "mouse/y", share_of(pointer->win_y, size[1]));
    }
    report_one(x11, x11->cursor, "mouse/active", pointer->same_screen && target->gets_clicks,
               query.time);
}

static void query_cursor(struct x11 *x11)
{
    const struct x11_server *server = x11->server;
    if (x11->cursor_query.is_open) {
        x11->cursor_query.is_outdated = true;
        return;
    }
    x11->cursor_query =
        (struct query){.is_open = true, .window = server->target.window, .time = x11->event_time};
    xcb_window_t window = server->target.window;
    if (!window)
        window = server->root;
    ask(x11, xcb_query_pointer(server->connection, window).sequence, on_cursor);
}

static void on_pointers(void *data, const void *reply)
{
    struct x11 *x11 = data;
    const xcb_input_xi_query_device_reply_t *pointers = reply;
    x11->open_pointer_queries--;
    if (!pointers)
        return;
    size_t size = sizeof *pointers + (size_t)pointers->length * 4;
    void *copy = malloc(size);
    if (!copy)
        return;
    free(x11->pointers);
    x11->pointers = memcpy(copy, pointers, size);
}

static void query_pointers(struct x11 *x11)
{
    x11->open_pointer_queries++;
    ask(x11, xcb_input_xi_query_device(x11->server->connection, XCB_INPUT_DEVICE_ALL).sequence,
        on_pointers);
}

/* The server makes clicks of a pen's, a finger's or a gun's presses, which games may have had. */
static bool is_heard_elsewhere(const struct x11 *x11, xcb_input_device_id_t source)
{
    char name[POINTER_NAME_SIZE];
    pointer_name_find(x11->pointers, source, name);
    return x11->host->is_used(x11->host, x11->host->find_by_name(x11->host, "cursor", name));
}

/* Buttons 4 to 7 are the notches of the wheels. */
static bool take_button_echo(unsigned button)
{
    static const unsigned first_three[] = {BTN_LEFT, BTN_MIDDLE, BTN_RIGHT};
    if (button <= 3)
        return echoes_take_press(first_three[button - 1]);
    if (button <= 7)
        return echoes_have_motion(ECHO_SCROLL);
    return echoes_take_press(BTN_SIDE + button - 8);
}

static void handle_button(struct x11 *x11, const xcb_input_raw_button_press_event_t *event)
{
    static const struct {
        const char *input;
        int press; /* what a press sets it to; -1 for a wheel's notch down or to the left */
    } buttons[] = {
        [1] = {"button/left", 1}, {"button/middle", 1}, {"button/right", 1}, {"scroll/y", 1},
        {"scroll/y", -1},         {"scroll/x", -1},     {"scroll/x", 1},     {"button/back", 1},
        {"button/forward", 1},    {"button/6", 1},      {"button/7", 1},     {"button/8", 1},
        {"button/9", 1},          {"button/10", 1},     {"button/11", 1},    {"button/12", 1},
        {"button/13", 1},         {"button/14", 1},     {"button/15", 1},    {"button/16", 1},
    };
    if (event->detail == 0 || event->detail >= sizeof buttons / sizeof buttons[0])
        return;
    const char *input = buttons[event->detail].input;
    bool is_down = event->event_type == XCB_INPUT_RAW_BUTTON_PRESS;
    if (is_our_own(x11, event->sourceid, is_down && take_button_echo(event->detail)))
        return;
    if (!is_down)
        report_one(x11, x11->mouse, input, 0, x11->event_time);
    else if (!is_heard_elsewhere(x11, event->sourceid))
        hold_press(x11, x11->mouse, input, buttons[event->detail].press);
}

static bool could_axis_be_echo(const char *input)
{
    if (strncmp(input, "scroll", strlen("scroll")) == 0)
        return echoes_have_motion(ECHO_SCROLL);
    return echoes_have_motion(ECHO_MOVE);
}

static void handle_motion(struct x11 *x11, const xcb_input_raw_motion_event_t *event)
{
    if (!x11->server->target.gets_clicks)
        return;
    const uint32_t *mask = xcb_input_raw_button_press_valuator_mask(event);
    const xcb_input_fp3232_t *values = xcb_input_raw_button_press_axisvalues_raw(event);
    for (unsigned number = 0; number < event->valuators_len * 32U; number++) {
        if (!(mask[number / 32] & 1U << number % 32))
            continue;
        struct pointer_axis axis = pointer_axis_find(x11->pointers, event->sourceid, number);
        double value = fixed_to_double(*values++);
        if (axis.input && !is_our_own(x11, event->sourceid, could_axis_be_echo(axis.input)))
            x11->host->set(x11->host, x11->mouse, axis.input, value * axis.scale);
    }
    report_at(x11, x11->mouse, x11->event_time);
    query_cursor(x11);
}

static void handle_input_event(struct x11 *x11, const xcb_ge_generic_event_t *event)
{
    /* The server sends a wheel both as buttons and as an axis, and flags the one it made up. */
    const xcb_input_raw_button_press_event_t *pointer = (const void *)event;
    settle_press(x11);
    x11->event_time = to_nanoseconds(pointer->time);
    switch (event->event_type) {
    case XCB_INPUT_RAW_KEY_PRESS:
    case XCB_INPUT_RAW_KEY_RELEASE:
        handle_key(x11, (const void *)event);
        break;
    case XCB_INPUT_RAW_BUTTON_PRESS:
    case XCB_INPUT_RAW_BUTTON_RELEASE:
        if (!(pointer->flags & XCB_INPUT_POINTER_EVENT_FLAGS_POINTER_EMULATED))
            handle_button(x11, pointer);
        break;
    case XCB_INPUT_RAW_MOTION:
        if (!(pointer->flags & XCB_INPUT_POINTER_EVENT_FLAGS_POINTER_EMULATED))
            handle_motion(x11, pointer);
        break;
    default:
        query_pointers(x11);
    }
    x11->event_time = 0;
}

static xcb_get_property_cookie_t ask_for_layout(const struct x11_server *server)
{
    return xcb_get_property(server->connection, false, server->root, server->layout_property,
                            XCB_ATOM_STRING, 0, LONGEST_LAYOUT_PROPERTY / 4);
}

/* The property is the rules, the model, the layouts and the variants, each ended by a NUL. */
static void on_layout(void *data, const void *reply)
{
    const struct x11 *x11 = data;
    if (!reply)
        return;
    char names[LONGEST_LAYOUT_PROPERTY + 4] = {0};
    int length = xcb_get_property_value_length(reply);
    if (length > 0 && length <= LONGEST_LAYOUT_PROPERTY)
        memcpy(names, xcb_get_property_value(reply), (size_t)length);
    const char *model = strchr(names, '\0') + 1;
    const char *layouts = strchr(model, '\0') + 1;
    if (*layouts)
        x11->host->set_key_layout(x11->host, layouts, strchr(layouts, '\0') + 1);
}

void x11_read_layout(struct x11 *x11)
{
    void *reply =
        xcb_get_property_reply(x11->server->connection, ask_for_layout(x11->server), NULL);
    on_layout(x11, reply);
    free(reply);
}

void x11_ask_for_layout(void *data)
{
    struct x11 *x11 = data;
    ask(x11, ask_for_layout(x11->server).sequence, on_layout);
}

void x11_handle_event(void *data, const xcb_generic_event_t *event)
{
    struct x11 *x11 = data;
    const struct x11_server *server = x11->server;
    const xcb_property_notify_event_t *property = (const void *)event;
    if (event->response_type == XCB_PROPERTY_NOTIFY && property->atom == server->layout_property)
        x11_ask_for_layout(x11);
    if (!x11->listening)
        return;
    const xcb_ge_generic_event_t *generic = (const void *)event;
    if (event->response_type == XCB_GE_GENERIC && generic->extension == server->xinput_opcode)
        handle_input_event(x11, generic);
    else if (event->response_type == XCB_MOTION_NOTIFY)
        query_cursor(x11); /* a program may have put it somewhere, which makes no raw event */
}

static void follow_motion_in(struct x11 *x11, xcb_window_t window)
{
    if (window == x11->cursor_window)
        return;
    uint32_t events = X11_TARGET_EVENTS;
    xcb_connection_t *connection = x11->server->connection;
    if (x11->cursor_window)
        xcb_change_window_attributes(connection, x11->cursor_window, XCB_CW_EVENT_MASK, &events);
    events |= XCB_EVENT_MASK_POINTER_MOTION;
    if (window)
        xcb_change_window_attributes(connection, window, XCB_CW_EVENT_MASK, &events);
    x11->cursor_window = window;
}

void x11_follow_target(void *data)
{
    struct x11 *x11 = data;
    const struct x11_target *target = &x11->server->target;
    if (!x11->listening) {
        follow_motion_in(x11, XCB_NONE);
        return;
    }
    follow_motion_in(x11, target->window);
    if (!target->is_being_sought)
        settle_early_keys(x11);
    query_cursor(x11);
    if (!target->window && !target->gets_keys)
        x11->press.device = NULL;
    if (x11->press.device == x11->mouse && x11->open_checks == 0 && target->gets_clicks)
        settle_press(x11);
}

void x11_catch_up(struct x11 *x11)
{
    query_pointers(x11);
    x11_ask_for_layout(x11);
}
