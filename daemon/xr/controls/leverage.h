/*
 * How far a hand has turned or moved a control since it took hold. Everything is in the space of
 * the control's mount: its node as the game has placed it, before the animation.
 */
#pragma once

#include "description.h"

enum contact {
    CONTACT_HAND,
    CONTACT_FINGERTIP,
    CONTACT_RAY,
    CONTACT_DWELL,
};

struct mounted_hand {
    vec3s point;   /* of a ray: as far along it as the handle was */
    vec3s axes[3]; /* a ray runs along -Z */
    vec3s taken;   /* where it took hold, as that would be without the control's animation */
};

struct leverage {
    enum contact contact;
    struct animation animation;
    struct mounted_hand start;
    double start_amount;
    bool twists;        /* the wrist's turn counts */
    bool drags;         /* a ray has too little to go round, and sweeps right or up instead */
    int only_direction; /* a fingertip can push one way, 1 or -1; else 0 */
    vec3s last_point;
    double shift;  /* radians or metres that the hand's movement gives */
    double twist;  /* radians that the wrist's turn gives */
    double amount; /* the two combined */
};

/* The normal is that of the surface that a fingertip has entered. */
void leverage_init(struct leverage *leverage, enum contact contact, enum control_type type,
                   const struct animation *animation, double amount,
                   const struct mounted_hand *hand, vec3s normal);

/* Returns the radians or metres that it has added since the last call. */
double leverage_follow(struct leverage *leverage, const struct mounted_hand *hand);
