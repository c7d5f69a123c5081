#include "output_table.h"

#include "alloc.h"

#define LIT_THINGS "keyboard mouse mousemat headset computer lamp other"

const struct output_row output_rows[] = {
    {"keyboard", {"led", "capslock numlock scrolllock"}, OUTPUT_LIGHT, VALUE_BUTTON, 0},
    {"gamepad", {"light_bar"}, OUTPUT_LIGHT, VALUE_VEC3, 0},
    {"wheel", {"force"}, OUTPUT_PUSH, VALUE_AXIS, -1},
    {"wheel", {"spring damper"}, OUTPUT_FORCE, VALUE_AXIS, 0},
    {"lighting", {"all " LIT_THINGS}, OUTPUT_LIGHT, VALUE_VEC3, 0},
    {"lighting", {LIT_THINGS, "zone", "#16"}, OUTPUT_LIGHT, VALUE_VEC3, 0},
};
const size_t output_row_count = COUNT_OF(output_rows);
