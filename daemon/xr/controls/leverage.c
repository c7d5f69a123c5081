#include "leverage.h"

/* Metres from the axis. Nearer than these, going round it is mostly tremor. */
static const float HAND_ARM = 0.03F;
static const float FINE_ARM = 0.003F;
static const float KNOB_RAY_ARM = 0.015F;

/* A hand further from the axis than this holds a wheel's rim, and its wrist does not count. */
static const float KNOB_ARM = 0.1F;

static const double FULL_SWEEP = 0.35;   /* radians of a ray's drag, from one end to the other */
static const double DEPTH_WEIGHT = 0.01; /* of being off along a ray, against being beside it */
static const float SQUARELY = 0.7F; /* the cosine past which a fingertip pushes and cannot drag */

enum {
    SEARCH_ROUNDS = 48,
};

/* Projects a vector onto the plane in which the control turns. */
static vec2s flat(const struct animation *animation, vec3s vector)
{
    return (vec2s){{vector.raw[(animation->axis + 1) % 3], vector.raw[(animation->axis + 2) % 3]}};
}

static float arm_of(const struct animation *animation, vec3s point)
{
    return glms_vec2_norm(flat(animation, point));
}

/* Returns the distance from the axis within which a turn of the wrist turns the control. */
static float longest_twist_arm(enum contact contact, bool is_round)
{
    if (is_round)
        return KNOB_ARM;
    if (contact == CONTACT_RAY)
        return FINE_ARM;
    return HAND_ARM;
}

/* Returns 1 or -1 if a fingertip meets the surface squarely, and so can only push. Else 0. */
static int push_direction(const struct animation *animation, vec3s point, vec3s normal)
{
    float push = -glms_vec3_dot(glms_vec3_normalize(normal), animation_way(animation, point));
    if (push > SQUARELY)
        return 1;
    if (push < -SQUARELY)
        return -1;
    return 0;
}

void leverage_init(struct leverage *leverage, enum contact contact, enum control_type type,
                   const struct animation *animation, double amount,
                   const struct mounted_hand *hand, vec3s normal)
{
    *leverage = (struct leverage){
        .contact = contact,
        .animation = *animation,
        .start = *hand,
        .start_amount = amount,
        .last_point = hand->point,
    };
    if (contact == CONTACT_FINGERTIP) {
        leverage->only_direction = push_direction(animation, hand->point, normal);
    } else if (animation->rotates) {
        bool is_round = type == CONTROL_KNOB || type == CONTROL_SHAFT;
        float arm = arm_of(animation, hand->point);
        float longest_drag_arm = is_round ? KNOB_RAY_ARM : FINE_ARM;
        leverage->twists = arm < longest_twist_arm(contact, is_round);
        leverage->drags = contact == CONTACT_RAY && arm < longest_drag_arm;
    }
}

/* Returns how far the hand has gone round the axis. Small angles add up to any number of turns. */
static double orbit(struct leverage *leverage, vec3s point)
{
    vec2s from = flat(&leverage->animation, leverage->last_point);
    vec2s to = flat(&leverage->animation, point);
    float full_arm = leverage->twists ? HAND_ARM : FINE_ARM;
    float share = fminf(glms_vec2_norm(from) * glms_vec2_norm(to) / (full_arm * full_arm), 1);
    leverage->last_point = point;
    return leverage->shift + share * atan2f(glms_vec2_cross(from, to), glms_vec2_dot(from, to));
}

/* The turn about the axis that best carries the hand's first axes into its present ones. */
static double twist(const struct leverage *leverage, const struct mounted_hand *hand)
{
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < 3; i++) {
        vec2s from = flat(&leverage->animation, leverage->start.axes[i]);
        vec2s to = flat(&leverage->animation, hand->axes[i]);
        sine += glms_vec2_cross(from, to);
        cosine += glms_vec2_dot(from, to);
    }
    return leverage->twist + remainder(atan2(sine, cosine) - leverage->twist, 2 * M_PI);
}

static double weighted_dot(vec3s a, vec3s b, vec3s ray)
{
    return glms_vec3_dot(a, b) - (1 - DEPTH_WEIGHT) * glms_vec3_dot(a, ray) * glms_vec3_dot(b, ray);
}

static vec3s miss_at(const struct leverage *leverage, const struct mounted_hand *hand, double shift)
{
    struct pose offset = animation_offset(&leverage->animation, leverage->start_amount + shift);
    return glms_vec3_sub(hand->point, point_within(offset, hand->taken));
}

static double miss_squared(const struct leverage *leverage, const struct mounted_hand *hand,
                           double shift)
{
    vec3s miss = miss_at(leverage, hand, shift);
    return weighted_dot(miss, miss, hand->axes[2]);
}

/* Brings the point that was taken as near to the ray as it goes, without a jump to the far side. */
static double follow_ray(const struct leverage *leverage, const struct mounted_hand *hand)
{
    if (!leverage->animation.rotates) {
        vec3s way = animation_way(&leverage->animation, hand->point);
        return weighted_dot(miss_at(leverage, hand, 0), way, hand->axes[2]) /
               weighted_dot(way, way, hand->axes[2]);
    }
    double shift = leverage->shift;
    double least = miss_squared(leverage, hand, shift);
    double step = 0.25;
    for (int round = 0; round < SEARCH_ROUNDS && fabs(step) > 1e-4; round++) {
        double miss = miss_squared(leverage, hand, shift + step);
        if (miss < least) {
            least = miss;
            shift += step;
        } else {
            if (step < 0)
                step /= 2;
            step = -step;
        }
    }
    return shift;
}

static double drag(const struct leverage *leverage, const struct mounted_hand *hand)
{
    const vec3s *start = leverage->start.axes;
    double sweep = -glms_vec3_dot(hand->axes[2], glms_vec3_add(start[0], start[1]));
    return sweep / FULL_SWEEP * (leverage->animation.at_max - leverage->animation.at_min);
}

static double shift_of(struct leverage *leverage, const struct mounted_hand *hand)
{
    int axis = leverage->animation.axis;
    if (leverage->contact == CONTACT_RAY && leverage->drags)
        return drag(leverage, hand);
    if (leverage->contact == CONTACT_RAY)
        return follow_ray(leverage, hand);
    if (leverage->animation.rotates)
        return orbit(leverage, hand->point);
    return hand->point.raw[axis] - leverage->start.point.raw[axis];
}

/* A hand that both goes round and twists has made one turn, not two. */
double leverage_follow(struct leverage *leverage, const struct mounted_hand *hand)
{
    double shift = shift_of(leverage, hand);
    double turn = 0;
    if (leverage->twists)
        turn = twist(leverage, hand);
    if (!isfinite(shift) || !isfinite(turn))
        return 0;
    leverage->shift = shift;
    leverage->twist = turn;
    double added = fmax(fmax(shift, turn), 0) + fmin(fmin(shift, turn), 0) - leverage->amount;
    if (added * leverage->only_direction < 0)
        return 0;
    leverage->amount += added;
    return added;
}
