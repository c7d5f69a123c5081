/*
 * Every icon is dark with a grey rim, so that it stands out on any background. Rims lie on odd
 * units, which are the centres of pixels at a height of 24.
 */
#include "icon_table.h"

#include <string.h>

enum {
    DARK = 0x242933,
    DIM = 0x4a5365,
    GREY = 0x8e98aa,
    LIGHT = 0xf4f6fa,
    ACCENT = 0x4db5ff, /* the part to press */
    GREEN = 0x62d26f,
    RED = 0xff6b66,
    BLUE = 0x62aeff,
    YELLOW = 0xffd24d,
    PINK = 0xf794d8,
    TEAL = 0x4fdcb8,
};

/* clang-format off */
#define SHAPES(...) (const struct shape[]){__VA_ARGS__, {0}}
#define BODY {DARK, GREY, 2}
#define PRESSED {ACCENT, ACCENT, 2}
#define FILL(color) {color, NO_COLOR, 0}
#define LINE(color, width) {NO_COLOR, color, width}
#define SOLID(color) {color, color, 2} /* a fill with soft corners */
#define RINGED(color) SHAPES({"O24 24 20.5", {DARK, color, 3}})
#define BIG_LETTER(color) &(const struct lettering){color, 24, 18, 14, 48}

static const struct shape disc[] = {{"B3 3 45 45 21", BODY}, {0}};
static const struct shape keycap[] = {{"B2 2 46 46 8", FILL(GREY)}, {"B4 4 44 40 6", FILL(DARK)}, {0}};
static const struct shape lozenge[] = {{"M3 24 L12 7 H36 L45 24 L36 41 H12 Z", BODY}, {0}};
static const struct shape tag[] = {{"B2 10 46 38 7", FILL(ACCENT)}, {0}};

static const struct lettering on_key = {LIGHT, 22, 17, 13, 25};
static const struct lettering on_disc = {LIGHT, 24, 18, 13, 22};
static const struct lettering on_lozenge = {LIGHT, 24, 15, 13, 17};
static const struct lettering on_shoulder = {LIGHT, 24.5F, 14, 13, 24};
static const struct lettering on_trigger = {LIGHT, 27, 15, 13, 21};
static const struct lettering on_stick = {LIGHT, 24, 12, 12, 48};
static const struct lettering on_stick_top = {LIGHT, 26.5F, 13, 13, 48};
static const struct lettering on_tag = {DARK, 24, 12, 12, 27};

static const struct shape key_up[] = {{"M24 31 V13 M16 21 L24 13 L32 21", LINE(LIGHT, 3.6F)}, {0}};
static const struct shape key_down[] = {{"M24 13 V31 M16 23 L24 31 L32 23", LINE(LIGHT, 3.6F)}, {0}};
static const struct shape key_left[] = {{"M33 22 H15 M23 14 L15 22 L23 30", LINE(LIGHT, 3.6F)}, {0}};

#define MOUSE_OUTLINE "B9 3 39 45 14"
#define MOUSE_SEAMS {MOUSE_OUTLINE "M9 23 H39 M24 3 V23", LINE(GREY, 2)}
#define MOUSE_WHEEL {"B21 8 27 19 3", BODY}
#define MOUSE_WHEEL_PRESSED {"B19 6 29 22 5", {ACCENT, DARK, 2}}
static const struct shape mouse[] = {{MOUSE_OUTLINE, FILL(DARK)}, MOUSE_SEAMS, MOUSE_WHEEL, {0}};
static const struct shape mouse_button[] = {
    {MOUSE_OUTLINE, FILL(DARK)},
    {"M24 3 H23 X9 17 V23 H24 Z", FILL(ACCENT)},
    MOUSE_SEAMS,
    MOUSE_WHEEL,
    {0},
};

