/*
 * Draws a picture into pixels. Curves are cut into short straight segments. How much of a pixel a
 * stroke or a fill covers then follows from the distance between its centre and the nearest
 * segment.
 */
#include <string.h>

#include "interact_icon.h"
#include "picture.h"

enum {
    MAX_CURVE_SEGMENTS = 24,
    MAX_SEGMENTS = MAX_STEPS * MAX_CURVE_SEGMENTS,
};

struct image {
    uint8_t *pixels;
    int width;
    int height;
    size_t pitch;
};

struct segment {
    struct point from, to;
};

/* An outline as segments, in pixels. */
struct polygon {
    struct segment segments[MAX_SEGMENTS];
    size_t count;
    struct point low, high; /* the corners of a box around it */
};

static float least(float a, float b)
{
    return a < b ? a : b;
}

static float greatest(float a, float b)
{
    return a > b ? a : b;
}

static float clamp(float number, float lowest, float highest)
{
    return least(greatest(number, lowest), highest);
}

/*
 * Newton's method, from a guess that is not too low. With sqrtf(), a game that links the static
 * library would have to link libm too.
 */
static float square_root(float square, float guess)
{
    for (;;) {
        float better = (guess + square / guess) / 2;
        if (guess - better < 0.001F)
            return better;
        guess = better;
    }
}

static void add_segment(struct polygon *polygon, struct point from, struct point to)
{
    if (polygon->count == 0) {
        polygon->low = from;
        polygon->high = from;
    }
    polygon->segments[polygon->count++] = (struct segment){from, to};
    polygon->low.x = least(polygon->low.x, least(from.x, to.x));
    polygon->low.y = least(polygon->low.y, least(from.y, to.y));
    polygon->high.x = greatest(polygon->high.x, greatest(from.x, to.x));
    polygon->high.y = greatest(polygon->high.y, greatest(from.y, to.y));
}

static struct point point_on_curve(struct point start, const struct step *curve, float t)
{
    float s = 1 - t;
    const float weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    const struct point points[] = {start, curve->controls[0], curve->controls[1], curve->end};
    struct point sum = {0, 0};
    for (size_t i = 0; i < 4; i++) {
        sum.x += weights[i] * points[i].x;
        sum.y += weights[i] * points[i].y;
    }
    return sum;
}

static void flatten(const struct outline *outline, int curve_segments, struct polygon *out_polygon)
{
    out_polygon->count = 0;
    struct point at = {0, 0};
    for (const struct step *step = outline->steps; step < outline->steps + outline->count; step++) {
        struct point start = at;
        for (int i = 1; step->kind == STEP_CURVE && i < curve_segments; i++) {
            struct point next = point_on_curve(start, step, (float)i / (float)curve_segments);
            add_segment(out_polygon, at, next);
            at = next;
        }
        if (step->kind != STEP_MOVE)
            add_segment(out_polygon, at, step->end);
        at = step->end;
    }
}

static float squared_distance(const struct segment *segment, struct point point)
{
    struct point along = {segment->to.x - segment->from.x, segment->to.y - segment->from.y};
    struct point offset = {point.x - segment->from.x, point.y - segment->from.y};
    float squared_length = along.x * along.x + along.y * along.y;
    float t = 0;
    if (squared_length > 0)
        t = clamp((offset.x * along.x + offset.y * along.y) / squared_length, 0, 1);
    offset.x -= t * along.x;
    offset.y -= t * along.y;
    return offset.x * offset.x + offset.y * offset.y;
}

/* True if the segment crosses the horizontal line through the point, to the right of that. */
static bool passes_right_of(const struct segment *segment, struct point point)
{
    if ((segment->from.y > point.y) == (segment->to.y > point.y))
        return false;
    float t = (point.y - segment->from.y) / (segment->to.y - segment->from.y);
    return segment->from.x + t * (segment->to.x - segment->from.x) > point.x;
}

