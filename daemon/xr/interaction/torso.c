#include "torso.h"

static const vec3s NECK = {{0, -0.1F, 0.1F}}; /* from the eyes; the head turns about it */
static const float FREE_TURN = 45;            /* degrees, each way */
static const float LEAST_TURN = 1e-5F;        /* radians; less is only rounding */

struct pose torso_follow(struct pose torso, struct pose head)
{
    float turn = turn_between(torso.rotation, pose_level(head).rotation).y;
    float excess = turn - glm_clamp(turn, -glm_rad(FREE_TURN), glm_rad(FREE_TURN));
    if (fabsf(excess) > LEAST_TURN)
        torso.rotation =
            glms_quat_normalize(glms_quat_mul(glms_quat(excess, 0, 1, 0), torso.rotation));
    torso.position = point_within(head, NECK);
    return torso;
}
