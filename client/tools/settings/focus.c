#include "focus.h"

#include <math.h>

#include "scroller.h"

/* The focus goes to the control that costs least to reach. These costs are in pixels. */
static const double LEAVING_THE_PAGE = 1e5;
static const double SAME_CONTROL = -1e5;
static const double SIDEWAYS_WEIGHT = 0.02; /* for each pixel off the straight way */
static const double SAME_LINE = 24;

/* Controls that overlap by less than this lie after each other, and not side by side. */
static const double OVERLAP = 2;

static void collect(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_visible(widget) || !gtk_widget_is_sensitive(widget))
        return;
    if (GTK_IS_BUTTON(widget) || GTK_IS_SCALE(widget) || GTK_IS_SWITCH(widget) ||
        GTK_IS_TEXT(widget)) {
        g_ptr_array_add(controls, widget);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, controls);
}

static GPtrArray *controls_of(GtkWidget *scope)
{
    GPtrArray *controls = g_ptr_array_new();
    collect(scope, controls);
    return controls;
}

static graphene_rect_t bounds_of(GtkWidget *widget)
{
    graphene_rect_t bounds;
    if (!gtk_widget_compute_bounds(widget, GTK_WIDGET(gtk_widget_get_root(widget)), &bounds))
        return *graphene_rect_zero();
    return bounds;
}

static graphene_point_t centre_of(GtkWidget *widget)
{
    graphene_rect_t bounds = bounds_of(widget);
    graphene_point_t centre;
    graphene_rect_get_center(&bounds, &centre);
    return centre;
}

static GtkWidget *focus_inside(GtkWidget *scope)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(scope));
    if (!focus || !gtk_widget_is_ancestor(focus, scope))
        return NULL;
    return focus;
}

static bool give_focus(GtkWidget *control)
{
    bool taken = gtk_widget_grab_focus(control);
    scroller_reveal(control);
    return taken;
}

/* Negative where the two stretches overlap. */
static double gap(double start, double size, double other_start, double other_size)
{
    return fmax(other_start - (start + size), start - (other_start + other_size));
}

/* The cards of players stand side by side, and need not have anything on the same line. */
static bool are_in_one_row_of_cards(GtkWidget *a, GtkWidget *b)
{
    while (a && !gtk_widget_has_css_class(a, "slots"))
        a = gtk_widget_get_parent(a);
    return a && gtk_widget_is_ancestor(b, a);
}

/* Returns INFINITY for a control that does not lie in that direction. */
static double cost_of_move(GtkWidget *from, GtkWidget *to, int right, int down)
{
    graphene_rect_t a = bounds_of(from);
    graphene_rect_t b = bounds_of(to);
    double across = gap(a.origin.x, a.size.width, b.origin.x, b.size.width);
    double along = gap(a.origin.y, a.size.height, b.origin.y, b.size.height);
    double dx = centre_of(to).x - centre_of(from).x;
    double dy = centre_of(to).y - centre_of(from).y;
    bool same_area = scroller_of(from) == scroller_of(to);
    if (right) {
        bool beside = same_area && (along <= -OVERLAP || are_in_one_row_of_cards(from, to));
        bool ahead = dx * right > 0 && across > -OVERLAP;
        if (!beside || !ahead)
            return INFINITY;
        return across + fabs(dy) * SIDEWAYS_WEIGHT;
    }

    double distance;
    if (same_area) {
        bool ahead = dy * down > 0 && along > -OVERLAP;
        if (!ahead)
            return INFINITY;
        distance = fmax(along, SAME_LINE);
    } else {
        /* What is scrolled out of sight above the page still lies below the bar. */
        bool is_in_page = scroller_of(to) != NULL;
        if ((down > 0) != is_in_page)
            return INFINITY;
        if (down < 0 && gtk_widget_has_css_class(to, "chosen"))
            return LEAVING_THE_PAGE;
        if (down < 0)
            return LEAVING_THE_PAGE + (1 + fabs(dx));
        distance = LEAVING_THE_PAGE + b.origin.y;
    }
    if (across >= 0)
        distance += SAME_LINE / 2;
    return distance + fabs(dx) * SIDEWAYS_WEIGHT;
}