/* Lays a colour over a pixel. */
static void blend(uint8_t pixel[4], uint32_t color, float coverage)
{
    if (color == NO_COLOR || coverage <= 0)
        return;
    float under = (float)pixel[3] / 255 * (1 - coverage);
    float alpha = coverage + under;
    for (int i = 0; i < 3; i++) {
        float channel = (float)(color >> (16 - 8 * i) & 0xff);
        pixel[i] = (uint8_t)((channel * coverage + (float)pixel[i] * under) / alpha + 0.5F);
    }
    pixel[3] = (uint8_t)(alpha * 255 + 0.5F);
}

/* The segments that come near enough to one row of pixels to colour it. */
struct row {
    const struct segment *segments[MAX_SEGMENTS];
    size_t count;
};

static void find_row(const struct polygon *polygon, float y, float reach, struct row *out_row)
{
    out_row->count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const struct segment *segment = &polygon->segments[i];
        if (y >= least(segment->from.y, segment->to.y) - reach &&
            y <= greatest(segment->from.y, segment->to.y) + reach)
            out_row->segments[out_row->count++] = segment;
    }
}

/* `reach` is how far from a segment the stroke can touch a pixel. */
static void draw_pixel(uint8_t pixel[4], struct point centre, const struct row *row,
                       const struct paint *paint, float reach)
{
    float nearest = reach * reach;
    bool is_inside = false;
    for (size_t i = 0; i < row->count; i++) {
        nearest = least(nearest, squared_distance(row->segments[i], centre));
        is_inside ^= passes_right_of(row->segments[i], centre);
    }
    float distance = square_root(nearest, reach);
    float depth = is_inside ? distance : -distance;
    blend(pixel, paint->fill, clamp(0.5F + depth, 0, 1));
    /* A stroke that is thinner than a pixel never covers all of one. */
    blend(pixel, paint->stroke, clamp(reach - distance, 0, least(2 * reach - 1, 1)));
}

static void draw_outline(void *data, const struct outline *outline, const struct paint *paint)
{
    const struct image *image = data;
    float scale = (float)image->height / ICON_SIDE;
    struct outline scaled = *outline;
    outline_transform(&scaled, (struct transform){.xx = scale, .yy = scale});
    struct polygon polygon;
    flatten(&scaled, (int)least(6 + 2 * scale, MAX_CURVE_SEGMENTS), &polygon);
    if (polygon.count == 0)
        return;

    float reach = paint->stroke_width * scale / 2 + 0.5F;
    int left = (int)greatest(polygon.low.x - reach, 0);
    int top = (int)greatest(polygon.low.y - reach, 0);
    int right = (int)least(polygon.high.x + reach + 1, (float)image->width);
    int bottom = (int)least(polygon.high.y + reach + 1, (float)image->height);
    for (int y = top; y < bottom; y++) {
        struct row row;
        find_row(&polygon, (float)y + 0.5F, reach, &row);
        uint8_t *pixels = image->pixels + (size_t)y * image->pitch;
        for (int x = left; x < right; x++)
            draw_pixel(pixels + 4 * (size_t)x, (struct point){(float)x + 0.5F, (float)y + 0.5F},
                       &row, paint, reach);
    }
}

static bool is_valid_height(int height)
{
    return height >= 1 && height <= INTERACT_ICON_MAX_HEIGHT;
}

int interact_icon_width(const char *picture, int height)
{
    if (!is_valid_height(height))
        return 0;
    return (picture_width(picture) * height + ICON_SIDE - 1) / ICON_SIDE;
}

bool interact_icon_draw(const char *picture, uint8_t *out_pixels, int width, int height, int pitch)
{
    if (!out_pixels || !is_valid_height(height) || width < 1 || pitch / 4 < width)
        return false;
    struct image image = {out_pixels, width, height, (size_t)pitch};
    for (int y = 0; y < height; y++)
        memset(out_pixels + (size_t)y * image.pitch, 0, 4 * (size_t)width);
    picture_paint(picture, &(struct painter){draw_outline, &image});
    return true;
}
