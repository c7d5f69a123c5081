/*
 * interactctl emulate. The service makes the virtual devices and writes to them. This only asks for
 * that, and runs the game with the variables that hide the real pads from it.
 */
#include <libudev.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "game.h"
#include "json.h"
#include "output.h"
#include "uinput_access.h"
#include "wait.h"

#define ONLY_OURS "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT=0x045e/0x02d1"

enum {
    DEFAULT_PLAYERS = 8,
};

static const double UDEV_PATIENCE = 5; /* seconds */

/* Without a command there is no window to follow, and any program can read a virtual pad. */
static const char *key_scope(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_KEYBOARD])
        return "anywhere";
    if (arguments->operand_count > 0)
        return "children";
    return "none";
}

static interact_client *open_session(const struct arguments *given)
{
    struct arguments arguments = *given;
    arguments.texts[FLAG_PROFILES] = "";
    arguments.numbers[FLAG_ASSIGN] = INTERACT_ASSIGN_SPREAD;
    arguments.texts[FLAG_APP] = text_or(given->texts[FLAG_APP], "emulate");
    if (!given->texts[FLAG_PLAYERS]) {
        arguments.texts[FLAG_PLAYERS] = "";
        arguments.numbers[FLAG_PLAYERS] = DEFAULT_PLAYERS;
    }
    return connect_client(&arguments, CONNECT_SESSION | CONNECT_AS_GAME | CONNECT_NO_CHANGES);
}

/* Returns the result of session.emulate, or NULL, having told the user. */
static json_t *start_emulating(interact_client *client, const struct arguments *arguments)
{
    if (!call_for_effect(client, "session.keys", json_pack("{ss}", "scope", key_scope(arguments))))
        return NULL;
    json_t *parameters = json_pack("{sbsb}", "fixed", arguments->texts[FLAG_PLAYERS] != NULL,
                                   "windows", arguments->operand_count > 0);
    interact_error *error = NULL;
    json_t *result = try_call(client, "session.emulate", parameters, &error);
    json_decref(parameters);
    if (error) {
        complain("%s", interact_error_message(error));
        uinput_suggest_fix();
    }
    interact_error_destroy(error);
    return result;
}

static bool is_ready(struct udev *udev, const char *node)
{
    struct stat status;
    if (stat(node, &status) != 0)
        return false;
    struct udev_device *device = udev_device_new_from_devnum(udev, 'c', status.st_rdev);
    bool ready = udev_device_get_is_initialized(device) > 0 && access(node, R_OK) == 0;
    udev_device_unref(device);
    return ready;
}

/* Many games look for pads only as they start. */
static void await_udev(const json_t *pads)
{
    struct udev *udev = checked(udev_new());
    double end = wait_now() + UDEV_PATIENCE;
    for (size_t i = 0; i < json_array_size(pads); i++) {
        const char *node = member_text(json_array_get(pads, i), "node");
        while (!is_ready(udev, node) && wait_now() < end)
            usleep(10000);
        if (access(node, R_OK) != 0)
            complain("games may not open the virtual pad %s; `interactctl doctor` names the fix",
                     node);
    }
    udev_unref(udev);
}

static void append(char **text, const char *separator, const char *item)
{
    char *longer = format_text("%s%s%s", *text, separator, item);
    free(*text);
    *text = longer;
}

/* Returns the variable that hides from SDL every device which the service plays in its place. */
static char *format_hiding(const json_t *left_alone)
{
    char *variable = format_text("%s", ONLY_OURS);
    for (size_t i = 0; i < json_array_size(left_alone); i++) {
        const json_t *device = json_array_get(left_alone, i);
        char ids[sizeof "0xffff/0xffff"];
        snprintf(ids, sizeof ids, "0x%04x/0x%04x", (uint16_t)integer_at(device, "vendor"),
                 (uint16_t)integer_at(device, "product"));
        append(&variable, ",", ids);
    }
    return variable;
}

static void tell_of_unknown_pads(const json_t *left_alone)
{
    for (size_t i = 0; i < json_array_size(left_alone); i++) {
        const json_t *device = json_array_get(left_alone, i);
        if (strcmp(member_text(device, "class"), "sdl-joystick") == 0)
            complain("\"%s\" is no pad that Interact knows, so the game gets it as it is. If it is "
                     "a pad, `interactctl map` teaches Interact its buttons",
                     member_text(device, "name"));
    }
}

/* SDL lists the nodes that it is given first, and in that order. */
static bool start_game(struct game *game, char *const *command, const json_t *pads, char *hiding)
{
    char *order = format_text("SDL_JOYSTICK_DEVICE=");
    for (size_t i = 0; i < json_array_size(pads); i++)
        append(&order, i > 0 ? ":" : "", member_text(json_array_get(pads, i), "node"));
    char *variables[] = {hiding, order, NULL};
    if (json_array_size(pads) == 0)
        variables[1] = NULL;
    bool started = game_start(game, command, variables);
    free(order);
    return started;
}

static bool announce(const struct arguments *arguments, json_t *pads, const char *hiding)
{
    if (arguments->texts[FLAG_JSON]) {
        json_t *result = json_pack("{sOs[s]}", "pads", pads, "environment", hiding);
        print_json(stdout, result);
        json_decref(result);
        return fflush(stdout) == 0;
    }
    for (size_t i = 0; i < json_array_size(pads); i++)
        printf("Player %zu has the virtual pad %s\n", i + 1,
               member_text(json_array_get(pads, i), "node"));
    printf("To hide the real pads from a game, start it with\n  %s\n", hiding);
    if (!arguments->texts[FLAG_KEYBOARD])
        puts("Keys play only with a command, or in every window with --keyboard.");
    puts("Ctrl+C stops this.");
    return fflush(stdout) == 0;
}

static bool start(interact_client *client, const struct arguments *arguments, struct game *game)
{
    json_t *result = start_emulating(client, arguments);
    if (!result)
        return false;
    json_t *pads = json_object_get(result, "pads");
    await_udev(pads);
    tell_of_unknown_pads(json_object_get(result, "left_alone"));
    char *hiding = format_hiding(json_object_get(result, "left_alone"));
    bool started = game_init(game);
    if (started && arguments->operand_count > 0)
        started = start_game(game, arguments->operands, pads, hiding);
    else if (started)
        started = announce(arguments, pads, hiding);
    free(hiding);
    json_decref(result);
    return started;
}

static void tell_events(interact_client *client)
{
    interact_poll(client);
    FOR_EACH_EVENT (event, client) {
        const char *message =
            interact_data_text(interact_data_get(interact_event_data(event), "message"));
        if (strcmp(interact_event_name(event), "disconnected") == 0)
            complain("the connection to interactd is lost; nothing plays until it is back");
        else if (*message)
            complain("%s", message);
    }
}

static void run(interact_client *client, struct game *game)
{
    struct pollfd fds[] = {{interact_fd(client), POLLIN, 0}, {game->signals, POLLIN, 0}};
    do {
        tell_events(client);
        poll(fds, sizeof fds / sizeof fds[0], -1);
    } while (!fds[1].revents || game_follow(game));
}

int run_emulate(const struct arguments *arguments)
{
    interact_client *client = open_session(arguments);
    struct game game;
    bool started = client && start(client, arguments, &game);
    if (started)
        run(client, &game);
    interact_disconnect(client);
    if (!started)
        return EXIT_FAILURE;
    return game_finish(&game);
}
