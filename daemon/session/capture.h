/*
 * A capture waits for the next input, or chord of inputs, that a player moves on purpose. It is
 * what a game's "press the new button" prompt is made of.
 */
#pragma once

#include "chord.h"
#include "mounts.h"

struct capture_request {
    const struct device_class *device_class; /* NULL for any */
    bool ignores_remaps;  /* the result is the input itself, and not what it acts as */
    bool typed;           /* if not, it takes buttons and halves of axes */
    enum value_type type; /* of the action that it is for, if `typed` */
    nanoseconds deadline;
    nanoseconds asked_at; /* by the host's clock */
};

enum capture_state {
    CAPTURE_WAITING,
    CAPTURE_DONE,
    CAPTURE_FAILED, /* the time is up */
};

struct capture;

/* What the devices hold at this moment does not count. */
struct capture *capture_create(const struct capture_request *request, const struct mounts *mounts);
void capture_destroy(struct capture *capture);

/* Takes the current report of a mounted device. */
enum capture_state capture_report(struct capture *capture, const struct mount *mount,
                                  nanoseconds now);
enum capture_state capture_tick(const struct capture *capture, nanoseconds now);

/* Call after a device has left. True if there is still one that could finish the capture. */
bool capture_can_go_on(const struct capture *capture, const struct mounts *mounts);

/* Returns the class that was asked for, or NULL. */
const struct device_class *capture_class(const struct capture *capture);

bool capture_ignores_remaps(const struct capture *capture);

/* Returns the result of a capture that is done. Its paths last as long as the capture. */
const struct chord *capture_chord(const struct capture *capture);
