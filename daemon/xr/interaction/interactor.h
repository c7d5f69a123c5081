/*
 * An interactor is a hand, a gaze or a cursor with which a player hovers over nodes, selects them,
 * types and teleports. Nothing outside this folder includes this header.
 */
#pragma once

#include "avatar.h"

/* How an interactor reaches its target. */
enum reach {
    REACH_RAY,
    REACH_GRIP,
    REACH_POKE,
    REACH_DWELL,
};

enum output {
    OUTPUT_MODE,
    OUTPUT_HOVER,
    OUTPUT_SELECT,
    OUTPUT_HIT,
    OUTPUT_NORMAL,
    OUTPUT_LINE,
    OUTPUT_BOX,
    OUTPUT_HELD,
    OUTPUT_COLOR,
    OUTPUT_BOX_COLOR,
    OUTPUT_PROGRESS,
    OUTPUT_HAND_POSE,
    OUTPUT_HAND_TARGET,
    OUTPUT_HAND_GRIP,
    INTERACTOR_OUTPUT_COUNT,
};

/* The values of an interactor's sources in one step. Poses are in the tracking space. */
struct reading {
    bool aims; /* these three say which of the poses are tracked */
    bool grips;
    bool points;
    struct pose aim;
    struct pose grip;
    struct pose fingertip;
    bool select;
    bool activate;
    bool teleport;
    float move;
    float rotate;
};

/* What an interactor points at or touches, in the scene's space. */
struct target {
    struct hit hit;    /* an id of 0 for the keyboard, and for a line that ends in the air */
    node_id candidate; /* the id, if that is something to hover over */
    int cap;
    enum reach reach;
    vec3s line[MAX_SAMPLES];
    size_t line_count;
};

/* A selection, for as long as it lasts. */
struct hold {
    node_id id;
    enum reach reach;
    vec3s anchor;         /* where it was taken: from the hand, or on the node if poked */
    vec3s normal;         /* there, in the node's space */
    struct pose offset;   /* of the node from the anchor, turned as the hand is */
    struct pose pose;     /* that the node should take */
    struct motion motion; /* of that, in the tracking space */
    struct grip *grip;    /* NULL unless the node is a part of a control, which is never carried */
    vec3s contact_point;  /* that works the control, from the hand */
};

struct interactor {
    struct reading now;
    struct reading before;
    struct hold hold;
    struct target target;
    node_id hover;
    node_id awaited; /* a node that it tries to select, but that another hand still holds */
    nanoseconds hover_start;
    int hovered_cap;
    int pressed_cap;
    enum reach cap_reach;
    bool dwelt; /* it has selected what it hovers over, so dwelling must not do so again */
    bool teleporting;

    char name[MAX_NAME + 1];
    struct keys keys;
    struct keys updates; /* those of them that the game has set */
    struct sources sources;
    path_id outputs[INTERACTOR_OUTPUT_COUNT];
};

static inline bool interactor_is_hovering(const struct interactor *interactor)
{
    return interactor->hover || interactor->hovered_cap != NO_CAP;
}

/* Gives the grip or the aim that holds, in the tracking space. Returns whether it is tracked. */
static inline bool hold_find_hand(const struct interactor *interactor, struct pose *out_hand)
{
    if (interactor->hold.reach == REACH_GRIP) {
        *out_hand = interactor->now.grip;
        return interactor->now.grips;
    }
    *out_hand = interactor->now.aim;
    return interactor->now.aims;
}

/*
 * The two halves of a step. All of a player's interactors let go before any of them takes, so that
 * a node can pass from one hand to the other.
 */
void interactor_let_go(struct avatar *avatar, struct interactor *interactor);
void interactor_take(struct avatar *avatar, struct interactor *interactor);

void interactor_forget_keyboard(struct interactor *interactor);

/* Returns from 0 to 1 how near it is to selecting by resting on its target. */
float interactor_dwell_progress(const struct avatar *avatar, const struct interactor *interactor);

/* True if time alone can change something. */
bool interactor_needs_ticks(const struct interactor *interactor);
