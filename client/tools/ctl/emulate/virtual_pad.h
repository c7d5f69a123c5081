/* One player's pad on uinput. The kernel takes it away when the process ends, however that does. */
#pragma once

#include "controls.h"
#include "effects.h"

/*
 * The first Xbox One pad. Every list of mappings has it, and yet few own one, so that a game can be
 * told to ignore all other models.
 */
#define VIRTUAL_PAD_MODEL "0x045e/0x02d1"

/* It starts as zeros. */
struct virtual_pad {
    int player;
    int fd; /* readable when a game has asked something of its motors, and waits for the answer */
    struct libevdev_uinput *device;
    const char *node;
    struct control_state state;
    struct effects effects;
    struct levels sent; /* `until` is when to look at them again */
    double renewal;
};

/* Returns false, having told the user. It is to be finished either way. */
bool virtual_pad_init(struct virtual_pad *pad, int player);
void virtual_pad_finish(struct virtual_pad *pad);

/* Waits a few seconds at most, until udev has told of them and let the user at them. */
void virtual_pads_await_udev(const struct virtual_pad *pads, int count);

void virtual_pad_answer(struct virtual_pad *pad, double now);

/* Has the player's own motors follow the effects. */
void virtual_pad_rumble(struct virtual_pad *pad, interact_client *client, double now);
