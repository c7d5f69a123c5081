/*
 * An interactor is a hand, a gaze or a cursor with which a player hovers over nodes, selects them,
 * types and teleports. Nothing outside this folder includes this header.
 *
 *     reading --> search --> target --> hover
 *                              |
 *                              +--> typing
 *                              +--> teleport
 *                              +--> hold --+--> carry, with attach and socket: things
 *                                          +--> handling: controls
 *                                          +--> surface: panels, and what is poked
 *                                          +--> climb
 */
#pragma once

#include "avatar.h"

/* Metres between a hand and what it cannot carry, past which it lets go. */
#define LONGEST_STRETCH 0.75F

/* How an interactor reaches its target. */
enum reach {
    REACH_RAY,
    REACH_GAZE, /* the eyes have found it, and a hand moves it from where that is */
    REACH_GRIP,
    REACH_POKE,
    REACH_DWELL,
};

enum output {
    OUTPUT_MODE,
    OUTPUT_HOVER,
    OUTPUT_SELECT,
    OUTPUT_HIT,
    OUTPUT_LOCAL_HIT,
    OUTPUT_PART,
    OUTPUT_NORMAL,
    OUTPUT_LINE,
    OUTPUT_LANDING,
    OUTPUT_BOX,
    OUTPUT_HELD,
    OUTPUT_HELD_IN_HAND,
    OUTPUT_HELD_SCALE,
    OUTPUT_SOCKET,
    OUTPUT_SOCKET_POSE,
    OUTPUT_DRAG,
    OUTPUT_SCROLL,
    OUTPUT_USES_STICK,
    OUTPUT_COLOR,
    OUTPUT_BOX_COLOR,
    OUTPUT_PROGRESS,
    OUTPUT_HAND_POSE,
    OUTPUT_HAND_TARGET,
    OUTPUT_HAND_GRIP,
    INTERACTOR_OUTPUT_COUNT,
};

enum button {
    BUTTON_NONE, /* it is never down */
    BUTTON_SELECT,
    BUTTON_GRAB,
    BUTTON_ACTIVATE,
    BUTTON_TELEPORT,
    BUTTON_COUNT,
};

enum tip {
    TIP_NONE,
    TIP_FINGER,
    TIP_CONTROLLER,
};

/*
 * The values of an interactor's sources in one step. Poses are in the tracking space, and one that
 * is not tracked stays where it was.
 */
struct reading {
    bool is_on;
    bool aims; /* these three say which of the poses are tracked */
    bool grips;
    enum tip tip;
    struct pose aim;
    struct pose grip;
    struct pose fingertip;
    bool pokes;            /* there is a tip, and it is not that of a curled finger */
    enum hand_choice hand; /* its own, or the one that a gaze has borrowed */
    bool is_bare_and_closed;
    bool is_index_free; /* of a fist that holds something with its other three fingers */
    bool buttons[BUTTON_COUNT];
    float move;
    float rotate;
};

enum object_kind {
    OBJECT_PLAIN,
    OBJECT_PANEL,
    OBJECT_CLIMB,
    OBJECT_BUTTON,
    OBJECT_CONTROL, /* of any other type */
};

/* Where a teleport would put the player. */
struct landing {
    struct pose pose; /* on the ground, with their heading */
    bool turns;       /* else they keep the heading that they have by then */
};

/*
 * The player's choice of a heading, while they aim a teleport. Angles are radians, anticlockwise.
 */
struct facing {
    float turn;       /* from the heading of the aim */
    float first_roll; /* of the wrist, which chooses unless a stick does */
    bool is_by_stick;
};

/* What an interactor points at or touches, in the scene's space. */
struct target {
    struct hit hit;        /* an id of 0 for the keyboard, and for a line that ends in the air */
    node_id candidate;     /* the object that was hit, if that is something to hover over */
    enum object_kind kind; /* of the candidate */
    bool is_near_miss;
    int cap;
    enum reach reach;
    vec3s line[MAX_SAMPLES];
    size_t line_count;
    struct landing landing; /* of a teleport that has a candidate */
};

/*
 * One hand's part in carrying a thing. A thing's size is the largest part of its scale. Points on
 * it are metres along its axes at a size of 1, so that they stay where they are as it grows.
 */
struct carry {
    struct pose offset; /* of the thing from the pivot, turned as the hand is */
    float offset_size;  /* the size for which that holds */
    vec3s pivot;        /* from the hand: the end of its ray, or zeros */
    vec3s taken;        /* the point on the thing that was hit */
    vec3s span;         /* of rank 1: from the leader's point on the thing to its own */
    size_t rank;        /* among the player's hands on the thing: 0 leads, and 1 aims it */

