#include "battery.h"

#include <stdio.h>

bool battery_name_inputs(const struct device *whole, struct battery_inputs *out_inputs)
{
    const char *class_name = whole->device_class->name;
    snprintf(out_inputs->level, sizeof out_inputs->level, "%s/level", class_name);
    snprintf(out_inputs->charging, sizeof out_inputs->charging, "%s/charging", class_name);
    return input_find(device_class_find("battery", NULL), out_inputs->level,
                      strlen(out_inputs->level), NULL) != INPUT_NONE;
}

struct battery_state battery_state_of(const struct device *whole)
{
    struct battery_inputs inputs;
    const struct device *part = whole->battery;
    if (!part || !battery_name_inputs(whole, &inputs))
        return (struct battery_state){0};
    uint16_t level = device_find_input(part, inputs.level, strlen(inputs.level), NULL);
    if (level == INPUT_NONE)
        return (struct battery_state){0};
    return (struct battery_state){device_get(part, level).numbers[0],
                                  device_is_down(part, inputs.charging)};
}
