#include "controls.h"

#include <math.h>

static bool keeping_values;
static bool following_model; /* the app is setting a value, so no callback may run */

static void set_callback(GtkWidget *control, const char *key, struct callback callback)
{
    g_object_set_data_full(G_OBJECT(control), key, callback_copy(callback), callback_destroy);
}

static void run(void *control, const char *key, const json_t *value)
{
    if (!following_model) {
        callback_run(g_object_get_data(control, key), value);
        view_invalidate();
    }
}

static void on_clicked(GtkButton *button, void *unused)
{
    run(button, "callback", NULL);
}

static GtkWidget *create_with_role(GtkAccessibleRole role)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "accessible-role", role, NULL);
    gtk_button_set_child(GTK_BUTTON(button), gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
    return button;
}

static GtkWidget *create_button(void)
{
    return create_with_role(GTK_ACCESSIBLE_ROLE_BUTTON);
}

static GtkWidget *create_tab(void)
{
    return create_with_role(GTK_ACCESSIBLE_ROLE_TAB);
}

static GtkWidget *begin_button(GtkWidget *button, const char *name, struct callback on_press)
{
    set_callback(button, "callback", on_press);
    view_name(button, name);
    view_begin(gtk_button_get_child(GTK_BUTTON(button)));
    return button;
}

GtkWidget *control_tile(const char *key, const char *name, const char *style,
                        struct callback on_press)
{
    return begin_button(view_place(key, style, create_button), name, on_press);
}

static void end_with_text(GtkWidget *button, const char *text)
{
    gtk_widget_set_halign(gtk_button_get_child(GTK_BUTTON(button)), GTK_ALIGN_CENTER);
    view_label(text, "");
    view_end();
}

GtkWidget *control_button(const char *key, const char *text, const char *name, const char *style,
                          struct callback on_press)
{
    GtkWidget *button =
        control_tile(key, text_or(name, text), format("middle %s", style), on_press);
    end_with_text(button, text);
    return button;
}

GtkWidget *control_tab(const char *text, const char *style, bool selected, struct callback on_press)
{
    GtkWidget *tab =
        view_place(format("tab %s", text), format("middle %s %s", style, selected ? "chosen" : ""),
                   create_tab);
    gtk_accessible_update_state(GTK_ACCESSIBLE(tab), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
    end_with_text(begin_button(tab, text, on_press), text);
    return tab;
}

GtkWidget *control_icon(const char *icon, const char *name, struct callback on_press)
{
    GtkWidget *button = control_tile(icon, name, "middle flat icon", on_press);
    g_autofree char *tooltip = g_strdup(gtk_widget_get_tooltip_text(button));
    if (g_strcmp0(tooltip, name) != 0)
        gtk_widget_set_tooltip_text(button, name);
    view_icon(icon, "grow");
    view_end();
    return button;
}

static void on_switched(GtkSwitch *control, GParamSpec *property, void *unused)
{
    run(control, "callback", pack("s", gtk_switch_get_active(control) ? "yes" : "no"));
}

static GtkWidget *create_switch(void)
{
    GtkWidget *control = gtk_switch_new();
    g_signal_connect(control, "notify::active", G_CALLBACK(on_switched), NULL);
    return control;
}

/* Returns whether the control is to take the model's value, which a new one always does. */
static bool prepare(GtkWidget *control, const char *name, struct callback on_change)
{
    following_model = !keeping_values || !g_object_get_data(G_OBJECT(control), "callback");
    set_callback(control, "callback", on_change);
    view_name(control, name);
    return following_model;
}

void control_switch(const char *name, bool on, struct callback on_change)
{
    GtkWidget *control = view_place(name, "middle", create_switch);
    /* A click takes effect as its animation ends, and setting even the same value stops that. */
    if (prepare(control, name, on_change) && on != (bool)gtk_switch_get_active(GTK_SWITCH(control)))
        gtk_switch_set_active(GTK_SWITCH(control), on);
    following_model = false;
}

static void on_slid(GtkRange *range, void *unused)
{
    GtkAdjustment *adjustment = gtk_range_get_adjustment(range);
    double step = gtk_adjustment_get_step_increment(adjustment);
    double value = round(gtk_range_get_value(range) / step) * step;
    value =
        CLAMP(value, gtk_adjustment_get_lower(adjustment), gtk_adjustment_get_upper(adjustment));
    run(range, "callback", pack("s", format("%.10g", value)));
}

/* Otherwise, scrolling the page would change whichever slider passes under the pointer. */
static void ignore_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}

static GtkWidget *create_slider(void)
{
    GtkWidget *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);
    ignore_wheel(slider);
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_slid), NULL);
    return slider;
}

void control_slider(const char *name, const struct scale *scale, double value,
                    struct callback on_change)
{
    GtkWidget *slider = view_place(name, "middle", create_slider);
    GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(slider));
    if (!prepare(slider, name, on_change))
        value = round(gtk_adjustment_get_value(adjustment) / scale->step) * scale->step;
    else if (gtk_adjustment_get_value(adjustment) != value ||
             gtk_adjustment_get_lower(adjustment) != scale->lowest ||
             gtk_adjustment_get_upper(adjustment) != scale->highest)
        gtk_adjustment_configure(adjustment, value, scale->lowest, scale->highest, scale->step,
                                 5 * scale->step, 0);
    following_model = false;
    view_label(format("%.6g%s", value * scale->factor, scale->unit), "figure");
}

void controls_keep_values(bool keep)
{
    keeping_values = keep;
}

void control_set_clear(GtkWidget *control, struct callback on_clear)
{
    set_callback(control, "on_clear", on_clear);
}

/* Returns the control itself, or else the nearest row around it that can be cleared; or NULL. */
static GtkWidget *find_clearable(GtkWidget *control)
{
    for (GtkWidget *widget = control; widget; widget = gtk_widget_get_parent(widget)) {
        const struct callback *on_clear = g_object_get_data(G_OBJECT(widget), "on_clear");
        if (on_clear && on_clear->run)
            return widget;
    }
    return NULL;
}

bool control_can_clear(GtkWidget *control)
{
    return find_clearable(control) != NULL;
}

void control_clear(GtkWidget *control)
{
    GtkWidget *clearable = find_clearable(control);
    if (clearable)
        run(clearable, "on_clear", NULL);
}

/* gtk_widget_activate() would first animate a button for a quarter of a second. */
void control_press(GtkWidget *control)
{
    if (GTK_IS_SWITCH(control))
        gtk_switch_set_active(GTK_SWITCH(control), !gtk_switch_get_active(GTK_SWITCH(control)));
    else if (GTK_IS_BUTTON(control))
        g_signal_emit_by_name(control, "clicked");
    else if (GTK_IS_TEXT(control))
        g_signal_emit_by_name(control, "activate");
}

bool control_step(GtkWidget *control, int steps)
{
    if (!GTK_IS_RANGE(control))
        return false;
    GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(control));
    double step = gtk_adjustment_get_step_increment(adjustment);
    double position = gtk_adjustment_get_value(adjustment) / step;
    /* From between two steps, the first move only goes to the nearer one on that side. */
    if (steps > 0)
        position = floor(position + 1e-6);
    else
        position = ceil(position - 1e-6);
    gtk_adjustment_set_value(adjustment, (position + steps) * step);
    return true;
}
