/*
 * The list of all lights. It follows the OpenRGB server's list of controllers, adds and removes the
 * service's devices to match, and sends the games' colours to the server.
 */
#pragma once

#include "light.h"
#include "problems.h"
#include "server.h"

/* All zeros is an empty list. It outlasts a connection, so the next one can restore the colours. */
struct lights {
    struct light *list[MAX_CONTROLLERS];
    size_t count;
    struct message_list told;
};

/* Whether the server's list is to be read, or a light to be painted. */
bool lights_have_work(const struct lights *lights, const struct server *server);

/* Does one of the two, and waits until the server has caught up. */
bool lights_work(struct lights *lights, struct server *server);

/* Takes any event of the service. */
void lights_hear(struct lights *lights, const interact_event *event);
void lights_forget_wishes(struct lights *lights);

/* Removes them from the service. Returns whether one may still show a game's colours. */
bool lights_withdraw(struct lights *lights, interact_client *client);

void lights_finish(struct lights *lights);
