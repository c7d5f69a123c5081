/*
 * The search follows the animation itself, not the amounts that the input happens to take, and no
 * bead moves further between two tests than its distance from the collider. So a squeeze of any
 * speed stops in the same place, even against a single triangle.
 */
#include "squeeze.h"

#include "skeleton.h"

/* Metres. */
static const float FINGER_RADIUS = 0.008F;
static const float SHORTEST_STRIDE = 0.0005F; /* and so the most that a finger sinks in */
static const float LONGEST_STRIDE = 0.05F;
static const float LONGEST_MESH_STRIDE = 0.012F; /* the further it looks, the more triangles */
static const float EMBEDDED = 0.005F; /* a surface that crosses a bone is this near to a bead */
static const float ROUNDING = 1e-5F;

/* Of the amount. Beads that are due within the second share one posing of the finger. */
static const float LEAST_ADVANCE = 1.0F / 4096;
static const float SOON = 1.0F / 64;

enum {
    MAX_TESTS = 1500, /* distance tests of one hand in one step */
    MEAN_TESTS = 64,  /* how many a step may take on average */
    MESH_WEIGHT = 4,  /* a test against a mesh counts as this many */
    MAX_DEBT = 3 * MAX_TESTS,
};

/* Returns how far along its phalanx a bead lies, from 0 at the base to 1. */
static float share_of(int bead)
{
    return (float)(bead % BEADS_OF_A_PHALANX + 1) / BEADS_OF_A_PHALANX;
}

static vec3s centre_of(int bead, int side, const vec3s joints[FINGER_JOINTS])
{
    int phalanx = bead / BEADS_OF_A_PHALANX;
    vec3s centre = glms_vec3_lerp(joints[phalanx], joints[phalanx + 1], share_of(bead));
    return point_on_side(side, centre);
}

void squeeze_init(struct squeeze *squeeze, const struct grasp *grasp)
{
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        struct finger_search *search = &squeeze->fresh[finger];
        vec3s base;
        const float *lengths = skeleton_finger(finger, &base);
        float turning = 0;
        float base_speed = 0;
        *search =
            (struct finger_search){.stops = {INFINITY, INFINITY, INFINITY}, .touch = INFINITY};
        for (int i = 0; i < BEADS; i++) {
            int phalanx = i / BEADS_OF_A_PHALANX;
            if (i % BEADS_OF_A_PHALANX == 0) {
                turning += phalanx_speed(grasp, finger, phalanx);
                if (i > 0)
                    base_speed = search->beads[i - 1].speed;
            }
            search->beads[i].speed = base_speed + turning * lengths[phalanx] * share_of(i);
        }
    }
    squeeze_restart(squeeze, 0);
}

void squeeze_restart(struct squeeze *squeeze, float least)
{
    memcpy(squeeze->fingers, squeeze->fresh, sizeof squeeze->fingers);
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        squeeze->fingers[finger].clear = least;
    squeeze->has_placed_thumb = false;
}

bool squeeze_is_rested(const struct squeeze *squeeze)
{
    return squeeze->debt < MAX_TESTS;
}

void squeeze_amounts(const struct squeeze *squeeze, int finger, float amount,
                     float out_amounts[PHALANGES])
{
    const struct finger_search *search = &squeeze->fingers[finger];
    for (int i = 0; i < PHALANGES; i++)
        out_amounts[i] = glm_min(glm_min(amount, search->clear), search->stops[i]);
}

float squeeze_touch(const struct squeeze *squeeze, int finger)
{
    return squeeze->fingers[finger].touch;
}

/* A bead that begins against the collider meets it only by going deeper. */
static bool bead_meets(struct bead *bead, float distance, float amount)
{
    bool meets = distance == 0 || distance < bead->clearance - ROUNDING;
    bead->clearance = glm_min(glm_max(bead->clearance, distance), FINGER_RADIUS);
    float stride = glm_max(distance - FINGER_RADIUS, SHORTEST_STRIDE);
    bead->due = INFINITY;
    if (bead->speed > 0)
        bead->due = amount + glm_max(stride / bead->speed, LEAST_ADVANCE);
    return meets;
}

