/*
 * Fingers bend about one axis of their bones, and run along another. Forward is where they point
 * while open, and the palm is where bending takes them. Had the bones run the opposite way, the
 * same rotations would give the other hand, point for point reflected; so the sign of that axis
 * does not matter, as long as the thumb's side is found from the thumb.
 */
#include "axes.h"

#include "alloc.h"
#include "ascii.h"

/* A file's axes, in our space. */
static const vec3s file_axes[] = {{{0, 0, -1}}, {{1, 0, 0}}, {{0, 1, 0}}};

static const float LEAST_BEND = 1e-4F; /* radians */
static const float NEAR_AXIS = 0.9F;   /* a cosine: 26 degrees */
static const float LEAST_FAN = 0.05F;

bool axis_parse(const char *text, vec3s *out_direction)
{
    static const char *const names[] = {"x", "y", "z"};
    float sign = *text == '-' ? -1 : 1;
    if (*text == '-' || *text == '+')
        text++;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (ascii_case_equal(text, names[i])) {
            *out_direction = glms_vec3_scale(file_axes[i], sign);
            return true;
        }
    }
    return false;
}

const char *axis_nearest(vec3s direction)
{
    static const char *const names[][2] = {{"X", "-X"}, {"Y", "-Y"}, {"Z", "-Z"}};
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(file_axes); i++) {
        if (fabsf(glms_vec3_dot(direction, file_axes[i])) >
            fabsf(glms_vec3_dot(direction, file_axes[best])))
            best = i;
    }
    return names[best][glms_vec3_dot(direction, file_axes[best]) < 0];
}

/*
 * Takes a direction from a finger's first phalanx into the wrist's frame, while the hand is open.
 * Returns zero for a finger that the file lacks.
 */
static vec3s open_direction(const struct grasp *grasp, int finger, vec3s direction)
{
    int bone = grasp->phalanges[finger][0];
    if (bone == NO_BONE)
        return GLMS_VEC3_ZERO;
    for (; bone != NO_BONE; bone = grasp->bones[bone].parent)
        direction = glms_quat_rotatev(grasp_local(grasp, 0, bone), direction);
    return direction;
}

static vec3s mean_direction(const struct grasp *grasp, vec3s direction)
{
    vec3s sum = GLMS_VEC3_ZERO;
    for (int finger = 1; finger < FINGER_COUNT; finger++)
        sum = glms_vec3_add(sum, open_direction(grasp, finger, direction));
    return glms_vec3_normalize(sum);
}

/* Returns the axis about which the fingers bend, in a bone's frame: the sum of all their turns. */
static vec3s total_bend(const struct grasp *grasp)
{
    vec3s sum = GLMS_VEC3_ZERO;
    for (int i = PHALANGES; i < FINGER_COUNT * PHALANGES; i++) {
        int bone = grasp->phalanges[i / PHALANGES][i % PHALANGES];
        for (size_t step = 1; bone != NO_BONE && step < grasp->step_count; step++)
            sum =
                glms_vec3_add(sum, turn_between(glms_quat_conjugate(grasp_local(grasp, step, bone)),
                                                glms_quat_conjugate(grasp_local(grasp, 0, bone))));
    }
    if (glms_vec3_norm(sum) > LEAST_BEND)
        return glms_vec3_normalize(sum);
    return file_axes[2];
}

/* From the little finger's direction to the index finger's. */
static vec3s fan_of(const struct grasp *grasp, vec3s direction)
{
    return glms_vec3_sub(open_direction(grasp, 1, direction),
                         open_direction(grasp, FINGER_COUNT - 1, direction));
}

/* Rigging tools run bones along X or Y. Where either could be, open fingers fan out along it. */
static vec3s choose_bone_axis(const struct grasp *grasp, vec3s bend)
{
    float about[3];
    for (int i = 0; i < 3; i++)
        about[i] = fabsf(glms_vec3_dot(bend, file_axes[i]));
    if (about[2] < fmaxf(about[0], about[1]))
        return file_axes[about[0] > about[1]];
    return file_axes[glms_vec3_norm(fan_of(grasp, file_axes[1])) >
                     glms_vec3_norm(fan_of(grasp, file_axes[0])) + LEAST_FAN];
}

/* Returns the part of a direction that is at right angles to the other, at length 1. */
static vec3s across(vec3s direction, vec3s other)
{
    vec3s rest = glms_vec3_muladds(other, -glms_vec3_dot(direction, other), direction);
    if (glms_vec3_norm(rest) < LEAST_FAN)
        rest = glms_vec3_cross(other, file_axes[fabsf(other.z) > 0.5F]);
    return glms_vec3_normalize(rest);
}

/* A wrist usually lies along its own axes, and then every grasp of the skeleton gets the same. */
static vec3s snapped(vec3s direction)
{
    for (size_t i = 0; i < COUNT_OF(file_axes); i++) {
        float agreement = glms_vec3_dot(direction, file_axes[i]);
        if (fabsf(agreement) > NEAR_AXIS)
            return glms_vec3_scale(file_axes[i], copysignf(1, agreement));
    }
    return direction;
}

struct axes axes_infer(const struct grasp *grasp, vec3s bone)
{
    vec3s bend = total_bend(grasp);
    struct axes axes = {.bone = bone};
    if (glms_vec3_norm2(bone) == 0)
        axes.bone = choose_bone_axis(grasp, bend);
    axes.forward = snapped(mean_direction(grasp, axes.bone));
    if (glms_vec3_norm2(axes.forward) == 0)
        axes.forward = axes.bone;
    vec3s curl = mean_direction(grasp, glms_vec3_cross(bend, axes.bone));
    axes.palm = across(snapped(across(curl, axes.forward)), axes.forward);
    axes.thumb = glms_vec3_cross(axes.forward, axes.palm);
    vec3s outward = glms_vec3_add(open_direction(grasp, 0, axes.bone), fan_of(grasp, axes.bone));
    if (glms_vec3_dot(outward, axes.thumb) < 0)
        axes.thumb = glms_vec3_negate(axes.thumb);
    return axes;
}
