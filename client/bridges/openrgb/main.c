/* interact-openrgb: supplies the devices of an OpenRGB server, for games to colour. */
#include "alloc.h"
#include "lights.h"
#include "log.h"
#include "tcp.h"

struct openrgb {
    const char *host;
    int port;
    double rate;    /* updates a second */
    double timeout; /* seconds */
    struct lights lights;
};

static const struct bridge_key keys[] = {
    {"server", "host", KEY_TYPE_HOST, offsetof(struct openrgb, host), .required = true},
    {"server", "port", KEY_TYPE_WHOLE, offsetof(struct openrgb, port), .lowest = 1,
     .highest = UINT16_MAX},
    {"server", "rate", KEY_TYPE_NUMBER, offsetof(struct openrgb, rate), .lowest = 1,
     .highest = 250},
    {"server", "timeout", KEY_TYPE_NUMBER, offsetof(struct openrgb, timeout), .lowest = 0.1,
     .highest = 600},
    {0},
};

/* Returns true once a signal has come and the lights are given back. */
static bool converse(struct openrgb *openrgb, struct server *server)
{
    struct lights *lights = &openrgb->lights;
    bool going = server_greet(server) && lights_work(lights, server);
    if (going) {
        char *news = alloc_format("connected to %s, port %d", openrgb->host, openrgb->port);
        bridge_announce(server->bridge, news);
        free(news);
    }
    for (nanoseconds next = 0; going && !bridge_is_stopping(server->bridge);) {
        nanoseconds deadline = NEVER;
        if (lights_have_work(lights, server))
            deadline = next;
        going = server_wait(server, deadline);
        if (going && lights_have_work(lights, server) && bridge_now() >= next) {
            next = bridge_now() + from_seconds(1 / openrgb->rate);
            going = lights_work(lights, server);
        }
    }
    lights_forget_wishes(lights);
    while (going && lights_have_work(lights, server))
        going = lights_work(lights, server);
    return going;
}

static bool serve(struct bridge *bridge, void *data, struct failure *failure)
{
    struct openrgb *openrgb = data;
    nanoseconds timeout = from_seconds(openrgb->timeout);
    int fd = tcp_connect(bridge, openrgb->host, openrgb->port, bridge_now() + timeout, failure);
    if (fd < 0)
        return true;

    struct failure cause;
    struct server server = {.bridge = bridge, .fd = fd, .timeout = timeout, .failure = &cause};
    if (!converse(openrgb, &server))
        fail(failure, cause.code, "the server at %s, port %d, %s", openrgb->host, openrgb->port,
             cause.message);
    server_close(&server);
    if (lights_withdraw(&openrgb->lights, bridge_client(bridge)) && bridge_is_stopping(bridge))
        log_line("%s, so a light may keep a game's colours", failure->message);
    return true;
}

static void hear(struct bridge *bridge, void *data, const interact_event *event)
{
    lights_hear(&((struct openrgb *)data)->lights, event);
}

int main(int argc, char **argv)
{
    static const struct bridge_program program = {
        .name = "openrgb",
        .summary = "Lets games colour the devices of an OpenRGB server.",
        .format.keys = keys,
        .serve = serve,
        .hear = hear,
    };
    struct openrgb openrgb = {.port = 6742, .rate = 30, .timeout = 5};
    int status = bridge_main(&program, &openrgb, argc, argv);
    lights_finish(&openrgb.lights);
    return status;
}
