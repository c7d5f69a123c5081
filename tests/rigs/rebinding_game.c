/*
 * A platformer for tests of sandboxes. It takes commands from its standard input, until that ends:
 * "r" rebinds the jump to the next button of a pad, and "f" tries to feed other games. It prints
 * "ready", each "jump", "reconnected", and how each command goes.
 *
 * Usage: rebinding-game APP
 */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <interact.h>

/* Takes over the parameters. */
static void call_and_print(interact_client *input, const char *method, interact_data *parameters)
{
    interact_error *error = NULL;
    if (interact_call(input, method, parameters, NULL, &error))
        printf("%s: done\n", method);
    else
        printf("%s: %s\n", method, interact_error_code(error));
    interact_error_destroy(error);
    interact_data_destroy(parameters);
}

static void start_capture(interact_client *input)
{
    interact_send(input, "binding.capture", NULL);
    interact_call(input, "status", NULL, NULL, NULL); /* its reply shows that the capture is on */
    puts("press a button");
}

static void save_capture(interact_client *input, const interact_data *captured)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "class", "gamepad");
    interact_data_add_text(parameters, "action", "jump");
    interact_data_add_text(parameters, "inputs",
                           interact_data_text(interact_data_get(captured, "inputs")));
    call_and_print(input, "binding.set", parameters);
}

static void add_shared_pad(interact_client *input)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", "intruder");
    interact_data_add_text(parameters, "class", "gamepad");
    interact_data_add_bool(parameters, "shared", true);
    call_and_print(input, "device.add", parameters);
}

static void play_frame(interact_client *input, interact_path jump)
{
    interact_poll(input);
    if (interact_pressed(input, 1, jump))
        puts("jump");
    for (const interact_event *event; (event = interact_next_event(input));) {
        const char *name = interact_event_name(event);
        if (strcmp(name, "reply") == 0)
            save_capture(input, interact_data_get(interact_event_data(event), "result"));
        else if (strcmp(name, "reconnected") == 0 || strcmp(name, "call.failed") == 0)
            puts(name);
    }
}

/* Returns false at the end of the input. */
static bool take_command(interact_client *input)
{
    char command;
    if (read(STDIN_FILENO, &command, 1) != 1)
        return false;
    if (command == 'r')
        start_capture(input);
    else if (command == 'f')
        add_shared_pad(input);
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    setvbuf(stdout, NULL, _IOLBF, 0);
    interact_options *options = interact_options_create(argv[1]);
    interact_options_set_stock(options, "platformer");
    interact_options_set_private_daemon(options, false);
    interact_error *error;
    interact_client *input = interact_connect(options, &error);
    interact_options_destroy(options);
    if (!input) {
        puts(interact_error_code(error));
        interact_error_destroy(error);
        return 1;
    }

    interact_path jump = interact_find(input, "/action/jump");
    puts("ready");
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = interact_fd(input), .events = POLLIN}};
    while (poll(sources, 2, -1) > 0) {
        if (sources[0].revents && !take_command(input))
            break;
        play_frame(input, jump);
    }
    interact_disconnect(input);
    return 0;
}
