#include "light_bar.h"

#include "motors.h"

/*
 * These are SDL's colours. SDL stops showing them once it has been given another, and 3.4 sends a
 * DualShock 4 its colour without the bit that applies it. Past the fourth player, that pad is
 * dimmer.
 */
static SDL_Color color_of_player(const struct hidraw_pad *pad)
{
    static const SDL_Color colors[] = {
        {.b = 64},
        {.r = 64},
        {.g = 64},
        {.r = 32, .b = 32},
        {.r = 32, .g = 16},
        {.g = 16, .b = 16},
        {.r = 16, .g = 16, .b = 16},
    };
    int player = SDL_JoystickGetPlayerIndex(pad->joystick);
    size_t index = (size_t)SDL_max(player, 0) % SDL_arraysize(colors);
    SDL_Color color = colors[index];
    if (index >= 4 && SDL_GameControllerGetType(pad->controller) == SDL_CONTROLLER_TYPE_PS4)
        color = (SDL_Color){.r = color.r / 16, .g = color.g / 16, .b = color.b / 16};
    return color;
}

static void show(struct hidraw_pad *pad, SDL_Color color)
{
    SDL_JoystickSetLED(pad->joystick, color.r, color.g, color.b);
    motors_follow_light_bar(pad);
}

static Uint8 to_byte(double part)
{
    return (Uint8)SDL_lround(part * UINT8_MAX);
}

void light_bar_describe(const struct hidraw_pad *pad, struct device_info *info)
{
    static const char *const outputs[] = {"light_bar"};
    info->outputs = outputs;
    info->output_count = SDL_JoystickHasLED(pad->joystick);
}

void light_bar_set(struct hidraw_pad *pad, const union value *color)
{
    pad->is_light_bar_held = color != NULL;
    if (color)
        show(pad, (SDL_Color){.r = to_byte(color->numbers[0]),
                              .g = to_byte(color->numbers[1]),
                              .b = to_byte(color->numbers[2])});
    else
        show(pad, color_of_player(pad));
}

void light_bar_follow_player(struct hidraw_pad *pad)
{
    if (!pad->is_light_bar_held && SDL_JoystickHasLED(pad->joystick))
        show(pad, color_of_player(pad));
}
