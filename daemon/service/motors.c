#include "motors.h"

#include "feedback.h"

static struct motor_levels levels_of(const struct service *service, const struct device *device)
{
    struct motor_levels levels = {0};
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        if (!session_may_use(session, device))
            continue;
        const struct placement *placement = assignment_find(&session->assignment, device);
        if (!placement)
            continue;
        for (player_set players = placement->players; players; players &= players - 1)
            feedback_add_levels(session_first_of(session, players), device, &levels);
    }
    return levels;
}

void service_update_motors(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *device = service->devices[i];
        enum motor_output first = first_output_of(device->device_class);
        if (first == OUTPUT_COUNT || !device->send_output || device->lacks_motors)
            continue;
        struct motor_levels levels = levels_of(service, device);
        for (size_t side = 0; side < 2; side++) {
            const double *level = levels.outputs[first + side];
            union value value = {{level[0], level[1]}};
            if (value_equal(VALUE_VEC2, &value, &device->motors[side]))
                continue;
            device->motors[side] = value;
            device->send_output(device, output_infos[first + side].name, VALUE_VEC2, &value, now);
        }
    }
}
