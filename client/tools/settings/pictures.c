#include "pictures.h"

#include "classes.h"
#include "drawing.h"

enum {
    PAD_WIDTH = 440,
    PAD_HEIGHT = 300,
    ICON_SIDE = 32,
    STICK_RADIUS = 30,
    STICK_TRAVEL = 14,
};

static const struct shape {
    const char *input;
    double x, y; /* of its centre */
    double width, height, radius;
} pad_shapes[] = {
    {"trigger_left", 110, 14, 52, 22, 9},
    {"trigger_right", 330, 14, 52, 22, 9},
    {"shoulder_left", 110, 38, 84, 16, 8},
    {"shoulder_right", 330, 38, 84, 16, 8},
    {"y", 332, 92, 26, 26, 13},
    {"x", 306, 118, 26, 26, 13},
    {"b", 358, 118, 26, 26, 13},
    {"a", 332, 144, 26, 26, 13},
    {"dpad/up", 164, 166, 18, 20, 4},
    {"dpad/down", 164, 206, 18, 20, 4},
    {"dpad/left", 144, 186, 20, 18, 4},
    {"dpad/right", 184, 186, 20, 18, 4},
    {"select", 188, 118, 22, 13, 6},
    {"start", 252, 118, 22, 13, 6},
    {"guide", 220, 88, 26, 26, 13},
};

static void add_pad_outline(cairo_t *cairo)
{
    cairo_move_to(cairo, 120, 52);
    cairo_line_to(cairo, 320, 52);
    cairo_curve_to(cairo, 372, 52, 392, 78, 404, 120);
    cairo_curve_to(cairo, 418, 170, 436, 236, 424, 268);
    cairo_curve_to(cairo, 412, 298, 376, 298, 356, 274);
    cairo_curve_to(cairo, 336, 250, 326, 238, 296, 238);
    cairo_line_to(cairo, 144, 238);
    cairo_curve_to(cairo, 114, 238, 104, 250, 84, 274);
    cairo_curve_to(cairo, 64, 298, 28, 298, 16, 268);
    cairo_curve_to(cairo, 4, 236, 22, 170, 36, 120);
    cairo_curve_to(cairo, 48, 78, 68, 52, 120, 52);
}

/* Fills the path as far as the input is pressed. */
static void fill_input(cairo_t *cairo, const json_t *values, const char *input, const GdkRGBA *ink)
{
    set_colour(cairo, ink, 0.22);
    cairo_fill_preserve(cairo);
    set_colour(cairo, &ACCENT, flag_at(values, input) ? 1 : number_at(values, input));
    cairo_fill(cairo);
}

static void paint_thumbstick(cairo_t *cairo, const json_t *values, const char *name, double x,
                             double y, const GdkRGBA *ink)
{
    set_colour(cairo, ink, 0.1);
    add_circle(cairo, x, y, STICK_RADIUS + 4);
    cairo_fill(cairo);
    x += STICK_TRAVEL * number_at(values, format("%s/x", name));
    y -= STICK_TRAVEL * number_at(values, format("%s/y", name));
    add_circle(cairo, x, y, STICK_RADIUS - 8);
    fill_input(cairo, values, format("%s/click", name), ink);
    set_colour(cairo, &ACCENT, 1);
    add_circle(cairo, x, y, 4);
    cairo_fill(cairo);
}

static void paint_pad(cairo_t *cairo, const json_t *values, const GdkRGBA *ink)
{
    add_pad_outline(cairo);
    set_colour(cairo, ink, 0.06);
    cairo_fill_preserve(cairo);
    set_colour(cairo, ink, 0.35);
    cairo_stroke(cairo);
    for (const struct shape *shape = pad_shapes; shape < pad_shapes + G_N_ELEMENTS(pad_shapes);
         shape++) {
        add_rounded_box(cairo, shape->x - shape->width / 2, shape->y - shape->height / 2,
                        shape->width, shape->height, shape->radius);
        fill_input(cairo, values, shape->input, ink);
    }
    paint_thumbstick(cairo, values, "thumbstick_left", 108, 118, ink);
    paint_thumbstick(cairo, values, "thumbstick_right", 276, 186, ink);
}

void picture_pad(const json_t *values)
{
    static const struct painter painter = {paint_pad, PAD_WIDTH, PAD_HEIGHT, false};
    drawing_place("The pad, with what is pressed", "pad", &painter, merged(values, NULL));
}

static void add_pad_icon(cairo_t *cairo)
{
    cairo_save(cairo);
    cairo_translate(cairo, 0, 3.5);
    cairo_scale(cairo, (double)ICON_SIDE / PAD_WIDTH, (double)ICON_SIDE / PAD_WIDTH);
    add_pad_outline(cairo);
    add_rounded_box(cairo, 80, 120, 90, 30, 0);
    add_rounded_box(cairo, 110, 90, 30, 30, 0);
    add_rounded_box(cairo, 110, 150, 30, 30, 0);
    add_circle(cairo, 295, 158, 22);
    add_circle(cairo, 338, 114, 22);
    cairo_restore(cairo);
}

static void add_keyboard_icon(cairo_t *cairo)
{
    add_rounded_box(cairo, 1, 7, 30, 18, 3);
    for (int y = 10; y <= 15; y += 5) {
        for (int x = 5; x <= 25; x += 5)
            cairo_rectangle(cairo, x, y, 2.5, 2.5);
    }
    cairo_rectangle(cairo, 9, 20, 14, 2);
}

static void add_mouse_icon(cairo_t *cairo)
{
    add_rounded_box(cairo, 7, 3, 18, 26, 9);
    add_rounded_box(cairo, 14.5, 7, 3, 7, 1.5);
}

static void add_joystick_icon(cairo_t *cairo)
{
    add_circle(cairo, 16, 8, 5.5);
    cairo_rectangle(cairo, 14.5, 13.5, 3, 7.5);
    add_rounded_box(cairo, 4, 21, 24, 8, 3);
}

static void add_wheel_icon(cairo_t *cairo)
{
    add_circle(cairo, 16, 16, 14);
    add_circle(cairo, 16, 16, 10.5);
    cairo_rectangle(cairo, 5.6, 14, 20.8, 4);
    cairo_rectangle(cairo, 14, 18, 4, 8.4);
}

static void add_plain_icon(cairo_t *cairo)
{
    add_rounded_box(cairo, 4, 4, 24, 24, 6);
    add_circle(cairo, 16, 16, 6);
    add_circle(cairo, 16, 16, 3);
}

static void add_icon(cairo_t *cairo, const char *picture)
{
    static const struct {
        const char *picture;
        void (*add)(cairo_t *cairo);
    } icons[] = {
        {"pad", add_pad_icon},           {"keyboard", add_keyboard_icon}, {"mouse", add_mouse_icon},
        {"joystick", add_joystick_icon}, {"wheel", add_wheel_icon},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(icons); i++) {
        if (strcmp(icons[i].picture, picture) == 0) {
            icons[i].add(cairo);
            return;
        }
    }
    add_plain_icon(cairo);
}

static void paint_icon(cairo_t *cairo, const json_t *picture, const GdkRGBA *ink)
{
    add_icon(cairo, json_string_value(picture));
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cairo);
}

void picture_icon(const char *picture, const char *style)
{
    static const struct painter painter = {paint_icon, ICON_SIDE, ICON_SIDE, false};
    drawing_place(NULL, format("device-icon %s", style), &painter, pack("s", picture));
}

void picture_class(const char *class_name, const char *style)
{
    picture_icon(class_picture(class_name), style);
}