/* The joints before a phalanx that touches stop with it. Those after it go on, and wrap around. */
static void stop_at(struct finger_search *search, int phalanx)
{
    search->touch = glm_min(search->touch, search->clear);
    for (int i = 0; i <= phalanx; i++)
        search->stops[i] = glm_min(search->stops[i], search->clear);
    for (int i = 0; i < (phalanx + 1) * BEADS_OF_A_PHALANX; i++)
        search->beads[i].due = INFINITY;
}

/* Tests the beads that are due, and returns how many that was. */
static int advance(struct finger_search *search, int side, const struct collider *collider,
                   const vec3s joints[FINGER_JOINTS])
{
    int tests = 0;
    float next = INFINITY;
    float stride = collider->mesh ? LONGEST_MESH_STRIDE : LONGEST_STRIDE;
    for (int i = BEADS - 1; i >= 0; i--) {
        struct bead *bead = &search->beads[i];
        if (bead->due <= search->clear + SOON) {
            float distance = collider_distance(collider, centre_of(i, side, joints), FINGER_RADIUS,
                                               FINGER_RADIUS + stride);
            if (bead_meets(bead, distance, search->clear))
                stop_at(search, i / BEADS_OF_A_PHALANX);
            tests++;
        }
        next = glm_min(next, bead->due);
    }
    search->clear = next;
    return tests;
}

static bool is_in_collider(const struct collider *collider, vec3s point)
{
    return collider_distance(collider, point, EMBEDDED, FINGER_RADIUS) < EMBEDDED;
}

/*
 * A hilt that lies across the palm runs through the open thumb, which would then never get round
 * it. So a thumb that begins in the collider closes freely, if that brings its tip out in the open.
 * If not, only its tip feels the collider.
 */
static void place_thumb(struct finger_search *search, const struct grasp *grasp, int side,
                        const struct collider *collider)
{
    vec3s joints[FINGER_JOINTS];
    finger_pose(grasp, 0, (float[]){search->clear, search->clear, search->clear}, joints);
    bool is_embedded = false;
    for (int i = 0; i < BEADS && !is_embedded; i++)
        is_embedded = is_in_collider(collider, centre_of(i, side, joints));
    if (!is_embedded)
        return;
    search->touch = search->clear;
    for (int i = 0; i < BEADS - 1; i++)
        search->beads[i].due = INFINITY;

    finger_pose(grasp, 0, (float[]){1, 1, 1}, joints);
    if (!is_in_collider(collider, centre_of(BEADS - 1, side, joints)))
        search->beads[BEADS - 1].due = INFINITY;
}

bool squeeze_search(struct squeeze *squeeze, const struct grasp *grasp, int side,
                    const struct collider *collider, float amount)
{
    int tests = 0;
    if (!squeeze->has_placed_thumb) {
        place_thumb(&squeeze->fingers[0], grasp, side, collider);
        squeeze->has_placed_thumb = true;
        tests += BEADS;
    }
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        struct finger_search *search = &squeeze->fingers[finger];
        while (search->clear < amount && tests < MAX_TESTS) {
            float amounts[PHALANGES];
            vec3s joints[FINGER_JOINTS];
            squeeze_amounts(squeeze, finger, amount, amounts);
            finger_pose(grasp, finger, amounts, joints);
            tests += advance(search, side, collider, joints);
        }
    }
    int weight = collider->mesh ? MESH_WEIGHT : 1;
    squeeze->debt += tests * weight - MEAN_TESTS;
    if (squeeze->debt < 0)
        squeeze->debt = 0;
    if (squeeze->debt > MAX_DEBT)
        squeeze->debt = MAX_DEBT;
    return tests < MAX_TESTS;
}
