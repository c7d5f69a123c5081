/*
 * The pads that a game forwards. pads.c sends their input to the daemon, and pad_outputs.c gives
 * the game's handler what comes back.
 */
#pragma once

#include "interact_window.h"

enum {
    PAD_ID_SIZE = 48,
    PAD_SENSOR_COUNT = 2, /* the gyro and the accelerometer */
    PAD_MOTOR_PAIRS = 2,  /* indexed by interact_pad_output */
};

/* The samples of a sensor since the last poll. */
struct pad_samples {
    double sum[3];
    unsigned count;
};

struct forwarded_pad {
    struct forwarded_pad *next;
    int64_t number; /* the engine's */
    unsigned features;

    /* The ids of its devices. The last two are parts of the first. */
    char id[PAD_ID_SIZE];
    char motion_id[PAD_ID_SIZE];
    char touchpad_id[PAD_ID_SIZE];

    struct pad_samples samples[PAD_SENSOR_COUNT];
    double sampled_at;

    float motors[PAD_MOTOR_PAIRS][2]; /* as the handler last got them */
    double renewal;                   /* when it is to get them again; 0 while they stand still */
    int64_t player;                   /* whose colour the light bar shows when it is given back */
    bool is_lit;                      /* a game has set the light bar */
};

/* All zeros is none. */
struct pads {
    struct forwarded_pad *first;
    interact_pad_handler handler;
    void *handler_data;
};

/* Sends the mean of each sensor's samples. Call it at the start of a poll. */
void pads_send_motion(interact_client *client);

/* Stops the motors and gives back the lights, as pads_rest() does, and frees the pads. */
void pads_finish(struct pads *pads);

/* Takes an event of the daemon's. Returns true if it was an output for one of the pads. */
bool pads_hear_event(struct pads *pads, const interact_data *event, bool has_focus);

/* Has the handler run the motors again before their time is up. Call it in each poll. */
void pads_renew_motors(struct pads *pads);

void pads_stop_motors(struct pads *pads);

/* Stops the motors and gives back the lights, since the daemon that drove them is gone. */
void pads_rest(struct pads *pads);
void pad_rest(const struct pads *pads, struct forwarded_pad *pad);
