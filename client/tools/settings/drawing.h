/* Graphs and meters for the view, drawn with cairo. Their sizes are in style.css. */
#pragma once

#include "view.h"

/* `options` is an item of the "options" of binding.list. */
double response_at(const json_t *options, double deflection);
void drawing_stick(const json_t *options, double x, double y);
void drawing_curve(const json_t *options, double deflection);

/* A bar from -1 or 0 to 1. `travel` is NULL, or as travels_note() keeps it. */
void drawing_meter(double value, bool is_signed, const json_t *travel);

/* The rest is for making other drawings, as pictures.c does. */

/* `paint` gets an area of the given size, which is scaled to fit. `ink` is the text's colour. */
struct painter {
    void (*paint)(cairo_t *cairo, const json_t *data, const GdkRGBA *ink);
    double width;
    double height;
    bool stretches;
};

/* A NULL name is for a picture that only repeats a text beside it. */
void drawing_place(const char *name, const char *style, const struct painter *painter,
                   const json_t *data);

/* A drawing area that a screen reader takes for an image. */
GtkWidget *drawing_create_image(void);

extern const GdkRGBA ACCENT;
void set_colour(cairo_t *cairo, const GdkRGBA *colour, double opacity);
void add_circle(cairo_t *cairo, double x, double y, double radius);
void add_rounded_box(cairo_t *cairo, double x, double y, double width, double height,
                     double radius);
