/* Writes a picture as SVG. It has only paths, so it needs no font, and any renderer can draw it. */
#include <stdio.h>

#include "interact_icon.h"
#include "picture.h"

struct output {
    char *text;
    size_t size;
    size_t length; /* it goes on counting past the size */
};

static void write_text(struct output *output, const char *text)
{
    for (; *text; text++, output->length++) {
        if (output->length + 1 < output->size)
            output->text[output->length] = *text;
    }
}

/* It writes up to two decimals, from whole numbers, since "%f" follows the locale. */
static void write_number(struct output *output, float number)
{
    if (number < 0) {
        write_text(output, "-");
        number = -number;
    }
    long hundredths = (long)(number * 100 + 0.5F);
    char text[32];
    if (hundredths % 100 == 0)
        snprintf(text, sizeof text, "%ld", hundredths / 100);
    else if (hundredths % 10 == 0)
        snprintf(text, sizeof text, "%ld.%ld", hundredths / 100, hundredths % 100 / 10);
    else
        snprintf(text, sizeof text, "%ld.%02ld", hundredths / 100, hundredths % 100);
    write_text(output, text);
}

static void write_point(struct output *output, const char *before, struct point point)
{
    write_text(output, before);
    write_number(output, point.x);
    write_text(output, " ");
    write_number(output, point.y);
}

static void write_step(struct output *output, const struct step *step)
{
    switch (step->kind) {
    case STEP_MOVE:
        write_point(output, "M", step->end);
        break;
    case STEP_LINE:
        write_point(output, "L", step->end);
        break;
    case STEP_CURVE:
        write_point(output, "C", step->controls[0]);
        write_point(output, " ", step->controls[1]);
        write_point(output, " ", step->end);
        break;
    case STEP_CLOSE:
        write_text(output, "Z");
        break;
    }
}

static void write_color(struct output *output, const char *attribute, uint32_t color)
{
    char text[32];
    snprintf(text, sizeof text, " %s=\"#%06lx\"", attribute, (unsigned long)color);
    write_text(output, text);
}

static void write_path(void *data, const struct outline *outline, const struct paint *paint)
{
    struct output *output = data;
    write_text(output, "  <path");
    if (paint->fill != NO_COLOR)
        write_color(output, "fill", paint->fill);
    if (paint->stroke != NO_COLOR) {
        write_color(output, "stroke", paint->stroke);
        write_text(output, " stroke-width=\"");
        write_number(output, paint->stroke_width);
        write_text(output, "\"");
    }
    write_text(output, " d=\"");
    for (size_t i = 0; i < outline->count; i++)
        write_step(output, &outline->steps[i]);
    write_text(output, "\"/>\n");
}

size_t interact_icon_svg(const char *picture, char *out_text, size_t size)
{
    struct output output = {out_text, size, 0};
    int width = picture_width(picture);
    char start[256];
    snprintf(start, sizeof start,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
             "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
             "stroke-linejoin=\"round\">\n",
             width, ICON_SIDE, width, ICON_SIDE);
    write_text(&output, start);
    picture_paint(picture, &(struct painter){write_path, &output});
    write_text(&output, "</svg>\n");
    if (output.length < size)
        out_text[output.length] = '\0';
    else if (size > 0)
        out_text[size - 1] = '\0';
    return output.length;
}
