#include "input_picture.h"

#include <interact_icon.h>

#include "drawing.h"

static const double HEIGHT_IN_LINES = 1.6; /* of the text beside it */

static void draw(GtkDrawingArea *area, cairo_t *cairo, int unused_width, int unscaled_height,
                 void *picture)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    int height = unscaled_height * scale;
    int width = interact_icon_width(picture, height);
    if (width == 0)
        return;
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, true, 8, width, height);
    interact_icon_draw(picture, gdk_pixbuf_get_pixels(pixels), width, height,
                       gdk_pixbuf_get_rowstride(pixels));
    cairo_scale(cairo, 1.0 / scale, 1.0 / scale);
    gdk_cairo_set_source_pixbuf(cairo, pixels, 0, 0);
    cairo_paint(cairo);
}

static int height_beside_text(GtkWidget *widget)
{
    PangoFontMetrics *metrics =
        pango_context_get_metrics(gtk_widget_get_pango_context(widget), NULL, NULL);
    int line_height = pango_font_metrics_get_height(metrics);
    pango_font_metrics_unref(metrics);
    return PANGO_PIXELS(HEIGHT_IN_LINES * line_height);
}

void show_input_picture(const char *picture, const char *name)
{
    GtkDrawingArea *area = GTK_DRAWING_AREA(view_place(picture, "middle", drawing_create_image));
    view_name(GTK_WIDGET(area), name);
    int height = height_beside_text(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(area))));
    /* The picture is the widget's key, so one that has its size has the right picture too. */
    if (gtk_drawing_area_get_content_height(area) == height)
        return;
    gtk_drawing_area_set_content_width(area, interact_icon_width(picture, height));
    gtk_drawing_area_set_content_height(area, height);
    gtk_drawing_area_set_draw_func(area, draw, g_strdup(picture), g_free);
}
