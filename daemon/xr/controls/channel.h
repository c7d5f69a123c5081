/*
 * A channel is one value under /control, such as the position of a lever. Hands, actions and the
 * game set its target, and it travels there at the speed that its control allows.
 */
#pragma once

#include <sys/queue.h>

#include "description.h"
#include "nanoseconds.h"
#include "pace.h"
#include "path_tree.h"
#include "travel.h"

enum {
    NO_STEP = -1
};

/* A set of hands. For the left side and for the right, it has a bit for each player. */
struct hand_set {
    uint64_t sides[2];
};

/* What an action or the game has asked for. */
struct request {
    enum {
        REQUEST_LET_GO,
        REQUEST_GO_TO,
        REQUEST_HOLD_AT, /* it stands for as long as an input is held */
    } kind;
    double target;
};

struct channel {
    struct response response;
    struct travel_state state;
    struct travel travel;
    nanoseconds travel_start;
    nanoseconds time; /* of the state; an avatar that makes up for missed steps can be behind it */
    nanoseconds return_time; /* when a spring takes it back from its target; or NEVER */
    bool moving;             /* it travels, or waits for the spring */
    int steps[2]; /* the last step that it reached before its latest target was set, and after */

    struct request request;
    bool request_waits;      /* the request applies once the hands let go */
    unsigned grips;          /* how many hands, fingertips and rays hold it */
    double hand_target;      /* where they have pushed it, even past the ends */
    struct pace pace;        /* of that, between the ends */
    struct hand_set holders; /* the hands that get a pulse at each step */

    /* These belong to channel_table.c. */
    char *name;
    char *key;                     /* the name of the action that operates it */
    struct channel *next_with_key; /* another channel that the same action operates */
    path_id path;
    unsigned users;                /* how many controls have it */
    bool restored;                 /* it keeps its value for a control that is yet to come */
    double kept;                   /* what the keeper has last been told */
    bool listed;                   /* it is in the list of changed channels */
    LIST_HEAD(, control) controls; /* those whose nodes move with it */
};

/* Gives a new channel its response, and puts it at the position nearest to 0. */
void channel_start(struct channel *channel, const struct response *response);

/* True if it is at the position that channel_start() gives, or on its way there. */
bool channel_heads_for_start(const struct channel *channel);

/* Changes the response, and keeps the value as near as the new range allows. */
void channel_adapt(struct channel *channel, const struct response *response, nanoseconds now);

/* Jumps to a value, and travels from there to the nearest step. */
void channel_place(struct channel *channel, double value, nanoseconds now);

/* Advances the travel to this time. */
void channel_catch_up(struct channel *channel, nanoseconds now);

/* Steps that the value has reached are kept until they have been reported. */
bool channel_has_steps(const struct channel *channel);
void channel_forget_steps(struct channel *channel);
double channel_step_value(const struct channel *channel, int step);

/* Returns 0 at the response's least value, and 1 at its greatest. */
double channel_fraction(const struct channel *channel, const struct response *response);

/* Takes a request from an action or the game. It waits for as long as a hand holds the channel. */
void channel_ask(struct channel *channel, struct request request, nanoseconds now);

/* What a press asks for: a sprung one goes to its end, a latch flips, and others go one step on. */
struct request channel_press(const struct channel *channel);

/* What an axis asks for: -1 and 1 are the ends, and 0 is the value nearest to 0. */
struct request channel_tilt(const struct channel *channel, double axis);

/* What notches of a wheel ask for: each is a step, or a twentieth of the range. */
struct request channel_notch(const struct channel *channel, double notches);

/* Hands take priority over requests. When several hold a channel, their pushes are averaged. */
void channel_grip(struct channel *channel, nanoseconds now);
void channel_grip_press(struct channel *channel, nanoseconds now);
void channel_push(struct channel *channel, double change, nanoseconds now);
void channel_release(struct channel *channel, nanoseconds now);

/* Forgets how far the hands have pushed it past an end. */
void channel_slip(struct channel *channel);
