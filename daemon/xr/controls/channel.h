/* One value under /control: its positions, who has a say in its target, and its way there. */
#pragma once

#include <sys/queue.h>

#include "description.h"
#include "nanoseconds.h"
#include "path_tree.h"
#include "travel.h"

enum {
    NO_STEP = -1
};

/* Of the left and of the right hand, a bit for each player. */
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
    nanoseconds time;  /* of the state; a rig that makes up for missed steps can be behind it */
    nanoseconds lapse; /* when a spring takes it back from a target that nobody holds; or NEVER */
    bool moving;       /* or waiting for that */
    int steps[2];      /* the last that it has reached before its latest target, and since */

    struct request request;
    bool request_waits;      /* for the hands to let go */
    unsigned grips;          /* hands, fingertips and rays */
    double wish;             /* where those would have it, past the ends too */
    struct hand_set feelers; /* those of them that feel its steps */

    /* For channel_table.c. */
    char *name;
    char *key;             /* the action that works it */
    struct channel *alike; /* another with that key */
    path_id path;
    unsigned users;
    bool restored;                 /* it keeps its value for a control that is yet to come */
    bool listed;                   /* among those that have changed */
    LIST_HEAD(, control) controls; /* that show it */
};

/* The first puts it at its first position; the second keeps it as near as the new range allows. */
void channel_start(struct channel *channel, const struct response *response);
void channel_adapt(struct channel *channel, const struct response *response, nanoseconds now);
void channel_place(struct channel *channel, double value, nanoseconds now);

void channel_catch_up(struct channel *channel, nanoseconds now);
bool channel_has_steps(const struct channel *channel);
void channel_forget_steps(struct channel *channel);
double channel_step_value(const struct channel *channel, int step);

/* From 0 at the least value to 1 at the greatest. */
double channel_fraction(const struct channel *channel, const struct response *response);

/* For actions and the game. */
void channel_ask(struct channel *channel, struct request request, nanoseconds now);

/* What a press asks for: a sprung one goes to its end, a latch flips, and others go one step on. */
struct request channel_press(const struct channel *channel);

/* What an axis asks for: -1 and 1 are the ends, and 0 is the value nearest to 0. */
struct request channel_tilt(const struct channel *channel, double axis);

/* What notches of a wheel ask for: each is a step, or a twentieth of the range. */
struct request channel_notch(const struct channel *channel, double notches);

/* For hands, which come first. With several, each has its share in a push. */
void channel_grip(struct channel *channel, nanoseconds now);
void channel_grip_press(struct channel *channel, nanoseconds now);
void channel_push(struct channel *channel, double change, nanoseconds now);
void channel_release(struct channel *channel, nanoseconds now);