    node_id attach;     /* the attach point that the hand is on, or 0 */
    vec3s attach_point; /* where that is on the thing */
    bool snaps;         /* while the hand leads, the thing has `snapped` as its rotation */
    versors snapped;    /* from the hand */

    struct pose glide; /* the offset from which it is on its way */
    nanoseconds glide_end;
    bool is_pulled;

    float size;
    struct pose in_room;  /* where the thing should be, in the tracking space */
    struct motion motion; /* of `in_room` */
};

enum hold_kind {
    HOLD_CARRY,
    HOLD_CONTROL,
    HOLD_PANEL,
    HOLD_CLIMB,
    HOLD_TOUCH, /* a poke or a dwell on a thing, which stays where it is */
};

/* A selection, for as long as it lasts. */
struct hold {
    node_id id;
    node_id part; /* the collider by which it was taken */
    enum hold_kind kind;
    enum reach reach;
    enum button button;     /* that keeps it */
    nanoseconds lost_since; /* NEVER while the hand is tracked */
    vec3s anchor;           /* where it is held, in the node's space */
    vec3s normal;           /* there, along the node's axes */
    struct pose pose;       /* that the node has, or should take */
    vec3s shift;            /* from the grip to what the eyes found, in the tracking space */

    /* Of a thing that is carried. */
    struct carry carry;
    struct pose seat; /* the point on it that goes into a socket */
    node_id socket;   /* that would catch it, or 0 */
    struct pose socket_pose;

    /* Of a control. */
    struct grip *grip;
    vec3s contact_point;  /* that works it, from the hand */
    vec3s anchor_in_room; /* as it was taken */
    unsigned leaps;       /* of the origin, as it was taken */

    /* Of what is climbed. */
    vec3s pin;           /* where the hand is to stay, in the node's space */
    uint64_t order;      /* of the hands that climb, the one with the highest moves the player */
    nanoseconds read_at; /* when the hand's pose last changed */
    vec3s head;          /* where the head was then, in the tracking space */

    /* Of a panel. */
    vec3s first_anchor;
    bool is_dragging;
};

struct interactor {
    struct reading now;
    struct reading before;
    struct hold hold;
    struct target target;
    node_id hover;
    node_id awaited; /* a node that it tries to select, but that another hand still holds */
    enum button awaiting_button;
    nanoseconds hover_start;
    int hovered_cap;
    int pressed_cap;
    enum reach cap_reach;
    bool dwelt; /* it has selected what it hovers over, so dwelling must not do so again */
    bool teleporting;
    struct facing facing;
    bool has_stick; /* `move` and `rotate` are its to use, and should move nobody */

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

static inline bool interactor_has_pressed(const struct interactor *interactor, enum button button)
{
    return interactor->now.buttons[button] && !interactor->before.buttons[button];
}

/* Whether the pose by which it holds is tracked. */
static inline bool hold_is_tracked(const struct interactor *interactor)
{
    enum reach reach = interactor->hold.reach;
    if (reach == REACH_POKE)
        return interactor->now.pokes && interactor->now.tip == interactor->before.tip;
    if (reach == REACH_GRIP || reach == REACH_GAZE)
        return interactor->now.grips;
    return interactor->now.aims;
}

/* Returns the pose by which it holds, in the tracking space. */
static inline struct pose hold_hand(const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    const struct hold *hold = &interactor->hold;
    if (hold->reach == REACH_POKE)
        return now->fingertip;
    if (hold->reach == REACH_GRIP || hold->reach == REACH_GAZE)
        return (struct pose){glms_vec3_add(now->grip.position, hold->shift), now->grip.rotation};
    return now->aim;
}

/*
 * The three parts of a step. All of a player's interactors go through one before any goes on to the
 * next, so that a node can pass from one hand to the other, and two hands agree on where it is.
 */
void interactor_let_go(struct avatar *avatar, struct interactor *interactor);
void interactor_take(struct avatar *avatar, struct interactor *interactor);
void interactor_settle(struct avatar *avatar, struct interactor *interactor);

/* Returns from 0 to 1 how near it is to selecting by resting on its target. */
float interactor_dwell_progress(const struct avatar *avatar, const struct interactor *interactor);

/* True if time alone can change something. */
bool interactor_needs_ticks(const struct interactor *interactor);
