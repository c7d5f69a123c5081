#include "drawing.h"

#include <math.h>

enum {
    SIDE = 200, /* of the two graphs */
    MARGIN = 8,
    REACH = SIDE - 2 * MARGIN,
    METER_WIDTH = 200,
};

const GdkRGBA ACCENT = {0.21F, 0.52F, 0.89F, 1};
static const GdkRGBA UNUSED_TRAVEL = {0.9F, 0.45F, 0.1F, 1};

void set_colour(cairo_t *cairo, const GdkRGBA *colour, double opacity)
{
    cairo_set_source_rgba(cairo, colour->red, colour->green, colour->blue, colour->alpha * opacity);
}

void add_circle(cairo_t *cairo, double x, double y, double radius)
{
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
}

void add_rounded_box(cairo_t *cairo, double x, double y, double width, double height, double radius)
{
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x + width - radius, y + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, x + width - radius, y + height - radius, radius, 0, G_PI_2);
    cairo_arc(cairo, x + radius, y + height - radius, radius, G_PI_2, G_PI);
    cairo_arc(cairo, x + radius, y + radius, radius, G_PI, -G_PI_2);
    cairo_close_path(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    const struct painter *painter = g_object_get_data(G_OBJECT(area), "painter");
    double scale = fmin(width / painter->width, height / painter->height);
    if (painter->stretches) {
        cairo_scale(cairo, width / painter->width, height / painter->height);
    } else {
        cairo_translate(cairo, (width - painter->width * scale) / 2,
                        (height - painter->height * scale) / 2);
        cairo_scale(cairo, scale, scale);
    }
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
    set_colour(cairo, &ink, 1);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    painter->paint(cairo, ((struct callback *)data)->data, &ink);
}

GtkWidget *drawing_create_image(void)
{
    return g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
}

void drawing_place(const char *name, const char *style, const struct painter *painter,
                   const json_t *data)
{
    GtkWidget *area = view_place(format("drawing %s", style), style,
                                 name ? drawing_create_image : gtk_drawing_area_new);
    const struct callback *shown = g_object_get_data(G_OBJECT(area), "shown");
    if (name)
        view_name(area, name);
    if (shown && json_equal(shown->data, data))
        return;
    /* A copy, since what it is given may be changed in place. */
    struct callback *kept = callback_copy(CALLBACK(NULL, pack("o", json_deep_copy(data))));
    g_object_set_data(G_OBJECT(area), "painter", (void *)painter);
    g_object_set_data(G_OBJECT(area), "shown", kept);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, kept, callback_destroy);
}

double response_at(const json_t *options, double deflection)
{
    const json_t *points = json_object_get(options, "response");
    double place = fmin(deflection, 1) * ((double)json_array_size(points) - 1);
    size_t below = (size_t)fmax(place, 0);
    double low = json_number_value(json_array_get(points, below));
    return low +
           (place - (double)below) * (json_number_value(json_array_get(points, below + 1)) - low);
}

static void paint_dot(cairo_t *cairo, double x, double y)
{
    set_colour(cairo, &ACCENT, 1);
    add_circle(cairo, x, y, 6);
    cairo_fill(cairo);
}

static void paint_stick(cairo_t *cairo, const json_t *data, const GdkRGBA *ink)
{
    const json_t *options = json_object_get(data, "options");
    double radius = REACH / 2.0;
    cairo_translate(cairo, SIDE / 2.0, SIDE / 2.0);
    set_colour(cairo, ink, 0.06);
    add_circle(cairo, 0, 0, radius);
    cairo_fill(cairo);
    set_colour(cairo, &UNUSED_TRAVEL, 0.3);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    add_circle(cairo, 0, 0, radius);
    add_circle(cairo, 0, 0, radius * number_at(options, "outer_zone"));
    add_circle(cairo, 0, 0, radius * number_at(options, "dead_zone"));
    cairo_fill(cairo);
    set_colour(cairo, ink, 0.25);
    cairo_set_line_width(cairo, 1);
    add_circle(cairo, 0, 0, radius);
    cairo_move_to(cairo, -radius, 0);
    cairo_line_to(cairo, radius, 0);
    cairo_move_to(cairo, 0, -radius);
    cairo_line_to(cairo, 0, radius);
    cairo_stroke(cairo);

    double length = hypot(number_at(data, "x"), number_at(data, "y"));
    double angle = atan2(-number_at(data, "y"), number_at(data, "x"));
    cairo_rotate(cairo, angle);
    set_colour(cairo, ink, 0.8);
    cairo_set_line_width(cairo, 2);
    add_circle(cairo, radius * fmin(length, 1), 0, 7);
    cairo_stroke(cairo);
    paint_dot(cairo, radius * response_at(options, length), 0);
}

