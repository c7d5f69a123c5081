#include "travel.h"

#include <math.h>
#include <stdbool.h>

static const double LEAST_TRAVEL = 0.3; /* less is noise, or an axis that was only brushed */

void travels_note(json_t *travels, const char *input, double position)
{
    double rest = position;
    double lowest = position;
    double highest = position;
    json_unpack(json_object_get(travels, input), "[fff]", &rest, &lowest, &highest);
    json_object_set_new(travels, input,
                        json_pack("[fff]", rest, fmin(lowest, position), fmax(highest, position)));
}

/* An axis that rests near one end is a pedal; one that goes both ways from its rest, a stick. */
json_t *travels_to_ranges(json_t *travels)
{
    json_t *ranges = json_object();
    for (void *at = json_object_iter(travels); at; at = json_object_iter_next(travels, at)) {
        double rest;
        double lowest;
        double highest;
        json_unpack(json_object_iter_value(at), "[fff]", &rest, &lowest, &highest);
        bool down = rest - lowest >= LEAST_TRAVEL;
        bool up = highest - rest >= LEAST_TRAVEL;
        char key[64];
        snprintf(key, sizeof key, "%s.range", json_object_iter_key(at));
        if (down && up)
            json_object_set_new(ranges, key,
                                json_sprintf("%.3g, %.3g, %.3g", lowest, rest, highest));
        else if (down || up)
            json_object_set_new(ranges, key,
                                json_sprintf("%.3g, %.3g", rest, up ? highest : lowest));
    }
    return ranges;
}
