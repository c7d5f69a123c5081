/*
 * The emulator plays games that know nothing of Interact. It opens a session for each listed game
 * that is running, and writes the actions of the one emulation that plays to the virtual devices.
 * The service decides which one that is (emulation_choice.h), and grabs the real devices.
 */
#pragma once

#include "service.h"
#include "virtual_devices.h"

struct emulator;

/* A game's private daemon leaves the listed games to the user's service. */
struct emulator *emulator_create(struct service *service, bool plays_listed_games);

/* Gives the callbacks with which to create the devices. The emulator then borrows those. */
struct virtual_listener emulator_listener(struct emulator *emulator);
void emulator_set_devices(struct emulator *emulator, struct virtual_devices *devices);

/* Ends its own sessions, and lets go of all that it holds. */
void emulator_destroy(struct emulator *emulator, nanoseconds now);

/* Call before each service_settle() of the host. It opens and closes sessions and devices. */
void emulator_settle(struct emulator *emulator, nanoseconds now);

/*
 * Makes an emulation of a client's session, and starts to load the stock script into it. Once that
 * is done, emulator_open_devices() completes it.
 */
void emulator_adopt(struct emulator *emulator, struct session *session, struct emulation emulation);

/* Makes the devices that the emulations need now. Fails if one cannot be made. */
bool emulator_open_devices(struct emulator *emulator, struct failure *failure);

/* Returns the node of a virtual pad, counted from 1; or NULL. */
const char *emulator_pad_node(const struct emulator *emulator, int number);
