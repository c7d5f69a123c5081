#include "chord_view.h"

#include <interact_icon.h>

#include "chords.h"
#include "devices.h"
#include "view.h"

enum {
    HEIGHT = 24, /* on a screen that is not scaled */
};

static void draw(GtkDrawingArea *area, cairo_t *cairo, int unused_width, int unused_height,
                 void *picture)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    int height = HEIGHT * scale;
    int width = interact_icon_width(picture, height);
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, true, 8, width, height);
    interact_icon_draw(picture, gdk_pixbuf_get_pixels(pixels), width, height,
                       gdk_pixbuf_get_rowstride(pixels));
    cairo_scale(cairo, 1.0 / scale, 1.0 / scale);
    gdk_cairo_set_source_pixbuf(cairo, pixels, 0, 0);
    cairo_paint(cairo);
}

static void show_picture(const char *picture)
{
    GtkDrawingArea *area = GTK_DRAWING_AREA(view_place(picture, "middle", gtk_drawing_area_new));
    /* The picture is the widget's key, so one that has been set up is still right. */
    if (gtk_drawing_area_get_content_height(area) == HEIGHT)
        return;
    gtk_drawing_area_set_content_width(area, interact_icon_width(picture, HEIGHT));
    gtk_drawing_area_set_content_height(area, HEIGHT);
    gtk_drawing_area_set_draw_func(area, draw, g_strdup(picture), g_free);
}

/* A blank with a label on it says no more than the words, which are easier to read. */
static bool is_blank(const char *picture)
{
    return !*picture || g_str_has_prefix(picture, "button:") || g_str_has_prefix(picture, "axis:");
}

/* True for a key, for a button such as A or L1, and for one that has grown to fit its label. */
static bool is_labelled(const char *picture, const char *words)
{
    if (g_str_has_prefix(picture, "key") || strlen(words) <= 2)
        return true;
    const char *first_icon = format("%.*s", (int)strcspn(picture, ";"), picture);
    return interact_icon_width(first_icon, HEIGHT) > HEIGHT;
}

static void show_input(const char *class_name, const char *input)
{
    const char *picture = input_picture(class_name, input);
    const char *words = describe_input(class_name, input);
    if (!is_blank(picture))
        show_picture(picture);
    if (is_blank(picture) || !is_labelled(picture, words))
        view_label(words, "");
}

void show_chord_pictures(const char *class_name, const char *text)
{
    const json_t *chord = chord_read(text);
    const json_t *inputs = json_object_get(chord, "inputs");
    view_row(NULL, "pictures");
    if (*chord_press(chord)->word)
        view_label(chord_press(chord)->label, "");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        if (i > 0)
            view_label(chord_joiner(chord), "");
        show_input(class_name, json_string_value(json_array_get(inputs, i)));
    }
    const char *ending = chord_ending(chord);
    if (*ending)
        view_label(ending + strlen(" "), "");
    view_end();
}
