#include "scroller.h"

enum {
    CONTEXT = 56 /* pixels around what is revealed */
};

/* A negative room is unlimited. */
static int width_of_box(GtkWidget *frame, int room)
{
    int wanted = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(frame), "width"));
    int least;
    gtk_widget_measure(gtk_widget_get_first_child(frame), GTK_ORIENTATION_HORIZONTAL, -1, &least,
                       NULL, NULL, NULL);
    if (room >= 0)
        wanted = MIN(wanted, room);
    return MAX(least, wanted);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *frame)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *frame, GtkOrientation orientation, int room, int *out_least,
                    int *out_natural, int *out_least_baseline, int *out_natural_baseline)
{
    bool snug = g_object_get_data(G_OBJECT(frame), "snug");
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        gtk_widget_measure(gtk_widget_get_first_child(frame), orientation,
                           width_of_box(frame, snug ? -1 : room), out_least, out_natural, NULL,
                           NULL);
    } else {
        *out_least = width_of_box(frame, snug ? -1 : 0);
        *out_natural = width_of_box(frame, -1);
    }
}

static void allocate(GtkWidget *frame, int room, int height, int baseline)
{
    int width = width_of_box(frame, room);
    gtk_widget_size_allocate(gtk_widget_get_first_child(frame),
                             &(GtkAllocation){(room - width) / 2, 0, width, height}, -1);
}

GtkWidget *scroller_create(GtkWidget *box, int width, bool snug)
{
    GtkWidget *frame = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(frame), box);
    g_object_set_data(G_OBJECT(frame), "width", GINT_TO_POINTER(width));
    g_object_set_data(G_OBJECT(frame), "snug", snug ? frame : NULL);
    gtk_widget_set_layout_manager(frame,
                                  gtk_custom_layout_new(get_request_mode, measure, allocate));
    return g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
        snug, "vexpand", !snug, "focusable", FALSE, "child",
        g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", frame, NULL), NULL);
}

GtkWidget *scroller_of(GtkWidget *widget)
{
    return gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
}

static GtkAdjustment *position_of(GtkWidget *scroller)
{
    return gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
}

void scroller_reveal(GtkWidget *widget)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;
    if (!viewport ||
        !gtk_widget_compute_bounds(widget, gtk_widget_get_first_child(viewport), &bounds))
        return;
    GtkAdjustment *position = position_of(scroller_of(widget));
    double highest = bounds.origin.y - CONTEXT;
    double lowest =
        bounds.origin.y + bounds.size.height + CONTEXT - gtk_adjustment_get_page_size(position);
    gtk_adjustment_set_value(position, CLAMP(gtk_adjustment_get_value(position), lowest, highest));
}

void scroller_move(GtkWidget *scroller, double down)
{
    GtkAdjustment *position = position_of(scroller);
    gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) +
                                           down * gtk_adjustment_get_page_size(position));
}

void scroller_rewind(GtkWidget *scroller)
{
    gtk_adjustment_set_value(position_of(scroller), 0);
}
