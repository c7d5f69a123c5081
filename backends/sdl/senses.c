#include "senses.h"

static const struct sensor {
    SDL_SensorType type;
    const char *input;
} sensors[SENSOR_COUNT] = {{SDL_SENSOR_GYRO, "gamepad/gyro"}, {SDL_SENSOR_ACCEL, "gamepad/accel"}};

void senses_add(struct hidraw_pad *pad, struct device_info info)
{
    if (!pad->controller || !pad->pad.device)
        return;
    const char *inputs[SENSOR_COUNT];
    info.whole = pad->pad.device;
    info.layout = NULL;
    info.inputs = inputs;
    info.input_count = 0;
    info.output_count = 0;
    for (size_t i = 0; i < SENSOR_COUNT; i++) {
        if (!SDL_GameControllerHasSensor(pad->controller, sensors[i].type))
            continue;
        SDL_GameControllerSetSensorEnabled(pad->controller, sensors[i].type, SDL_TRUE);
        inputs[info.input_count++] = sensors[i].input;
    }
    info.class_name = "spatial";
    if (info.input_count > 0)
        pad->senses.motion = pad->pad.host->add_device(pad->pad.host, &info);

    info.class_name = "cursor";
    info.inputs = (const char *[]){"touchpad", "touchpad/active"};
    info.input_count = 2;
    if (SDL_GameControllerGetNumTouchpads(pad->controller) > 0)
        pad->senses.touchpad = pad->pad.host->add_device(pad->pad.host, &info);
}

void senses_remove(struct hidraw_pad *pad)
{
    pad->pad.host->remove_device(pad->pad.host, pad->senses.touchpad);
    pad->pad.host->remove_device(pad->pad.host, pad->senses.motion);
}

static void take_touch(const struct hidraw_pad *pad, const SDL_ControllerTouchpadEvent *event)
{
    struct backend_host *host = pad->pad.host;
    bool down = event->type != SDL_CONTROLLERTOUCHPADUP;
    if (event->touchpad != 0 || event->finger != 0)
        return;
    host->set(host, pad->senses.touchpad, "touchpad/active", down);
    if (down)
        host->set_value(host, pad->senses.touchpad, "touchpad",
                        &(union value){{event->x, event->y}});
}

void senses_handle_event(struct hidraw_pad *pad, const SDL_Event *event)
{
    if (event->type >= SDL_CONTROLLERTOUCHPADDOWN && event->type <= SDL_CONTROLLERTOUCHPADUP)
        take_touch(pad, &event->ctouchpad);
    for (size_t i = 0; event->type == SDL_CONTROLLERSENSORUPDATE && i < SENSOR_COUNT; i++) {
        if (event->csensor.sensor != sensors[i].type)
            continue;
        pad->senses.counts[i]++;
        for (size_t axis = 0; axis < 3; axis++)
            pad->senses.sums[i].numbers[axis] += event->csensor.data[axis];
    }
}

/* A packet may hold several samples, and their mean loses none of the turn. */
void senses_report(struct hidraw_pad *pad)
{
    struct senses *senses = &pad->senses;
    for (size_t i = 0; i < SENSOR_COUNT; i++) {
        if (senses->counts[i] == 0)
            continue;
        for (size_t axis = 0; axis < 3; axis++)
            senses->sums[i].numbers[axis] /= senses->counts[i];
        pad->pad.host->set_value(pad->pad.host, senses->motion, sensors[i].input, &senses->sums[i]);
        senses->sums[i] = value_rest;
        senses->counts[i] = 0;
    }
    pad->pad.host->report(pad->pad.host, senses->motion);
    pad->pad.host->report(pad->pad.host, senses->touchpad);
}
