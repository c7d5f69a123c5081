/* interactctl emulate */
#include <assert.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "game.h"
#include "output.h"
#include "stock_keys.h"
#include "virtual_pad.h"
#include "wait.h"

#define ONLY_OURS "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT=" VIRTUAL_PAD_MODEL

enum {
    MAX_PADS = 64,
};

struct emulation {
    interact_client *client;
    struct controls controls;
    struct game game;
    bool keys_bound;
    int pad_count;
    struct virtual_pad pads[MAX_PADS];
};

/* Without a command there is no window to follow, and any program can read a virtual pad. */
static const char *key_scope(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_KEYBOARD])
        return "anywhere";
    if (arguments->operand_count > 0)
        return "children";
    return "none";
}

static bool open_session(struct emulation *emulation, const struct arguments *given)
{
    struct arguments arguments = *given;
    arguments.texts[FLAG_STOCK] = STOCK_SCRIPT;
    arguments.texts[FLAG_PROFILES] = "";
    arguments.numbers[FLAG_ASSIGN] = INTERACT_ASSIGN_SPREAD;
    arguments.texts[FLAG_APP] = text_or(given->texts[FLAG_APP], "emulate");
    interact_client *client = connect_client(
        &arguments, CONNECT_SESSION | CONNECT_AS_GAME | CONNECT_NO_CHANGES | CONNECT_UNFOCUSED);
    emulation->client = client;
    if (!call_for_effect(client, "session.keys", json_pack("{ss}", "scope", key_scope(given))))
        return false;
    interact_set_focus(client, true);
    interact_data *devices;
    if (!interact_call(client, "device.list", NULL, &devices, NULL)) {
        if (wait_poll(client))
            complain("interactd does not answer");
        return false;
    }
    controls_find(&emulation->controls, client);
    emulation->keys_bound = stock_keys_follow(client, devices, emulation->pad_count, true);
    interact_data_destroy(devices);
    return call_for_effect(client, "session.exclusive", json_pack("{sb}", "exclusive", true));
}

/* SDL lists the nodes that it is given first, and in that order. */
static bool start_game(struct emulation *emulation, char *const *command)
{
    char *order = format_text("SDL_JOYSTICK_DEVICE=%s", emulation->pads[0].node);
    for (int i = 1; i < emulation->pad_count; i++) {
        char *longer = format_text("%s:%s", order, emulation->pads[i].node);
        free(order);
        order = longer;
    }
    bool started = game_start(&emulation->game, command, (char *[]){ONLY_OURS, order, NULL});
    free(order);
    return started;
}

static bool announce(const struct emulation *emulation, const struct arguments *arguments)
{
    bool as_json = arguments->texts[FLAG_JSON];
    json_t *pads = checked(json_array());
    for (int i = 0; i < emulation->pad_count; i++) {
        const char *node = emulation->pads[i].node;
        json_array_append_new(pads, json_pack("{siss}", "player", i + 1, "node", node));
        if (!as_json)
            printf("Player %d has the virtual pad %s\n", i + 1, node);
    }
    json_t *result = json_pack("{sos[s]}", "pads", pads, "environment", ONLY_OURS);
    if (as_json) {
        print_json(stdout, result);
    } else {
        puts("To hide the real pads from a game, start it with\n  " ONLY_OURS);
        if (!arguments->texts[FLAG_KEYBOARD])
            puts("Keys play only with a command, or in every window with --keyboard.");
        puts("Ctrl+C stops this.");
    }
    json_decref(result);
    return fflush(stdout) == 0;
}

/* Nothing here may wait for the daemon: a game may be waiting for us to take an effect. */
static void handle_events(struct emulation *emulation)
{
    bool news = false;
    FOR_EACH_EVENT (event, emulation->client) {
        const char *name = interact_event_name(event);
        const interact_data *data = interact_event_data(event);
        const char *message = interact_data_text(interact_data_get(data, "message"));
        if (strcmp(name, "reply") == 0)
            emulation->keys_bound =
                stock_keys_follow(emulation->client, interact_data_get(data, "result"),
                                  emulation->pad_count, emulation->keys_bound);
        else if (strcmp(name, "disconnected") == 0)
            complain("the connection to interactd is lost; the pads rest until it is back");
        else if (*message)
            complain("%s", message);
        else
            news = true;
    }
    if (news)
        interact_send(emulation->client, "device.list", NULL);
}

static void pass_input(struct emulation *emulation)
{
    interact_poll(emulation->client);
    for (int i = 0; i < emulation->pad_count; i++) {
        struct virtual_pad *pad = &emulation->pads[i];
        controls_report(&emulation->controls, emulation->client, pad->player, &pad->state, pad->fd);
    }
    handle_events(emulation);
}

/* Returns the milliseconds until it is to be called again, or -1. */
static int pass_rumble(struct emulation *emulation, const struct pollfd *pad_fds)
{
    double now = wait_now();
    double next = INFINITY;
    for (int i = 0; i < emulation->pad_count; i++) {
        struct virtual_pad *pad = &emulation->pads[i];
        if (pad_fds[i].revents)
            virtual_pad_answer(pad, now);
        virtual_pad_rumble(pad, emulation->client, now);
        next = fmin(next, pad->sent.until);
    }
    if (isinf(next))
        return -1;
    return (int)ceil((next - now) * 1000);
}

static void run(struct emulation *emulation)
{
    enum {
        CLIENT,
        SIGNALS,
        PADS,
    };
    struct pollfd fds[PADS + MAX_PADS] = {[CLIENT] = {interact_fd(emulation->client), POLLIN, 0},
                                          [SIGNALS] = {emulation->game.signals, POLLIN, 0}};
    for (int i = 0; i < emulation->pad_count; i++)
        fds[PADS + i] = (struct pollfd){emulation->pads[i].fd, POLLIN, 0};
    do {
        if (fds[CLIENT].revents)
            pass_input(emulation);
        poll(fds, PADS + (nfds_t)emulation->pad_count, pass_rumble(emulation, fds + PADS));
    } while (!fds[SIGNALS].revents || game_follow(&emulation->game));
}

/* Whatever this returns, the first `pad_count` pads must be finished. */
static bool start(struct emulation *emulation, const struct arguments *arguments)
{
    int players = arguments_number_or_one(arguments, FLAG_PLAYERS);
    assert(players <= MAX_PADS);
    for (int player = 1; player <= players; player++) {
        emulation->pad_count = player;
        if (!virtual_pad_init(&emulation->pads[player - 1], player))
            return false;
    }
    if (!open_session(emulation, arguments))
        return false;
    virtual_pads_await_udev(emulation->pads, players);
    if (!game_init(&emulation->game))
        return false;
    if (arguments->operand_count > 0)
        return start_game(emulation, arguments->operands);
    return announce(emulation, arguments);
}

int run_emulate(const struct arguments *arguments)
{
    struct emulation *emulation = checked(calloc(1, sizeof *emulation));
    bool ready = start(emulation, arguments);
    if (ready)
        run(emulation);

    for (int i = 0; i < emulation->pad_count; i++)
        virtual_pad_finish(&emulation->pads[i]);
    interact_disconnect(emulation->client);
    struct game game = emulation->game;
    free(emulation);
    if (!ready)
        return EXIT_FAILURE;
    return game_finish(&game);
}
