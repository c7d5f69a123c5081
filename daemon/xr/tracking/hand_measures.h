/* The distances and angles of one hand at one moment, from which its gestures are told. */
#pragma once

#include "joint_names.h"
#include "pose.h"
#include "value.h"

enum {
    FINGER_COUNT = 5
};

/* A number is NAN if a joint that it takes is not tracked. */
struct hand_measures {
    /* From the thumb to the little finger: 0 at rest, and 1 or a little more in a fist. */
    double curls[FINGER_COUNT];
    double outer_curl; /* the least of the middle, ring and little fingers' */
    double least_curl; /* the least of those and the index finger's */

    /* Metres from the thumb's tip to those of two fingers. */
    double index_gap;
    double middle_gap;

    double palm_roll; /* degrees that the palm is turned from facing up, about the hand's length */
    double palm_from_head; /* degrees between the way that it faces and the way to the head */
    double from_view;      /* degrees that the hand is off the middle of the view */

    /* The middle finger's knuckle, with the heading of the head, or else of the hand. */
    struct pose place;
    bool has_place;
};

/* The head need not be tracked. */
struct hand_measures hand_measure(const union value joints[JOINT_COUNT], const union value *head);
