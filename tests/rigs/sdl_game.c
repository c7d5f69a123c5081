/*
 * A game for two on libinteract-embedded, which builds with SDL2 and with SDL3. It prints what it
 * hears as lines of JSON, and takes commands on its input:
 *
 *   plug          adds a virtual DualSense
 *   unplug
 *   button N V    sets one of its buttons, by SDL's number
 *   axis N V      the same for an axis
 *   shake P       plays a haptic for that player
 *   typing V
 *   wait          lets a frame pass
 */
#ifdef WITH_SDL3
#include <interact_sdl3.h>
#else
#include <interact_sdl2.h>
#endif

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VENDOR = 0x054c,
    PRODUCT = 0x0ce6,
    BUTTONS = 15,
    AXES = 6,
};

static interact_client *input;
static SDL_Window *window;
static SDL_Joystick *pad;

static void print_rumble(Uint16 heavy, Uint16 light)
{
    printf("{\"event\": \"rumble\", \"levels\": [%d, %d]}\n", heavy, light);
}

#ifdef WITH_SDL3

#define TEXT_EVENT SDL_EVENT_TEXT_INPUT
#define attach interact_sdl3_attach
#define forward interact_sdl3_forward
#define set_typing(typing) interact_sdl3_set_typing(input, window, typing)
#define set_button SDL_SetJoystickVirtualButton
#define set_axis SDL_SetJoystickVirtualAxis

static void open_window(void)
{
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD))
        window = SDL_CreateWindow("game", 400, 200, 0);
}

static bool rumble(void *data, Uint16 heavy, Uint16 light)
{
    print_rumble(heavy, light);
    return true;
}

static void plug(void)
{
    SDL_VirtualJoystickDesc model;
    SDL_INIT_INTERFACE(&model);
    model.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    model.vendor_id = VENDOR;
    model.product_id = PRODUCT;
    model.nbuttons = BUTTONS;
    model.naxes = AXES;
    model.Rumble = rumble;
    pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&model));
}

static void unplug(void)
{
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad));
    SDL_CloseJoystick(pad);
}

#else

#define TEXT_EVENT SDL_TEXTINPUT
#define attach interact_sdl2_attach
#define forward interact_sdl2_forward
#define set_typing(typing) interact_sdl2_set_typing(input, typing)
#define set_button SDL_JoystickSetVirtualButton
#define set_axis SDL_JoystickSetVirtualAxis

static int pad_index;

static void open_window(void)
{
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0)
        window = SDL_CreateWindow("game", 0, 0, 400, 200, 0);
    SDL_StopTextInput(); /* SDL2 starts with it on */
}

static int rumble(void *data, Uint16 heavy, Uint16 light)
{
    print_rumble(heavy, light);
    return 0;
}

static void plug(void)
{
    pad_index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .vendor_id = VENDOR,
        .product_id = PRODUCT,
        .nbuttons = BUTTONS,
        .naxes = AXES,
        .Rumble = rumble,
    });
    pad = SDL_JoystickOpen(pad_index);
}

static void unplug(void)
{
    SDL_JoystickDetachVirtual(pad_index);
    SDL_JoystickClose(pad);
}

#endif

static void connect_and_watch(void)
{
    static const char *const paths[] = {
        "/action/move/prompt",
        "/action/jump/prompt",
        "/dev/keyboard/input/w",
        "/dev/keyboard/input/semicolon/description",
        "/dev/keyboard/input/1/description",
        "/dev/cursor/input/mouse",
        "/dev/mouse/input/scroll",
    };
    interact_options *options = interact_options_create("game");
    interact_options_set_stock(options, "platformer");
    interact_options_set_players(options, 2);
    interact_options_set_change_events(options, true);
    input = interact_connect(options, NULL);
    interact_options_destroy(options);
    if (!input || !attach(input))
        exit(EXIT_FAILURE);
    for (size_t i = 0; i < SDL_arraysize(paths); i++)
        interact_find(input, paths[i]);
}

static void obey(char *command)
{
    char *rest = command + strcspn(command, " \n");
    *rest++ = '\0';
    int first = (int)strtol(rest, &rest, 10);
    int second = (int)strtol(rest, NULL, 10);
    if (strcmp(command, "plug") == 0)
        plug();
    else if (strcmp(command, "unplug") == 0)
        unplug();
    else if (strcmp(command, "button") == 0)
        set_button(pad, first, second != 0);
    else if (strcmp(command, "axis") == 0)
        set_axis(pad, first, (Sint16)second);
    else if (strcmp(command, "shake") == 0)
        interact_haptic(input, first, "gamepad", 1, 60);
    else if (strcmp(command, "typing") == 0)
        set_typing(first != 0);
}

static void print_value(const interact_data *value)
{
    if (interact_data_get_type(value) == INTERACT_DATA_TEXT)
        printf("\"%s\"", interact_data_text(value));
    else if (interact_data_count(value) == 2)
        printf("[%g, %g]", interact_data_number(interact_data_at(value, 0)),
               interact_data_number(interact_data_at(value, 1)));
    else
        printf("%g", interact_data_number(value) + interact_data_bool(value));
}

static void run_frame(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == TEXT_EVENT)
            printf("{\"event\": \"text\", \"text\": \"%s\"}\n", event.text.text);
        forward(input, &event);
    }
    interact_poll(input);
    for (const interact_event *event; (event = interact_next_event(input));) {
        const interact_data *data = interact_event_data(event);
        printf("{\"event\": \"%s\", \"player\": %d, \"time\": %.6f, ", interact_event_name(event),
               interact_event_player(event), interact_event_time(event));
        printf("\"device\": \"%s\", \"path\": \"%s\", \"value\": ",
               interact_data_text(interact_data_get(data, "device")),
               interact_data_text(interact_data_get(data, "path")));
        print_value(interact_data_get(data, "value"));
        puts("}");
    }
}

int main(void)
{
    setlinebuf(stdout);
    setbuf(stdin, NULL);
    open_window();
    if (!window)
        return EXIT_FAILURE;
    connect_and_watch();

    /* Each command is confirmed after the frame that has acted on it. */
    char command[64] = "";
    for (bool has_command = true;;) {
        run_frame();
        if (has_command)
            puts("{\"event\": \"done\"}");
        has_command = poll(&(struct pollfd){.events = POLLIN}, 1, 5) > 0;
        if (has_command && !fgets(command, sizeof command, stdin))
            break;
        if (has_command)
            obey(command);
    }
    interact_disconnect(input);
    SDL_Quit();
    return EXIT_SUCCESS;
}