static const struct shape dpad[] = {
    {"M19 3 H29 X33 7 V15 H41 X45 19 V29 Y41 33 H33 V41 Y29 45 H19 X15 41 V33 H7 X3 29 V19 Y7 15 H15 "
     "V7 Y19 3 Z", BODY},
    {0},
};
static const struct shape dpad_arm[] = {
    {"M19 3 H29 X33 7 V15 Y29 19 H19 X15 15 V7 Y19 3 Z", PRESSED},
    {"M24 8 L28 13.5 H20 Z", SOLID(DARK)},
    {0},
};
static const struct shape face_buttons[] = {
    {"O10 24 7 O38 24 7 O24 38 7", BODY},
    {"O24 10 7.5", PRESSED},
    {0},
};
static const struct shape stick[] = {
    {"O24 24 13", FILL(DIM)},
    {"M24 5.5 L27.5 9.5 H20.5 Z M24 42.5 L27.5 38.5 H20.5 Z M5.5 24 L9.5 20.5 V27.5 Z "
     "M42.5 24 L38.5 20.5 V27.5 Z", FILL(LIGHT)},
    {0},
};
static const struct shape stick_pressed[] = {
    {"M17 37 V43 Y19 45 H29 X31 43 V37", {DIM, GREY, 2}},
    {"B3 11 45 39 12", BODY},
    {"M16 4 H32 L24 12.5 Z", {ACCENT, ACCENT, 3}},
    {0},
};
static const struct shape shoulder[] = {{"M19 11 H41 X45 15 V33 Y41 37 H7 X3 33 V25 Y19 11 Z", BODY}, {0}};
static const struct shape trigger[] = {{"M23 3 H35 X43 11 V41 Y39 45 H7 C4 45 2.5 43 3.5 40 C7 30 2 3 23 3 Z", BODY}, {0}};

#define CLUTCH "B3 15 11 33 3"
#define BRAKE "B17 15 31 33 3"
#define THROTTLE "B37 5 45 37 3"
#define PEDAL(path) SHAPES({path, PRESSED})
static const struct shape pedals[] = {
    {"M7 33 V43 M24 33 V43 M41 37 V43 M4 43 H44", LINE(GREY, 3)},
    {CLUTCH BRAKE THROTTLE, BODY},
    {0},
};
#define PADDLE {"B31 19 45 29 2", {DIM, GREY, 2}}, \
               {"M24 3 H33 C36 3 38 6 37 9 C34 19 34 29 37 39 C38 42 36 45 33 45 H24 C13 45 7 35 7 24 " \
                "C7 13 13 3 24 3 Z", BODY}

static const struct shape arrow[] = {{"M24 35 V13 M16 21 L24 13 L32 21", LINE(GREY, 4)}, {0}};
static const struct shape arrows[] = {
    {"M24 37 V11 M17 18 L24 11 L31 18 M17 30 L24 37 L31 30", LINE(GREY, 4)},
    {0},
};

