/* After a change here, scripts/make-tables brings the manual up to date. */
#include "service_settings.h"

static const char GENERAL[] = "General";
static const char GYRO[] = "Gyro";
static const char MOVING[] = "Moving in XR";
static const char POINTING[] = "Pointing in XR";
static const char HANDS[] = "Hands in XR";

static const char *const gyro_modes[] = {"off", "aiming", "on", NULL};
static const char *const gyro_spaces[] = {"player", "world", "yaw", "roll", NULL};
static const char *const turn_styles[] = {"snap", "smooth", NULL};
static const char *const teleport_facings[] = {"kept", "chosen", NULL};

const struct setting service_settings[SERVICE_SETTING_COUNT] = {
    [SETTING_TIMING] =
        {
            .name = "timing",
            .type = SETTING_NUMBER,
            .initial = "1",
            .lowest = 0.1,
            .highest = 10,
            .group = GENERAL,
            .label = "Time for double taps and combos",
            .help = "It also lengthens holds and repeats.",
            .unit = "×",
            .slider = {0.5, 4, 0.1},
        },
    [SETTING_HOLD_TIMING] =
        {
            .name = "hold_timing",
            .type = SETTING_NUMBER,
            .follows = "timing",
            .lowest = 0,
            .highest = 10,
            .group = GENERAL,
            .label = "Time for holds",
            .help = "Once it is set, holds follow this instead of the time for double taps.",
            .unit = "×",
            .slider = {0, 4, 0.1},
        },
    [SETTING_REPEAT_TIMING] =
        {
            .name = "repeat_timing",
            .type = SETTING_NUMBER,
            .follows = "timing",
            .lowest = 0.1,
            .highest = 10,
            .group = GENERAL,
            .label = "Time between repeats",
            .help = "Once it is set, repeats follow this instead of the time for double taps.",
            .unit = "×",
            .slider = {0.5, 4, 0.1},
        },
    [SETTING_HAPTICS] =
        {
            .name = "haptics",
            .type = SETTING_NUMBER,
            .initial = "1",
            .lowest = 0,
            .highest = 2,
            .group = GENERAL,
            .label = "Strength of vibration",
            .help = "It multiplies every effect, and the forces of a wheel.",
            .unit = "%",
            .slider = {0, 2, 0.05},
        },
    [SETTING_GAME_LIGHTS] =
        {
            .name = "game_lights",
            .type = SETTING_BOOLEAN,
            .initial = "yes",
            .flags = SETTING_IS_PERMISSION,
            .group = GENERAL,
            .label = "Let games set the lights",
            .help = "Without it, games leave this player's lights alone.",
        },
    [SETTING_BACKGROUND_PADS] =
        {
            .name = "background_pads",
            .type = SETTING_BOOLEAN,
            .initial = "no",
            .flags = SETTING_IS_PERMISSION | SETTING_IS_USERS,
            .group = GENERAL,
            .label = "Keep the pads in the background",
            .help = "The game goes on hearing them while you use another window.",
        },
    [SETTING_SIMULATE_XR] =
        {
            .name = "simulate_xr",
            .type = SETTING_BOOLEAN,
            .initial = "no",
            .flags = SETTING_RESTARTS,
            .group = GENERAL,
            .label = "Simulate a headset",
            .help = "Keyboard, mouse or pad stand in for a headset and two hands.",
        },
    [SETTING_GYRO] =
        {
            .name = "gyro",
            .type = SETTING_CHOICE,
            .initial = "off",
            .choices = gyro_modes,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Aim with the gyro",
            .help = "Turning the pad turns the camera: always, or only while you aim.",
        },
    [SETTING_GYRO_SENSITIVITY] =
        {
            .name = "gyro_sensitivity",
            .type = SETTING_NUMBER,
            .initial = "1",
            .lowest = -100,
            .highest = 100,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Sensitivity of the gyro",
            .help = "At 1, the camera turns as far as the pad does.",
            .unit = "×",
            .slider = {0.1, 10, 0.1},
        },
    [SETTING_GYRO_INVERT_X] =
        {
            .name = "gyro_invert_x",
            .type = SETTING_BOOLEAN,
            .initial = "no",
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Invert the gyro sideways",
            .help = "Turning the pad to the left looks to the right.",
        },
    [SETTING_GYRO_INVERT_Y] =
        {
            .name = "gyro_invert_y",
            .type = SETTING_BOOLEAN,
            .initial = "no",
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Invert the gyro up and down",
            .help = "Tilting the pad up looks down.",
        },
    [SETTING_GYRO_SPACE] =
        {
            .name = "gyro_space",
            .type = SETTING_CHOICE,
            .initial = "player",
            .choices = gyro_spaces,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Movement that turns sideways",
            .help = "Player and world go by gravity, however you hold the pad. Yaw and roll go "
                    "by the pad's own axes.",
        },
    [SETTING_GYRO_SMOOTHING] =
        {
            .name = "gyro_smoothing",
            .type = SETTING_NUMBER,
            .initial = "4",
            .lowest = 0,
            .highest = 100,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Smoothing of slow movements",
            .help = "Turns slower than this many degrees a second are smoothed, which steadies "
                    "the aim.",
            .unit = "°/s",
            .slider = {0, 20, 0.5},
        },
    [SETTING_FLICK_TIME] =
        {
            .name = "flick_time",
            .type = SETTING_NUMBER,
            .initial = "0.1",
            .lowest = 0,
            .highest = 2,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Time of a flick",
            .help = "The seconds in which a flick stick turns to face where it points.",
            .unit = "s",
            .slider = {0, 0.5, 0.01},
        },
    [SETTING_COUNTS_PER_DEGREE] =
        {
            .name = "counts_per_degree",
            .type = SETTING_NUMBER,
            .initial = "10",
            .lowest = 0.001,
            .highest = 100000,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Mouse counts in a degree",
            .help = "How far a mouse moves to turn the game's camera by one degree.",
            .slider = {1, 100, 0.5},
        },
    [SETTING_STICK_TURN_SPEED] =
        {
            .name = "stick_turn_speed",
            .type = SETTING_NUMBER,
            .initial = "180",
            .lowest = 10,
            .highest = 3600,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Turning speed of a full stick",
            .help = "The degrees a second by which the game's camera turns while its stick is "
                    "pushed all the way.",
            .unit = "°/s",
            .slider = {60, 720, 10},
        },
    [SETTING_GAME_DEAD_ZONE] =
        {
            .name = "game_dead_zone",
            .type = SETTING_NUMBER,
            .initial = "0",
            .lowest = 0,
            .highest = 0.9,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Dead zone of the game",
            .help = "Where the gyro or a flick pushes a stick, it starts from there, so that "
                    "small movements count.",
            .unit = "%",
            .slider = {0, 0.9, 0.01},
        },
    [SETTING_TOUCHPAD_SENSITIVITY] =
        {
            .name = "touchpad_sensitivity",
            .type = SETTING_NUMBER,
            .initial = "1",
            .lowest = 0.01,
            .highest = 100,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Speed of the touchpad as a mouse",
            .help = "At 1, a stroke across the whole touchpad is 1,000 mouse counts.",
            .unit = "×",
            .slider = {0.1, 5, 0.1},
        },
    [SETTING_TOUCHPAD_STICK_TRAVEL] =
        {
            .name = "touchpad_stick_travel",
            .type = SETTING_NUMBER,
            .initial = "0.2",
            .lowest = 0.01,
            .highest = 1,
            .flags = SETTING_IS_SHARED,
            .group = GYRO,
            .label = "Travel of the touchpad as a stick",
            .help = "A finger that has moved this much of the touchpad's width pushes the stick"
                    " all the way.",
            .unit = "%",
            .slider = {0.05, 0.5, 0.01},
        },
#include "xr_setting_rows.inc"
};
