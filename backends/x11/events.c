#include "events.h"

#include <stdlib.h>
#include <xcb/xcbext.h>

#include "key_names.h"

enum {
    LONGEST_LAYOUT_PROPERTY = 256, /* bytes, which X counts in fours */
    KEYCODE_OFFSET = 8,            /* of X's key codes over the kernel's */
};

static void report_one(struct x11 *x11, struct device *device, const char *input, double value)
{
    x11->host->set(x11->host, device, input, value);
    x11->host->report(x11->host, device);
}

static void handle_key(struct x11 *x11, const xcb_input_raw_key_press_event_t *event)
{
    const char *name = key_name(event->detail - KEYCODE_OFFSET);
    if (name && !(event->flags & XCB_INPUT_KEY_EVENT_FLAGS_KEY_REPEAT))
        report_one(x11, x11->keyboard, name, event->event_type == XCB_INPUT_RAW_KEY_PRESS);
}

/*
 * The server makes clicks of a pen's, a finger's or a gun's presses, which a game may have already.
 */
static bool is_heard_elsewhere(const struct x11 *x11, xcb_input_device_id_t source)
{
    char name[POINTER_NAME_SIZE];
    pointer_name_find(x11->pointers, source, name);
    return x11->host->is_used(x11->host, x11->host->find_by_name(x11->host, "cursor", name));
}

static void handle_button(struct x11 *x11, const xcb_input_raw_button_press_event_t *event)
{
    static const struct {
        const char *input;
        int notches; /* for the buttons that stand for a wheel */
    } buttons[] = {
        [1] = {"button/left", 0}, {"button/middle", 0}, {"button/right", 0}, {"scroll/y", 1},
        {"scroll/y", -1},         {"scroll/x", -1},     {"scroll/x", 1},     {"button/back", 0},
        {"button/forward", 0},    {"button/6", 0},      {"button/7", 0},     {"button/8", 0},
        {"button/9", 0},          {"button/10", 0},     {"button/11", 0},    {"button/12", 0},
        {"button/13", 0},         {"button/14", 0},     {"button/15", 0},    {"button/16", 0},
    };
    if (event->detail == 0 || event->detail >= sizeof buttons / sizeof buttons[0])
        return;
    bool down = event->event_type == XCB_INPUT_RAW_BUTTON_PRESS;
    int notches = buttons[event->detail].notches;
    if (!down || !is_heard_elsewhere(x11, event->sourceid))
        report_one(x11, x11->mouse, buttons[event->detail].input, notches ? notches * down : down);
}

static void handle_motion(struct x11 *x11, const xcb_input_raw_motion_event_t *event)
{
    const uint32_t *mask = xcb_input_raw_button_press_valuator_mask(event);
    const xcb_input_fp3232_t *values = xcb_input_raw_button_press_axisvalues_raw(event);
    for (unsigned number = 0; number < event->valuators_len * 32U; number++) {
        if (!(mask[number / 32] & 1U << number % 32))
            continue;
        struct pointer_axis axis = pointer_axis_find(x11->pointers, event->sourceid, number);
        double value = fixed_to_double(*values++);
        if (axis.input)
            x11->host->set(x11->host, x11->mouse, axis.input, value * axis.scale);
    }
    x11->host->report(x11->host, x11->mouse);
    x11->cursor_query.wanted = true;
}

static void handle_input_event(struct x11 *x11, const xcb_ge_generic_event_t *event)
{
    /*
     * The server sends a wheel both as buttons and as an axis, and flags the one that it made up.
     */
    const xcb_input_raw_button_press_event_t *pointer = (const void *)event;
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
        x11->pointers_query.wanted = true;
    }
}

static void handle_event(struct x11 *x11, const xcb_generic_event_t *event)
{
    const xcb_ge_generic_event_t *generic = (const void *)event;
    const xcb_configure_notify_event_t *resize = (const void *)event;
    if (event->response_type == XCB_GE_GENERIC && generic->extension == x11->opcode) {
        if (x11->listening)
            handle_input_event(x11, generic);
    } else if (event->response_type == XCB_MOTION_NOTIFY) {
        x11->cursor_query.wanted = true; /* a program has put the cursor somewhere */
    } else if (event->response_type == XCB_PROPERTY_NOTIFY) {
        x11->layout_query.wanted |=
            ((const xcb_property_notify_event_t *)event)->atom == x11->layout_property;
    } else if (event->response_type == XCB_CONFIGURE_NOTIFY) {
        x11->size[0] = resize->width;
        x11->size[1] = resize->height;
    }
}

