#include "view.h"

#include <assert.h>

enum {
    MAX_DEPTH = 16,
    PAUSE_MILLISECONDS = 25,
    LABEL_CHARACTERS = 26, /* that a label asks room for, unless it grows or wraps */
};

struct level {
    GtkWidget *box;
    GtkWidget *last; /* the child that was placed last */
};

static struct {
    void (*show)(void);
    unsigned timer;
    gint64 shown_at;
    struct level levels[MAX_DEPTH];
    size_t depth;
} view;

void view_start(void (*show)(void))
{
    view.show = show;
    show();
}

static gboolean on_timer(void *unused)
{
    view.timer = 0;
    view.show();
    view.shown_at = g_get_monotonic_time();
    return G_SOURCE_REMOVE;
}

void view_invalidate(void)
{
    bool rested = g_get_monotonic_time() - view.shown_at > PAUSE_MILLISECONDS * 1000L;
    if (!view.timer)
        view.timer = g_timeout_add(rested ? 0 : PAUSE_MILLISECONDS, on_timer, NULL);
}

void view_begin(GtkWidget *box)
{
    g_assert(view.depth < MAX_DEPTH);
    view.levels[view.depth++] = (struct level){box, NULL};
}

static GtkWidget *next_child(const struct level *level)
{
    if (!level->last)
        return gtk_widget_get_first_child(level->box);
    return gtk_widget_get_next_sibling(level->last);
}

void view_end(void)
{
    assert(view.depth > 0);
    const struct level *level = &view.levels[--view.depth];
    for (GtkWidget *child = next_child(level); child; child = next_child(level)) {
        /* GTK would move the focus to the top of the window. */
        if (gtk_widget_get_state_flags(child) & GTK_STATE_FLAG_FOCUS_WITHIN)
            gtk_root_set_focus(gtk_widget_get_root(child), NULL);
        gtk_box_remove(GTK_BOX(level->box), child);
    }
}

/* Stores a text with the widget, and returns whether it differs from the one stored before. */
static bool store_text(GtkWidget *widget, const char *key, const char *text)
{
    if (g_strcmp0(g_object_get_data(G_OBJECT(widget), key), text) == 0)
        return false;
    g_object_set_data_full(G_OBJECT(widget), key, g_strdup(text), g_free);
    return true;
}

static void lay_out_label(GtkLabel *label, bool grows, bool wraps, bool centred)
{
    if (centred) {
        gtk_label_set_xalign(label, 0.5F);
        gtk_label_set_justify(label, GTK_JUSTIFY_CENTER);
    } else {
        gtk_label_set_xalign(label, 0);
        gtk_label_set_justify(label, GTK_JUSTIFY_LEFT);
    }
    gtk_label_set_wrap(label, wraps);
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    gtk_label_set_single_line_mode(label, !wraps);
    bool is_short = gtk_widget_has_css_class(GTK_WIDGET(label), "short");
    gtk_label_set_lines(label, is_short ? 2 : -1);
    if (wraps && !is_short)
        gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_NONE);
    else
        gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    bool is_long = gtk_widget_has_css_class(GTK_WIDGET(label), "long");
    int width = LABEL_CHARACTERS;
    if (grows || wraps)
        width = 1;
    else if (is_long)
        width = 2 * LABEL_CHARACTERS;
    gtk_label_set_max_width_chars(label, width);
}

static void apply_style(GtkWidget *widget, const char *style)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(style));
    g_auto(GStrv) classes = g_strsplit(trimmed, " ", 0);
    g_auto(GStrv) old = g_object_steal_data(G_OBJECT(widget), "classes");
    for (char **name = old; name && *name; name++)
        gtk_widget_remove_css_class(widget, *name);
    for (char **name = classes; *name; name++)
        gtk_widget_add_css_class(widget, *name);
    g_object_set_data_full(G_OBJECT(widget), "classes", g_strdupv(classes),
                           (GDestroyNotify)g_strfreev);

    bool grows = gtk_widget_has_css_class(widget, "grow");
    bool centred = gtk_widget_has_css_class(widget, "centre");
    gtk_widget_set_hexpand(widget, grows);
    if (gtk_widget_has_css_class(widget, "middle"))
        gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    else
        gtk_widget_set_valign(widget, GTK_ALIGN_FILL);
    if (GTK_IS_LABEL(widget))
        lay_out_label(GTK_LABEL(widget), grows, gtk_widget_has_css_class(widget, "wrap"), centred);
    else if (centred)
        gtk_widget_set_halign(widget, GTK_ALIGN_CENTER);
    if (gtk_widget_has_css_class(widget, "end"))
        gtk_widget_set_halign(widget, GTK_ALIGN_END);
    if (GTK_IS_BOX(widget))
        gtk_box_set_homogeneous(GTK_BOX(widget), gtk_widget_has_css_class(widget, "even"));
}

GtkWidget *view_place(const char *key, const char *style, GtkWidget *(*create)(void))
{
    assert(view.depth > 0);
    struct level *level = &view.levels[view.depth - 1];
    GtkWidget *widget = next_child(level);
    while (widget && strcmp(gtk_widget_get_name(widget), key) != 0)
        widget = gtk_widget_get_next_sibling(widget);
    if (!widget) {
        widget = create();
        gtk_widget_set_name(widget, key);
        gtk_box_insert_child_after(GTK_BOX(level->box), widget, level->last);
    } else if (widget != next_child(level)) {
        gtk_box_reorder_child_after(GTK_BOX(level->box), widget, level->last);
    }
    if (store_text(widget, "style", style))
        apply_style(widget, style);
    level->last = widget;
    return widget;
}

static GtkWidget *create_row(void)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
}

static GtkWidget *create_column(void)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
}

GtkWidget *view_row(const char *key, const char *style)
{
    GtkWidget *box = view_place(format("row %s", text_or(key, style)), style, create_row);
    view_begin(box);
    return box;
}

GtkWidget *view_column(const char *key, const char *style)
{
    GtkWidget *box = view_place(format("column %s", text_or(key, style)), style, create_column);
    view_begin(box);
    return box;
}

static GtkWidget *create_label(void)
{
    return gtk_label_new("");
}

GtkWidget *view_label(const char *text, const char *style)
{
    if (!*text)
        return view_place("space", style, create_row);
    GtkWidget *label = view_place("label", style, create_label);
    if (store_text(label, "text", text)) {
        gtk_label_set_text(GTK_LABEL(label), text);
        g_object_set_data(G_OBJECT(label), "name", NULL);
    }
    return label;
}

void view_icon(const char *icon, const char *style)
{
    GtkImage *image = GTK_IMAGE(view_place(icon, style, gtk_image_new));
    if (!gtk_image_get_icon_name(image))
        gtk_image_set_from_icon_name(image, icon);
}

void view_name(GtkWidget *widget, const char *name)
{
    if (store_text(widget, "name", name))
        gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                       -1);
}

static void show_caption(const char *title, const char *style, const char *detail)
{
    view_column("caption", "grow middle lines");
    view_label(title, style);
    if (detail)
        view_label(detail, "detail wrap");
    view_end();
}

void view_caption(const char *title, const char *detail)
{
    show_caption(title, "grow", detail);
}

void view_heading(const char *title, const char *detail)
{
    view_row(title, "heading-row");
    show_caption(title, "grow section", detail);
}
