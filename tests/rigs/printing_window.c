/*
 * A game that prints every change of its inputs. It takes its window's title, and any of these:
 *
 *   hidden    its window is never shown
 *   silent    it forwards nothing, and never says whether it has the focus
 *   grabbing  it grabs the keyboard whenever it has the focus
 *   late      it connects only once its window has the focus
 *   early     it attaches the helper before SDL has started
 *   dialog    it has a second window, named "dialog", whose focus it does not forward
 *   resigning it gives the focus up for good when it first loses it
 */
#include <interact_sdl2.h>

static bool has_word(char **words, const char *wanted)
{
    for (; *words; words++) {
        if (strcmp(*words, wanted) == 0)
            return true;
    }
    return false;
}

static interact_client *connect_and_watch(const char *app)
{
    interact_options *options = interact_options_create(app);
    interact_options_set_stock(options, "platformer");
    interact_options_set_change_events(options, true);
    interact_client *input = interact_connect(options, NULL);
    interact_options_destroy(options);
    interact_data *watch = interact_data_create();
    interact_data *paths = interact_data_add_list(watch, "paths");
    interact_data_add_text(paths, NULL, "/dev");
    interact_data_add_text(paths, NULL, "/action/move/prompt");
    if (!input || !interact_call(input, "path.watch", watch, NULL, NULL))
        exit(EXIT_FAILURE);
    interact_data_destroy(watch);
    return input;
}

static void print_changes(interact_client *input)
{
    interact_poll(input);
    for (const interact_event *event; (event = interact_next_event(input));) {
        const interact_data *change = interact_event_data(event);
        const char *path = interact_data_text(interact_data_get(change, "path"));
        const interact_data *value = interact_data_get(change, "value");
        if (interact_data_get_type(value) == INTERACT_DATA_TEXT)
            printf("%s %s\n", path, interact_data_text(value));
        else if (value)
            printf("%s %g\n", path, interact_data_number(value) + interact_data_bool(value));
    }
}

/* Wayland shows no window before something has been drawn in it. */
static SDL_Window *open_window(const char *title, char **words)
{
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    Uint32 flags = has_word(words, "hidden") ? SDL_WINDOW_HIDDEN : 0;
    if (has_word(words, "grabbing"))
        flags |= SDL_WINDOW_KEYBOARD_GRABBED;
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        exit(EXIT_FAILURE);
    SDL_Window *window = SDL_CreateWindow(title, 0, 0, 400, 200, flags);
    if (!window)
        exit(EXIT_FAILURE);
    if (strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0 && !(flags & SDL_WINDOW_HIDDEN))
        SDL_RenderPresent(SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED));
    else if (!(flags & SDL_WINDOW_HIDDEN) && SDL_GetWindowSurface(window))
        SDL_UpdateWindowSurface(window);
    while (has_word(words, "late") && !SDL_GetKeyboardFocus()) {
        SDL_PumpEvents();
        SDL_Delay(5);
    }
    return window;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return EXIT_FAILURE;
    setlinebuf(stdout);
    char **words = argv + 2;
    bool forwards = !has_word(words, "silent");
    bool is_early = has_word(words, "early");
    if (!is_early)
        open_window(argv[1], words);
    interact_client *input = connect_and_watch(argv[1]);
    if (forwards && !interact_sdl2_attach(input))
        return EXIT_FAILURE;
    if (is_early)
        open_window(argv[1], words);
    Uint32 dialog = 0;
    if (has_word(words, "dialog"))
        dialog = SDL_GetWindowID(open_window("dialog", words));

    for (puts("ready");; SDL_Delay(5)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT)
                return EXIT_SUCCESS;
            bool is_of_window = event.type == SDL_WINDOWEVENT;
            if (forwards && !(is_of_window && event.window.windowID == dialog))
                interact_sdl2_forward(input, &event);
            if (is_of_window && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
                has_word(words, "resigning")) {
                interact_set_focus(input, false);
                puts("resigned");
                forwards = false;
            }
        }
        print_changes(input);
    }
}
