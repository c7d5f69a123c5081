/*
 * A pad that one of SDL's own drivers reads through /dev/hidraw*, where the user may open that.
 * This is what gives light bars, player lights and a pair of Joy-Cons.
 */
#pragma once

#include "brake.h"
#include "database.h"
#include "pad.h"

enum {
    SENSOR_COUNT = 2,
    MAX_PAD_NODES = 2, /* of a pair of Joy-Cons */
};

/* What the backend does for its pads. */
struct hidraw_owner {
    struct backend_host *host;
    struct udev *udev;
    const struct database *database;
    void (*wake)(void *data);           /* a pad has news */
    void (*follow_outputs)(void *data); /* its motors or its player may have changed */
    void (*follow_exclusive)(void *data);
    void *data;
};

struct hidraw_pad {
    struct pad pad; /* first, so that a pointer to it is one to this */
    struct hidraw_pad *next;
    const struct hidraw_owner *owner;
    SDL_JoystickID id;
    SDL_Joystick *joystick;
    SDL_GameController *controller; /* NULL for a raw joystick */
    struct pad_model model;
    struct model_line line;
    bool is_exclusive;

    /* SDL has no descriptor to wait on, so we open the node a second time. */
    int fd; /* -1 for a pair of Joy-Cons, which has no node of its own */
    struct backend_watch *watch;
    bool is_paused;
    bool is_fresh;    /* its whole state has to be read */
    bool is_outdated; /* the node's queue filled up during a pause, and nothing has come since */

    struct motors {
        Uint16 levels[2][2]; /* of the grips, and of the triggers */
        Uint64 quiet_from;   /* in SDL's ticks */
        Uint64 repeat_at;    /* when the levels are to be sent once more, or 0 */
        Uint64 held_off_at;  /* when the brakes were last told that the motors run; else 0 */
        bool has_tried_brakes;
        struct brake *brakes[MAX_PAD_NODES];
    } motors;

    struct senses {
        struct device *motion;
        struct device *touchpad;
        union value sums[SENSOR_COUNT];
        unsigned counts[SENSOR_COUNT];
    } senses;

    double battery_level;   /* as the daemon was last told */
    bool is_light_bar_held; /* by a game */
};

/* True if SDL's joystick at that index is read by one of its own drivers. */
bool hidraw_pad_is_at(int index);

/* Returns NULL, having logged why, if SDL cannot open it. It has no device yet. */
struct hidraw_pad *hidraw_pad_open(const struct hidraw_owner *owner, int index);

/* `event_node` is the one that the kernel has made of the same pad; it may be NULL. */
void hidraw_pad_add_device(struct hidraw_pad *pad, const char *event_node);
void hidraw_pad_close(struct hidraw_pad *pad);

void hidraw_pad_pause(struct hidraw_pad *pad, bool paused);

/* Empties our descriptor. Returns true if there was anything. */
bool hidraw_pad_drain(struct hidraw_pad *pad);

void hidraw_pad_handle_event(struct hidraw_pad *pad, const SDL_Event *event);

/* Call after the events of an update. */
void hidraw_pad_report(struct hidraw_pad *pad);

/* Waits a moment for an outdated pad's next report. Returns true if it had to, and one came. */
bool hidraw_pad_await_report(const struct hidraw_pad *pad);