static const struct icon icons[] = {
    /* Blanks for a label. The first stands in for any name that is unknown. */
    {"button", disc, .lettering = &on_disc, .label_use = LABEL_WRITTEN},
    {"axis", lozenge, .lettering = &on_lozenge, .label_use = LABEL_WRITTEN},
    {"key", keycap, .lettering = &on_key, .label_use = LABEL_WRITTEN},

    {"key-up", keycap, .detail = key_up},
    {"key-down", keycap, .detail = key_down},
    {"key-left", keycap, .detail = key_left},
    {"key-right", keycap, .detail = key_left, .turn = TURN_MIRRORED},
    {"key-space", keycap, .lettering = &on_key, .text = "Space", .widening = 48},
    {"key-enter", keycap, .detail = SHAPES({"M35 13 V21 Y31 25 H13 M19 19 L13 25 L19 31", LINE(LIGHT, 3.6F)})},

    {"mouse", mouse, .detail = SHAPES({"M24 27 L27.5 31 H20.5 Z M24 41 L27.5 37 H20.5 Z M14 34 L18 30.5 V37.5 Z "
                                       "M34 34 L30 30.5 V37.5 Z", FILL(ACCENT)})},
    {"mouse-left", mouse_button, .turn = TURN_NONE},
    {"mouse-right", mouse_button, .turn = TURN_MIRRORED},
    {"mouse-middle", mouse, .detail = SHAPES(MOUSE_WHEEL_PRESSED)},
    {"mouse-wheel", mouse, .detail = SHAPES(MOUSE_WHEEL_PRESSED,
                                            {"M24 27 L29 32.5 H19 Z M24 41 L29 35.5 H19 Z", FILL(LIGHT)})},
    {"mouse-back", mouse, .detail = SHAPES({"B5 26 13 37 3", {ACCENT, DARK, 2}},
                                           {"M27 28 L21 33 L27 38", LINE(LIGHT, 3)})},
    {"mouse-forward", mouse, .detail = SHAPES({"B5 15 13 26 3", {ACCENT, DARK, 2}},
                                              {"M22 28 L28 33 L22 38", LINE(LIGHT, 3)})},

    {"xbox-a", RINGED(GREEN), .lettering = BIG_LETTER(GREEN), .text = "A"},
    {"xbox-b", RINGED(RED), .lettering = BIG_LETTER(RED), .text = "B"},
    {"xbox-x", RINGED(BLUE), .lettering = BIG_LETTER(BLUE), .text = "X"},
    {"xbox-y", RINGED(YELLOW), .lettering = BIG_LETTER(YELLOW), .text = "Y"},
    {"playstation-cross", disc, .detail = SHAPES({"M15.5 15.5 L32.5 32.5 M32.5 15.5 L15.5 32.5", LINE(BLUE, 3.6F)})},
    {"playstation-circle", disc, .detail = SHAPES({"O24 24 10.5", LINE(RED, 3.6F)})},
    {"playstation-square", disc, .detail = SHAPES({"M15 15 H33 V33 H15 Z", LINE(PINK, 3.6F)})},
    {"playstation-triangle", disc, .detail = SHAPES({"M24 12.5 L34.5 31 H13.5 Z", LINE(TEAL, 3.6F)})},
    {"switch-a", disc, .lettering = &on_disc, .text = "A"},
    {"switch-b", disc, .lettering = &on_disc, .text = "B"},
    {"switch-x", disc, .lettering = &on_disc, .text = "X"},
    {"switch-y", disc, .lettering = &on_disc, .text = "Y"},
    {"face-up", face_buttons, .turn = TURN_NONE},
    {"face-down", face_buttons, .turn = TURN_HALF},
    {"face-left", face_buttons, .turn = TURN_LEFT},
    {"face-right", face_buttons, .turn = TURN_RIGHT},

    {"dpad-up", dpad, .detail = dpad_arm},
    {"dpad-down", dpad, .detail = dpad_arm, .turn = TURN_HALF},
    {"dpad-left", dpad, .detail = dpad_arm, .turn = TURN_LEFT},
    {"dpad-right", dpad, .detail = dpad_arm, .turn = TURN_RIGHT},
    {"stick-left", disc, .detail = stick, .lettering = &on_stick, .text = "L"},
    {"stick-right", disc, .detail = stick, .lettering = &on_stick, .text = "R"},
    {"stick-left-click", stick_pressed, .lettering = &on_stick_top, .text = "L"},
    {"stick-right-click", stick_pressed, .lettering = &on_stick_top, .text = "R"},
    {"shoulder-left", shoulder, .lettering = &on_shoulder, .text = "L", .label_use = LABEL_WRITTEN},
    {"shoulder-right", shoulder, .turn = TURN_MIRRORED, .lettering = &on_shoulder, .text = "R",
     .label_use = LABEL_WRITTEN},
    {"trigger-left", trigger, .lettering = &on_trigger, .text = "L", .label_use = LABEL_WRITTEN},
    {"trigger-right", trigger, .turn = TURN_MIRRORED, .lettering = &on_trigger, .text = "R",
     .label_use = LABEL_WRITTEN},
    {"start", disc, .detail = SHAPES({"M15 17 H33 M15 24 H33 M15 31 H33", LINE(LIGHT, 3)}),
     .text = "Menu", .label_use = LABEL_COMPARED},
    {"select", disc, .detail = SHAPES({"B13 15 28 27 2", LINE(LIGHT, 2.6F)}, {"B20 21 35 33 2", {DARK, LIGHT, 2.6F}}),
     .text = "View", .label_use = LABEL_COMPARED},
    {"guide", disc, .detail = SHAPES({"M24 13 L35 23 H32 V33 H27.5 V26 H20.5 V33 H16 V23 H13 Z", SOLID(LIGHT)})},
    {"touchpad", SHAPES({"M7 11 H41 X45 15 V29 Y37 37 H11 X3 29 V15 Y7 11 Z", BODY}),
     .detail = SHAPES({"O14 20 1.8 O24 20 1.8 O34 20 1.8", FILL(LIGHT)}, {"O14 28 1.8 O24 28 1.8 O34 28 1.8", FILL(LIGHT)})},
    {"gyro", disc, .detail = SHAPES({"M10 24 Y24 17.5 X38 24 Y24 30.5 X10 24 Z", LINE(LIGHT, 2.4F)},
                                    {"M17.5 24 Y24 10 X30.5 24 Y24 38 X17.5 24 Z", LINE(ACCENT, 2.4F)})},
    {"switch-plus", disc, .detail = SHAPES({"M14 24 H34 M24 14 V34", LINE(LIGHT, 4)})},
    {"switch-minus", disc, .detail = SHAPES({"M14 24 H34", LINE(LIGHT, 4)})},

    {"wheel", disc, .detail = SHAPES({"O24 24 13.5 M11 22 H37 M24 24 V37", LINE(LIGHT, 3.4F)}, {"O24 24 5", FILL(LIGHT)})},
    {"pedal-throttle", pedals, .detail = PEDAL(THROTTLE)},
    {"pedal-brake", pedals, .detail = PEDAL(BRAKE)},
    {"pedal-clutch", pedals, .detail = PEDAL(CLUTCH)},
    {"handbrake", disc, .detail = SHAPES({"M14 14 C9 19.5 9 28.5 14 34 M34 14 C39 19.5 39 28.5 34 34", LINE(RED, 3)}),
     .lettering = &on_stick, .text = "P"},
    {"paddle-left", SHAPES(PADDLE, {"M15 24 H28", LINE(LIGHT, 4)}), .turn = TURN_NONE},
    {"paddle-right", SHAPES(PADDLE, {"M15 24 H28 M21.5 17.5 V30.5", LINE(LIGHT, 4)}), .turn = TURN_MIRRORED},
    {"shifter", disc, .detail = SHAPES({"M15 16 V32 M24 16 V32 M33 16 V24 H15", LINE(LIGHT, 3.4F)}),
     .text = "Shifter", .label_use = LABEL_COMPARED},

    {"lightgun", disc, .detail = SHAPES({"O24 24 10 M24 9 V17 M24 31 V39 M9 24 H17 M31 24 H39", LINE(LIGHT, 2.6F)},
                                        {"O24 24 2.6", FILL(ACCENT)})},
    {"lightgun-offscreen", SHAPES({"B3 21 31 43 4", BODY}),
     .detail = SHAPES({"O35 13 7 M35 3 V8 M35 18 V23 M25 13 H30 M40 13 H45", LINE(ACCENT, 3)})},
    {"pen", disc, .detail = SHAPES({"M30 13 L35 18 L22 31 L17 26 Z", SOLID(LIGHT)}, {"M14.5 29.5 L18.5 33.5 L13 35 Z", PRESSED})},
    {"touch", disc, .detail = SHAPES({"O24 24 12", LINE(LIGHT, 2.4F)}, {"O24 24 6.5", FILL(ACCENT)})},

    /* Signs that go before, between and after the inputs of a picture. */
    {"press", tag, .lettering = &on_tag, .text = "Hold", .label_use = LABEL_WRITTEN},
    {"and", SHAPES({"M17 24 H31 M24 17 V31", LINE(GREY, 4)}), .trim = 12},
    {"then", SHAPES({"M20 16 L28 24 L20 32", LINE(GREY, 4)}), .trim = 12},
    {"arrow-up", arrow, .trim = 12},
    {"arrow-down", arrow, .turn = TURN_HALF, .trim = 12},
    {"arrow-left", arrow, .turn = TURN_LEFT, .trim = 8},
    {"arrow-right", arrow, .turn = TURN_RIGHT, .trim = 8},
    {"arrows-vertical", arrows, .trim = 12},
    {"arrows-horizontal", arrows, .turn = TURN_RIGHT, .trim = 6},
};
/* clang-format on */

const struct icon *icon_at(size_t index)
{
    if (index >= sizeof icons / sizeof *icons)
        return NULL;
    return &icons[index];
}

const struct icon *icon_find(const char *name, size_t length)
{
    for (size_t i = 0; icon_at(i); i++) {
        if (strlen(icons[i].name) == length && memcmp(icons[i].name, name, length) == 0)
            return &icons[i];
    }
    return &icons[0];
}