static void report_cursor(struct x11 *x11, const xcb_query_pointer_reply_t *reply)
{
    struct backend_host *host = x11->host;
    host->set(host, x11->cursor, "mouse/x", (double)reply->root_x / x11->size[0]);
    host->set(host, x11->cursor, "mouse/y", (double)reply->root_y / x11->size[1]);
    report_one(x11, x11->cursor, "mouse/active", reply->same_screen);
}

static xcb_get_property_cookie_t ask_for_layout(const struct x11 *x11)
{
    return xcb_get_property(x11->connection, false, x11->root, x11->layout_property,
                            XCB_ATOM_STRING, 0, LONGEST_LAYOUT_PROPERTY / 4);
}

/*
 * The property is the rules, the model, the layouts and the variants, each ended by a NUL. Frees
 * the reply.
 */
static void report_layout(struct x11 *x11, xcb_get_property_reply_t *reply)
{
    char names[LONGEST_LAYOUT_PROPERTY + 4] = {0};
    int length = reply ? xcb_get_property_value_length(reply) : 0;
    if (length > 0 && length <= LONGEST_LAYOUT_PROPERTY)
        memcpy(names, xcb_get_property_value(reply), (size_t)length);
    const char *model = strchr(names, '\0') + 1;
    const char *layouts = strchr(model, '\0') + 1;
    if (*layouts)
        x11->host->set_key_layout(x11->host, layouts, strchr(layouts, '\0') + 1);
    free(reply);
}

/* Returns the reply once it is there, for the caller to free. */
static void *take_reply(struct x11 *x11, struct query *query)
{
    void *reply = NULL;
    if (query->sequence && xcb_poll_for_reply(x11->connection, query->sequence, &reply, NULL))
        query->sequence = 0;
    return reply;
}

static bool take_replies(struct x11 *x11)
{
    xcb_input_xi_query_device_reply_t *pointers = take_reply(x11, &x11->pointers_query);
    if (pointers) {
        free(x11->pointers);
        x11->pointers = pointers;
    }
    xcb_query_pointer_reply_t *cursor = take_reply(x11, &x11->cursor_query);
    xcb_get_property_reply_t *layout = take_reply(x11, &x11->layout_query);
    bool taken = pointers || cursor || layout;
    report_layout(x11, layout);
    if (cursor && x11->listening)
        report_cursor(x11, cursor);
    free(cursor);
    return taken;
}

static bool is_due(struct query *query)
{
    bool due = query->wanted && !query->sequence;
    query->wanted &= !due;
    return due;
}

static void send_queries(struct x11 *x11)
{
    if (is_due(&x11->pointers_query))
        x11->pointers_query.sequence =
            xcb_input_xi_query_device(x11->connection, XCB_INPUT_DEVICE_ALL).sequence;
    if (is_due(&x11->cursor_query))
        x11->cursor_query.sequence = xcb_query_pointer(x11->connection, x11->root).sequence;
    if (is_due(&x11->layout_query))
        x11->layout_query.sequence = ask_for_layout(x11).sequence;
    xcb_flush(x11->connection);
}

/* Any call may read more from the socket, so this goes on until a whole round finds nothing. */
void x11_read_events(struct x11 *x11)
{
    for (bool progress = true; progress;) {
        send_queries(x11);
        progress = false;
        for (xcb_generic_event_t *event; (event = xcb_poll_for_event(x11->connection));) {
            handle_event(x11, event);
            free(event);
            progress = true;
        }
        progress |= take_replies(x11);
        xcb_generic_event_t *late = xcb_poll_for_queued_event(x11->connection);
        if (late)
            handle_event(x11, late);
        progress |= late != NULL;
        free(late);
    }
}

void x11_read_layout(struct x11 *x11)
{
    static const char name[] = "_XKB_RULES_NAMES";
    xcb_intern_atom_reply_t *atom = xcb_intern_atom_reply(
        x11->connection, xcb_intern_atom(x11->connection, false, strlen(name), name), NULL);
    x11->layout_property = atom ? atom->atom : XCB_ATOM_NONE;
    free(atom);
    report_layout(x11, xcb_get_property_reply(x11->connection, ask_for_layout(x11), NULL));
}
