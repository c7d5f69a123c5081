/*
 * Drives the controllers' motors. A level from the service holds until the next one, but a
 * runtime's vibration ends by itself, so it is renewed.
 */
#include <string.h>

#include "forwarder.h"

static const XrDuration LENGTH = 500000000; /* nanoseconds */
static const XrDuration RENEWAL = 200000000;

static void apply(const interact_openxr *forwarder, int side)
{
    const struct vibration *wanted = &forwarder->vibrations[side];
    XrHapticActionInfo info = {
        .type = XR_TYPE_HAPTIC_ACTION_INFO,
        .action = forwarder->inputs[ROW_HAPTIC].action,
        .subactionPath = forwarder->hands[side],
    };
    XrHapticVibration vibration = {
        .type = XR_TYPE_HAPTIC_VIBRATION,
        .duration = LENGTH,
        .frequency = wanted->frequency,
        .amplitude = wanted->amplitude,
    };
    if (wanted->amplitude > 0)
        xrApplyHapticFeedback(forwarder->session, &info, (const XrHapticBaseHeader *)&vibration);
    else
        xrStopHapticFeedback(forwarder->session, &info);
}

void haptics_take_output(interact_openxr *forwarder, const interact_data *event)
{
    static const char *const outputs[SIDES] = {"left/haptic", "right/haptic"};
    const char *device = interact_data_text(interact_data_get(event, "device"));
    const char *output = interact_data_text(interact_data_get(event, "output"));
    const interact_data *value = interact_data_get(event, "value");
    for (int side = 0; side < SIDES; side++) {
        if (strcmp(device, device_id(forwarder, DEVICE_CONTROLLERS)) != 0 ||
            strcmp(output, outputs[side]) != 0)
            continue;
        forwarder->vibrations[side] = (struct vibration){
            .amplitude = (float)interact_data_number(interact_data_at(value, 0)),
            .frequency = (float)interact_data_number(interact_data_at(value, 1)),
        };
        apply(forwarder, side);
    }
}

void haptics_renew(interact_openxr *forwarder, XrTime time)
{
    for (int side = 0; side < SIDES; side++) {
        struct vibration *vibration = &forwarder->vibrations[side];
        if (!vibration->renewed) {
            vibration->renewed = time;
        } else if (vibration->amplitude > 0 && time - vibration->renewed >= RENEWAL) {
            vibration->renewed = time;
            apply(forwarder, side);
        }
    }
}

void haptics_stop(interact_openxr *forwarder)
{
    for (int side = 0; side < SIDES; side++) {
        bool was_on = forwarder->vibrations[side].amplitude > 0;
        forwarder->vibrations[side] = (struct vibration){0};
        if (was_on)
            apply(forwarder, side);
    }
}
