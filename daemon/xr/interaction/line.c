#include "line.h"

static const double LONGEST_FLIGHT = 1000; /* seconds, where there is next to no gravity */

static struct pose ground_of(const struct avatar *avatar, const struct keys *keys)
{
    if (keys->reference && scene_find(avatar->context.scene, keys->reference, NULL))
        return scene_pose_of(avatar->context.scene, keys->reference);
    return pose_within(avatar->origin.ride, origin_local(&avatar->origin));
}

static double flight_time(const struct keys *keys, double rising, double height)
{
    double gravity = keys_number(keys, KEY_ACCELERATION);
    double square = rising * rising + 2 * gravity * (height + keys_number(keys, KEY_GROUND_DEPTH));
    double fall = 0;
    if (gravity > 0 && square >= 0)
        fall = (rising + sqrt(square)) / gravity;
    return fmin(fmax(fall, 0), LONGEST_FLIGHT) + keys_number(keys, KEY_EXTRA_TIME);
}

static size_t sample_projectile(const struct keys *keys, struct pose ground, vec3s start,
                                vec3s direction, vec3s out_points[MAX_SAMPLES])
{
    vec3s up = glms_quat_rotatev(ground.rotation, VECTOR(0, 1, 0));
    vec3s launch = glms_vec3_scale(direction, (float)keys_number(keys, KEY_VELOCITY));
    vec3s pull = glms_vec3_scale(up, (float)keys_number(keys, KEY_ACCELERATION) / -2);
    double time = flight_time(keys, glms_vec3_dot(launch, up),
                              glms_vec3_dot(glms_vec3_sub(start, ground.position), up));
    size_t count = (size_t)keys_number(keys, KEY_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        float t = (float)(time * (double)i / (double)(count - 1));
        out_points[i] = glms_vec3_muladds(glms_vec3_muladds(pull, t, launch), t, start);
    }
    return count;
}

size_t line_sample(const struct avatar *avatar, const struct interactor *interactor,
                   vec3s out_points[MAX_SAMPLES])
{
    const struct keys *keys = &interactor->keys;
    struct pose aim = pose_within(avatar->room, interactor->now.aim);
    vec3s direction = glms_quat_rotatev(aim.rotation, VECTOR(0, 0, -1));
    enum line_kind kind = (enum line_kind)keys_number(keys, KEY_LINE);
    if (kind == LINE_PROJECTILE || (kind == LINE_AUTO && interactor->teleporting))
        return sample_projectile(keys, ground_of(avatar, keys), aim.position, direction,
                                 out_points);
    out_points[0] = aim.position;
    out_points[1] =
        glms_vec3_muladds(direction, (float)keys_number(keys, KEY_DISTANCE), aim.position);
    return 2;
}
