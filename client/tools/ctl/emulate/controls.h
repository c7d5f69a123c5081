/* The buttons and axes of an Xbox pad, and the actions of the stock script that work them. */
#pragma once

#include <interact.h>
#include <libevdev/libevdev.h>

enum {
    BUTTON_COUNT = 17, /* with the D-pad and the triggers' clicks */
    AXIS_COUNT = 8,
};

struct controls {
    interact_path buttons[BUTTON_COUNT];
    interact_path sticks[2];
    interact_path triggers[2];
};

/* What a pad has last been told. It starts as zeros. */
struct control_state {
    bool buttons[BUTTON_COUNT];
    int axes[AXIS_COUNT];
};

void controls_find(struct controls *controls, interact_client *client);
void controls_enable(struct libevdev *model);

/* Writes the last poll's changes to a uinput device, also taps that began and ended within it. */
void controls_report(const struct controls *controls, const interact_client *client, int player,
                     struct control_state *state, int fd);

/* Returns INI text that unbinds every stock key, for the caller to free. */
char *controls_format_unbound_keys(void);
