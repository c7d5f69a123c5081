#include "shape.h"

static const double STICK_DEAD_ZONE = 0.125;

double shape_dead_zone(const struct options *options, bool stick)
{
    double inner = options->values[OPTION_DEAD_ZONE];
    if (inner != OPTION_UNSET)
        return inner;
    if (stick)
        return STICK_DEAD_ZONE;
    return 0;
}

double shape_gain(const struct options *options, bool stick, double length)
{
    double inner = options->values[OPTION_DEAD_ZONE];
    double outer = options->values[OPTION_OUTER_ZONE];
    double curve = options->values[OPTION_CURVE];
    if (inner == OPTION_UNSET) {
        if (!stick && outer == 1 && curve == 1)
            return 1;
        inner = shape_dead_zone(options, stick);
    }
    if (length <= inner)
        return 0;
    if (stick && length > 1 && options->values[OPTION_CORNERS] != 0)
        return 1;
    if (length >= outer)
        return 1 / length;
    double shaped = (length - inner) / (outer - inner);
    if (curve != 1)
        shaped = pow(shaped, curve);
    return shaped / length;
}

double shape_sign(const struct options *options, size_t axis)
{
    static const enum option inverts[] = {OPTION_INVERT_X, OPTION_INVERT_Y};
    if ((options->values[OPTION_INVERT] != 0) != (options->values[inverts[axis]] != 0))
        return -1;
    return 1;
}

double shape_scale(const struct options *options, size_t axis)
{
    return options->values[OPTION_SENSITIVITY] * shape_sign(options, axis);
}
