/* A window that forwards its events through the SDL2 helper, and prints what comes back. */
#include <interact_sdl2.h>

static void print_changes(interact_client *input)
{
    interact_poll(input);
    for (const interact_event *event; (event = interact_next_event(input));) {
        const interact_data *change = interact_event_data(event);
        const interact_data *value = interact_data_get(change, "value");
        if (value)
            printf("%s %g\n", interact_data_text(interact_data_get(change, "path")),
                   interact_data_number(value) + interact_data_bool(value));
    }
}

int main(void)
{
    setlinebuf(stdout);
    interact_options *options = interact_options_create("printing-window");
    interact_options_set_change_events(options, true);
    interact_client *input = interact_connect(options, NULL);
    interact_options_destroy(options);
    interact_data *watch = interact_data_create();
    interact_data_add_text(interact_data_add_list(watch, "paths"), NULL, "/dev");
    bool ready = input && interact_call(input, "path.watch", watch, NULL, NULL) &&
                 interact_sdl2_attach(input) && SDL_Init(SDL_INIT_VIDEO) == 0;
    interact_data_destroy(watch);
    SDL_Window *other = SDL_CreateWindow("other", 500, 0, 50, 50, 0);
    if (!ready || !SDL_CreateWindow("printing", 0, 0, 400, 200, 0))
        return 1;

    /* The other window stands for another program's, to which the focus can go. */
    for (puts("ready");; SDL_Delay(5)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.window.windowID != SDL_GetWindowID(other))
                interact_sdl2_forward(input, &event);
        }
        print_changes(input);
    }
}