void drawing_stick(const json_t *options, double x, double y)
{
    static const struct painter painter = {paint_stick, SIDE, SIDE, false};
    drawing_place("The stick within its dead zone", "graph", &painter,
                  pack("{sO*sfsf}", "options", options, "x", x, "y", y));
}

static void paint_curve(cairo_t *cairo, const json_t *data, const GdkRGBA *ink)
{
    const json_t *options = json_object_get(data, "options");
    double outer = REACH * number_at(options, "outer_zone");
    cairo_translate(cairo, MARGIN, SIDE - MARGIN);
    cairo_scale(cairo, 1, -1);
    set_colour(cairo, ink, 0.06);
    cairo_rectangle(cairo, 0, 0, REACH, REACH);
    cairo_fill(cairo);
    set_colour(cairo, &UNUSED_TRAVEL, 0.3);
    cairo_rectangle(cairo, 0, 0, REACH * number_at(options, "dead_zone"), REACH);
    cairo_rectangle(cairo, outer, 0, REACH - outer, REACH);
    cairo_fill(cairo);
    set_colour(cairo, ink, 0.25);
    cairo_set_line_width(cairo, 1);
    cairo_rectangle(cairo, 0, 0, REACH, REACH);
    cairo_line_to(cairo, REACH, REACH);
    cairo_stroke(cairo);

    set_colour(cairo, &ACCENT, 1);
    cairo_set_line_width(cairo, 2.5);
    for (int x = 0; x <= REACH; x++)
        cairo_line_to(cairo, x, REACH * response_at(options, (double)x / REACH));
    cairo_stroke(cairo);
    double deflection = fmin(number_at(data, "deflection"), 1);
    paint_dot(cairo, REACH * deflection, REACH * response_at(options, deflection));
}

void drawing_curve(const json_t *options, double deflection)
{
    static const struct painter painter = {paint_curve, SIDE, SIDE, false};
    drawing_place("The curve from the stick to the game", "graph curve", &painter,
                  pack("{sO*sf}", "options", options, "deflection", deflection));
}

static void fill_stretch(cairo_t *cairo, double from, double to, const GdkRGBA *colour,
                         double opacity)
{
    set_colour(cairo, colour, opacity);
    cairo_rectangle(cairo, from, 0, to - from, 1);
    cairo_fill(cairo);
}

static void paint_meter(cairo_t *cairo, const json_t *data, const GdkRGBA *ink)
{
    const json_t *travel = json_object_get(data, "travel");
    bool is_signed = flag_at(data, "signed");
    if (is_signed) {
        cairo_translate(cairo, METER_WIDTH / 2.0, 0);
        cairo_scale(cairo, METER_WIDTH / 2.0, 1);
    } else {
        cairo_scale(cairo, METER_WIDTH, 1);
    }
    fill_stretch(cairo, -1, 1, ink, 0.1);
    fill_stretch(cairo, json_number_value(json_array_get(travel, 1)),
                 json_number_value(json_array_get(travel, 2)), &ACCENT, 0.3);
    fill_stretch(cairo, json_number_value(json_array_get(travel, 0)), number_at(data, "value"),
                 &ACCENT, 1);
    if (is_signed)
        fill_stretch(cairo, -0.005, 0.005, ink, 0.5);
}

void drawing_meter(double value, bool is_signed, const json_t *travel)
{
    static const struct painter painter = {paint_meter, METER_WIDTH, 1, true};
    drawing_place(NULL, "bar-graph grow middle", &painter,
                  pack("{sfsbsO*}", "value", value, "signed", is_signed, "travel", travel));
}