/* Returns NULL if none of the controls lies in that direction. */
static GtkWidget *cheapest_move(GtkWidget *from, const GPtrArray *controls, int right, int down)
{
    GtkWidget *best = NULL;
    double lowest = INFINITY;
    for (unsigned i = 0; i < controls->len; i++) {
        double cost = cost_of_move(from, controls->pdata[i], right, down);
        if (cost < lowest) {
            lowest = cost;
            best = controls->pdata[i];
        }
    }
    return best;
}

/* Returns the controls on the lines between two others, within the smallest box around both. */
static GPtrArray *controls_between(GtkWidget *from, GtkWidget *to, int down)
{
    GtkWidget *box = gtk_widget_get_parent(from);
    while (!gtk_widget_is_ancestor(to, box))
        box = gtk_widget_get_parent(box);
    graphene_rect_t upper = bounds_of(down > 0 ? from : to);
    graphene_rect_t lower = bounds_of(down > 0 ? to : from);
    GPtrArray *controls = controls_of(box);
    for (unsigned i = controls->len; i-- > 0;) {
        graphene_rect_t bounds = bounds_of(controls->pdata[i]);
        bool is_below_upper = bounds.origin.y >= upper.origin.y + upper.size.height;
        bool is_above_lower = bounds.origin.y + bounds.size.height <= lower.origin.y;
        if (!is_below_upper || !is_above_lower)
            g_ptr_array_remove_index(controls, i);
    }
    return controls;
}

/* A narrow switch between two wide sliders can cost more than the slider behind it. */
static GtkWidget *stop_at_skipped_line(GtkWidget *from, GtkWidget *to, int down)
{
    g_autoptr(GPtrArray) skipped = controls_between(from, to, down);
    GtkWidget *nearer = cheapest_move(from, skipped, 0, down);
    if (!nearer || nearer == to)
        return to;
    return stop_at_skipped_line(from, nearer, down);
}

void focus_move(GtkWidget *scope, int right, int down)
{
    GtkWidget *from = focus_inside(scope);
    if (!from) {
        focus_first(scope);
        return;
    }
    g_autoptr(GPtrArray) controls = controls_of(scope);
    GtkWidget *best = cheapest_move(from, controls, right, down);
    if (down && best && scroller_of(best) == scroller_of(from))
        best = stop_at_skipped_line(from, best, down);
    /* Past the last control there may still be something to read. */
    if (down && scroller_of(from) && (!best || scroller_of(best) != scroller_of(from)))
        scroller_move(scroller_of(from), down / 2.0);
    if (best)
        give_focus(best);
}

bool focus_first(GtkWidget *scope)
{
    g_autoptr(GPtrArray) controls = controls_of(scope);
    for (unsigned i = 0; i < controls->len; i++) {
        if (gtk_widget_has_css_class(controls->pdata[i], "initial"))
            return give_focus(controls->pdata[i]);
    }
    if (controls->len == 0)
        return false;
    return give_focus(controls->pdata[0]);
}

bool focus_mark(GtkWidget *scope, struct focus_mark *mark)
{
    GtkWidget *focus = focus_inside(scope);
    if (focus) {
        g_free(mark->key);
        *mark = (struct focus_mark){g_strdup(gtk_widget_get_name(focus)), centre_of(focus)};
    }
    return focus != NULL;
}

void focus_return(GtkWidget *scope, const struct focus_mark *mark)
{
    g_autoptr(GPtrArray) controls = controls_of(scope);
    GtkWidget *best = NULL;
    double lowest = INFINITY;
    for (unsigned i = 0; i < controls->len; i++) {
        GtkWidget *control = controls->pdata[i];
        graphene_point_t centre = centre_of(control);
        double cost =
            fabsf(centre.y - mark->centre.y) + fabsf(centre.x - mark->centre.x) * SIDEWAYS_WEIGHT;
        if (g_str_has_prefix(gtk_widget_get_name(control), "unique ") &&
            g_strcmp0(gtk_widget_get_name(control), mark->key) == 0)
            cost += SAME_CONTROL;
        if (cost < lowest) {
            lowest = cost;
            best = control;
        }
    }
    if (best)
        give_focus(best);
}
