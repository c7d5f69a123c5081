#include "outline.h"

#include <assert.h>
#include <stdbool.h>

/* How far along its tangents the control points of a quarter circle lie. */
static const float KAPPA = 0.5523F;

struct reader {
    const char *text;
    struct stretch stretch;
    struct outline *outline;
    struct point start; /* of the current run of steps */
    struct point at;
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Unlike strtof(), this does not depend on the locale. */
static float read_number(struct reader *reader)
{
    const char *text = reader->text;
    while (*text == ' ')
        text++;
    float sign = 1;
    if (*text == '-') {
        sign = -1;
        text++;
    }
    assert(is_digit(*text) || *text == '.');
    float number = 0;
    for (; is_digit(*text); text++)
        number = number * 10 + (float)(*text - '0');
    if (*text == '.') {
        float place = 1;
        for (text++; is_digit(*text); text++) {
            place /= 10;
            number += place * (float)(*text - '0');
        }
    }
    reader->text = text;
    return sign * number;
}

static float read_x(struct reader *reader)
{
    float x = read_number(reader);
    if (x > reader->stretch.from)
        return x + reader->stretch.by;
    return x;
}

static struct point read_point(struct reader *reader)
{
    float x = read_x(reader);
    return (struct point){x, read_number(reader)};
}

static void add_step(struct reader *reader, struct step step)
{
    assert(reader->outline->count < MAX_STEPS);
    reader->outline->steps[reader->outline->count++] = step;
    reader->at = step.end;
    if (step.kind == STEP_MOVE)
        reader->start = step.end;
}

static void add_straight(struct reader *reader, enum step_kind kind, struct point end)
{
    add_step(reader, (struct step){.kind = kind, .end = end});
}

static struct point toward(struct point from, struct point to)
{
    return (struct point){from.x + KAPPA * (to.x - from.x), from.y + KAPPA * (to.y - from.y)};
}

static void add_turn(struct reader *reader, bool leaves_horizontally, struct point end)
{
    struct point corner = {reader->at.x, end.y};
    if (leaves_horizontally)
        corner = (struct point){end.x, reader->at.y};
    add_step(reader,
             (struct step){STEP_CURVE, {toward(reader->at, corner), toward(end, corner)}, end});
}

/* A side that its corners use up is left out, so a circle is four curves. */
static void add_side(struct reader *reader, struct point end)
{
    if (end.x != reader->at.x || end.y != reader->at.y)
        add_straight(reader, STEP_LINE, end);
}

static void add_box(struct reader *reader, struct point low, struct point high, float radius)
{
    add_straight(reader, STEP_MOVE, (struct point){low.x + radius, low.y});
    add_side(reader, (struct point){high.x - radius, low.y});
    add_turn(reader, true, (struct point){high.x, low.y + radius});
    add_side(reader, (struct point){high.x, high.y - radius});
    add_turn(reader, false, (struct point){high.x - radius, high.y});
    add_side(reader, (struct point){low.x + radius, high.y});
    add_turn(reader, true, (struct point){low.x, high.y - radius});
    add_side(reader, (struct point){low.x, low.y + radius});
    add_turn(reader, false, reader->start);
    add_straight(reader, STEP_CLOSE, reader->start);
}

static void read_box(struct reader *reader)
{
    struct point low = read_point(reader);
    struct point high = read_point(reader);
    add_box(reader, low, high, read_number(reader));
}

static void read_circle(struct reader *reader)
{
    struct point centre = read_point(reader);
    float radius = read_number(reader);
    add_box(reader, (struct point){centre.x - radius, centre.y - radius},
            (struct point){centre.x + radius, centre.y + radius}, radius);
}

static void read_curve(struct reader *reader)
{
    struct step step = {.kind = STEP_CURVE};
    step.controls[0] = read_point(reader);
    step.controls[1] = read_point(reader);
    step.end = read_point(reader);
    add_step(reader, step);
}

static void read_command(struct reader *reader, char command)
{
    switch (command) {
    case 'M':
        add_straight(reader, STEP_MOVE, read_point(reader));
        break;
    case 'L':
        add_straight(reader, STEP_LINE, read_point(reader));
        break;
    case 'H':
        add_straight(reader, STEP_LINE, (struct point){read_x(reader), reader->at.y});
        break;
    case 'V':
        add_straight(reader, STEP_LINE, (struct point){reader->at.x, read_number(reader)});
        break;
    case 'Z':
        add_straight(reader, STEP_CLOSE, reader->start);
        break;
    case 'X':
    case 'Y':
        add_turn(reader, command == 'X', read_point(reader));
        break;
    case 'C':
        read_curve(reader);
        break;
    case 'O':
        read_circle(reader);
        break;
    case 'B':
        read_box(reader);
        break;
    default:
        assert(command == ' ');
    }
}

void outline_read(struct outline *out_outline, const char *path, struct stretch stretch)
{
    struct reader reader = {.text = path, .stretch = stretch, .outline = out_outline};
    out_outline->count = 0;
    while (*reader.text) {
        char command = *reader.text++;
        read_command(&reader, command);
    }
}

static struct point transformed(struct point point, const struct transform *transform)
{
    return (struct point){point.x * transform->xx + point.y * transform->xy + transform->dx,
                          point.x * transform->yx + point.y * transform->yy + transform->dy};
}

void outline_transform(struct outline *outline, struct transform transform)
{
    for (struct step *step = outline->steps; step < outline->steps + outline->count; step++) {
        step->controls[0] = transformed(step->controls[0], &transform);
        step->controls[1] = transformed(step->controls[1], &transform);
        step->end = transformed(step->end, &transform);
    }
}

float outline_right(const struct outline *outline)
{
    float right = 0;
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->steps[i].end.x > right)
            right = outline->steps[i].end.x;
    }
    return right;
}
