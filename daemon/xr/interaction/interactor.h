/* What the files of an interactor share. */
#pragma once

#include "rig.h"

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

/* What its sources say in a step. Poses are in the tracking space. */
struct reading {
    bool aims;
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

/* What it has found, in the scene. */
struct target {
    struct hit hit;    /* an id of 0 for the keyboard, and for a line that ends in the air */
    node_id candidate; /* the id, if that is something to hover over */
    int cap;
    enum reach reach;
    vec3s line[MAX_SAMPLES];
    size_t line_count;
};

struct hold {
    node_id id;
    enum reach reach;
    vec3s anchor;         /* where it was taken: from the hand, or on the node if poked */
    vec3s normal;         /* there, in the node's space */
    struct pose offset;   /* of the node from the anchor, turned as the hand is */
    struct pose pose;     /* that the node should take */
    struct motion motion; /* of that, in the tracking space */
    struct grip *grip;    /* NULL unless the node is a part of a control, which is never carried */
    vec3s lever_point;    /* that works the control, from the hand */
};

struct interactor {
    struct reading now;
    struct reading before;
    struct hold hold;
    struct target target;
    node_id hover;
    node_id awaited; /* it was pressed for, but is in another hand */
    nanoseconds hover_start;
    int hovered_cap;
    int pressed_cap;
    enum reach cap_reach;
    bool dwelt; /* on what it hovers over */
    bool teleporting;

    char name[MAX_NAME + 1];
    struct keys keys;
    struct keys updates; /* those of them that the game has set */
    struct sources sources;
    path_id outputs[INTERACTOR_OUTPUT_COUNT];
};

/* rig.c */
struct rig_event *rig_add_event(struct rig *rig, const char *name,
                                const struct interactor *interactor, node_id id);

/* interactor.c: all of a player's let go before any takes, so that a hand can pass to another. */
void interactor_let_go(struct rig *rig, struct interactor *interactor);
void interactor_take(struct rig *rig, struct interactor *interactor);
void interactor_forget_keyboard(struct interactor *interactor);
float interactor_dwell_progress(const struct rig *rig, const struct interactor *interactor);
bool interactor_needs_ticks(const struct interactor *interactor);

/* search.c */
void interactor_read(const struct rig *rig, struct interactor *interactor);

/* Touch comes before the ray. A node with no room for such a claim is not there. */
void search_target(struct rig *rig, const struct interactor *interactor, enum claim_kind claim,
                   struct target *out_target);

/* Whether the fingertip has gone into something from the front since the last step. */
bool search_poke(struct rig *rig, const struct interactor *interactor, struct target *out_target);

struct scene_filter filter_only(node_id *id);
bool interactor_accepts(const struct rig *rig, const struct interactor *interactor, node_id id,
                        const struct node_state *state);

/* line.c: the points of the whole line, with nothing in its way. Returns how many. */
size_t line_sample(const struct rig *rig, const struct interactor *interactor,
                   vec3s out_points[MAX_SAMPLES]);

/* hold.c */
void hold_begin(const struct rig *rig, struct interactor *interactor, const struct target *target);

/* Returns false once there is no more to hold. The hand is where it is now. */
bool hold_follow(const struct rig *rig, struct interactor *interactor);

/* The grip or the aim that holds, in the tracking space. Returns whether it is tracked. */
bool hold_find_hand(const struct interactor *interactor, struct pose *out_hand);

/* Moves it in and out, and rotates it. */
void hold_steer(const struct rig *rig, struct interactor *interactor);

/* Where the held node is taken, with the line that leads there. */
void hold_describe(const struct rig *rig, struct interactor *interactor);

/* handling.c: a hold on a control. The first does nothing for any other node. */
void handling_begin(const struct rig *rig, struct interactor *interactor,
                    const struct target *target);
bool handling_follow(const struct rig *rig, struct interactor *interactor);
void handling_steer(const struct rig *rig, const struct interactor *interactor);

/* outputs.c */
void outputs_add(struct path_tree *tree, struct interactor *interactor);
void outputs_write(const struct rig *rig, const struct interactor *interactor);
