#include "source.h"

#include "shape.h"

void source_read(const struct path_tree *tree, const struct source *source,
                 const struct options *options, double out_position[2])
{
    const double *raw = path_tree_value(tree, source->path)->numbers;
    double gain = 1;
    if (source->type == VALUE_AXIS || source->type == VALUE_VEC2) {
        bool stick = source->flags & INPUT_STICK;
        /* A stick's zones are round, so even one of its axes is shaped by the whole stick. */
        const double *whole = raw;
        if (stick)
            whole = path_tree_value(tree, source->pair)->numbers;
        gain = shape_gain(options, stick, sqrt(whole[0] * whole[0] + whole[1] * whole[1]));
    }
    if (source->contact != PATH_NONE && path_tree_value(tree, source->contact)->numbers[0] == 0)
        gain = 0;
    out_position[0] = take_half(raw[0] * gain, source->half);
    out_position[1] = raw[1] * gain;
}

double source_level(const struct path_tree *tree, const struct source *source,
                    const struct options *options)
{
    double position[2];
    source_read(tree, source, options, position);
    if (source->type == VALUE_VEC2)
        return hypot(position[0], position[1]) * options->values[OPTION_SENSITIVITY];
    return position[0] * shape_scale(options, 0);
}

bool source_is_down(const struct path_tree *tree, const struct source *source,
                    const struct options *options, bool was_down)
{
    if (source->type == VALUE_BUTTON)
        return path_tree_value(tree, source->path)->numbers[0] != 0;
    return past_threshold(source_level(tree, source, options), options->values[OPTION_THRESHOLD],
                          was_down);
}
