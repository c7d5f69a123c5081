/* The keys of [settings] that the service itself acts on, for every game. */
#pragma once

#include "setting.h"

enum service_setting {
    SETTING_TIMING,
    SETTING_HOLD_TIMING,
    SETTING_REPEAT_TIMING,
    SETTING_HAPTICS,
    SETTING_GAME_LIGHTS,
    SETTING_BACKGROUND_PADS,
    SETTING_SIMULATE_XR,
    SETTING_WALK_SPEED,
    SETTING_TURN_STYLE,
    SETTING_SNAP_ANGLE,
    SETTING_SNAP_REPEAT,
    SETTING_TURN_SPEED,
    SETTING_DWELL_TIMING,
    SETTING_XR_KEYBOARD,
    SETTING_RAY_COLOR,
    SETTING_REFUSED_COLOR,
    SETTING_HOVER_COLOR,
    SETTING_HOVER_BOX_COLOR,
    SETTING_SELECT_COLOR,
    SETTING_SELECT_BOX_COLOR,
    SETTING_GRASP_SKELETON,
    SETTING_GRASP_FIRST,
    SETTING_GRASP_HAPTICS,
    SETTING_GRASP_BUTTON,
    SETTING_GRASP_SLIDER,
    SETTING_GRASP_KNOB,
    SETTING_GRASP_LEVER,
    SETTING_GRASP_SHAFT,
    SERVICE_SETTING_COUNT,
};

extern const struct setting service_settings[SERVICE_SETTING_COUNT];

/* Returns SERVICE_SETTING_COUNT for any other name. */
static inline enum service_setting service_setting_find(const char *name)
{
    return setting_find(service_settings, SERVICE_SETTING_COUNT, name);
}
