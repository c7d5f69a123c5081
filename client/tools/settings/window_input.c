#include "window_input.h"

#include "capture.h"
#include "classes.h"
#include "navigation.h"

enum {
    KEYCODES = 1024
};

static const struct shortcut {
    unsigned key;
    GdkModifierType modifiers;
    enum command command;
    bool edits_text; /* a text entry that has the focus gets the key instead */
} shortcuts[] = {
    {GDK_KEY_Up, 0, COMMAND_UP, false},
    {GDK_KEY_Down, 0, COMMAND_DOWN, false},
    {GDK_KEY_Left, 0, COMMAND_LEFT, true},
    {GDK_KEY_Right, 0, COMMAND_RIGHT, true},
    {GDK_KEY_Return, 0, COMMAND_PRESS, true},
    {GDK_KEY_KP_Enter, 0, COMMAND_PRESS, true},
    {GDK_KEY_space, 0, COMMAND_PRESS, true},
    {GDK_KEY_Escape, 0, COMMAND_BACK, false},
    {GDK_KEY_Delete, 0, COMMAND_CLEAR, true},
    {GDK_KEY_z, GDK_CONTROL_MASK, COMMAND_UNDO, true},
    {GDK_KEY_Page_Up, GDK_CONTROL_MASK, COMMAND_PREVIOUS_PAGE, false},
    {GDK_KEY_Page_Down, GDK_CONTROL_MASK, COMMAND_NEXT_PAGE, false},
};

static struct {
    GtkWindow *window;
    bool held[KEYCODES];
    bool captured[KEYCODES]; /* pressed during a capture and still held, so repeats are ignored */
    double x, y;             /* of the pointer */
} input;

static gboolean on_key_pressed(GtkEventControllerKey *controller, unsigned key, unsigned keycode,
                               GdkModifierType state, void *unused)
{
    keycode %= KEYCODES;
    bool repeats = input.held[keycode];
    input.held[keycode] = true;
    if (capture_takes(CLASS_KEYBOARD)) {
        input.captured[keycode] = true;
        if (key == GDK_KEY_Escape)
            capture_cancel();
        else if (!repeats)
            capture_forward_key(keycode, true);
    }
    if (input.captured[keycode])
        return GDK_EVENT_STOP;

    state &= gtk_accelerator_get_default_mod_mask();
    key = gdk_keyval_to_lower(key);
    if (state == GDK_CONTROL_MASK && (key == GDK_KEY_q || key == GDK_KEY_w)) {
        gtk_window_close(input.window);
        return GDK_EVENT_STOP;
    }
    bool in_entry = GTK_IS_TEXT(gtk_window_get_focus(input.window));
    for (const struct shortcut *row = shortcuts; row < shortcuts + G_N_ELEMENTS(shortcuts); row++) {
        if (row->key != key || row->modifiers != state || (in_entry && row->edits_text))
            continue;
        if (!repeats || command_is_direction(row->command))
            navigation_obey(row->command);
        return GDK_EVENT_STOP;
    }
    return GDK_EVENT_PROPAGATE;
}

static void on_key_released(unsigned keycode)
{
    keycode %= KEYCODES;
    if (input.captured[keycode])
        capture_forward_key(keycode, false);
    input.held[keycode] = false;
    input.captured[keycode] = false;
}

static void forward_button(GdkEvent *event)
{
    static const char *const names[] = {
        [1] = "left", [2] = "middle", [3] = "right", [8] = "back", [9] = "forward"};
    unsigned button = gdk_button_event_get_button(event);
    if (button < G_N_ELEMENTS(names) && names[button])
        capture_forward_mouse(format("button/%s", names[button]),
                              json_boolean(gdk_event_get_event_type(event) == GDK_BUTTON_PRESS));
}

static void forward_scroll(GdkEvent *event)
{
    GdkScrollDirection direction = gdk_scroll_event_get_direction(event);
    double right = (direction == GDK_SCROLL_RIGHT) - (direction == GDK_SCROLL_LEFT);
    double down = (direction == GDK_SCROLL_DOWN) - (direction == GDK_SCROLL_UP);
    if (direction == GDK_SCROLL_SMOOTH)
        gdk_scroll_event_get_deltas(event, &right, &down);
    capture_forward_mouse("scroll", pack("[ff]", right, -down));
}

static void follow_pointer(GdkEvent *event)
{
    double x;
    double y;
    gdk_event_get_position(event, &x, &y);
    if (capture_takes(CLASS_MOUSE))
        capture_forward_mouse("relative_move", pack("[ff]", x - input.x, input.y - y));
    input.x = x;
    input.y = y;
}

static gboolean on_event(GtkEventControllerLegacy *controller, GdkEvent *event, void *unused)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_KEY_RELEASE)
        on_key_released(gdk_key_event_get_keycode(event));
    if (type == GDK_MOTION_NOTIFY)
        follow_pointer(event);
    if (!capture_takes(CLASS_MOUSE))
        return GDK_EVENT_PROPAGATE;
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
        forward_button(event);
    else if (type == GDK_SCROLL)
        forward_scroll(event);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void add_controller(GtkEventController *controller, const char *signal, GCallback callback)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect(controller, signal, callback, NULL);
    gtk_widget_add_controller(GTK_WIDGET(input.window), controller);
}

void window_input_start(GtkWindow *window)
{
    input.window = window;
    add_controller(gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed));
    /* The later one runs first, and so sees the releases that the other would keep to itself. */
    add_controller(gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event));
}

void window_input_release_all(void)
{
    memset(input.held, 0, sizeof input.held);
    memset(input.captured, 0, sizeof input.captured);
}
