#include "motion.h"

static const nanoseconds SPAN = 50 * MILLISECOND; /* evens out jitter, yet keeps a flick */
static const nanoseconds LONGEST_INTERVAL =
    150 * MILLISECOND; /* between the reports of a hand that moves */

static size_t index_of(const struct motion *motion, size_t age)
{
    return (motion->count - 1 - age) % MOTION_SAMPLES;
}

void motion_add(struct motion *motion, struct pose pose, nanoseconds now)
{
    const struct sample *last = &motion->samples[index_of(motion, 0)];
    if (motion->count > 0 && pose_equal(&last->pose, &pose))
        return;
    if (motion->count == 0 || last->time != now)
        motion->count++;
    motion->samples[index_of(motion, 0)] = (struct sample){pose, now};
}

nanoseconds motion_last_time(const struct motion *motion)
{
    if (motion->count == 0)
        return 0;
    return motion->samples[index_of(motion, 0)].time;
}

struct velocity motion_velocity(const struct motion *motion, nanoseconds now)
{
    const struct sample *last = &motion->samples[index_of(motion, 0)];
    nanoseconds interval = last->time - motion->samples[index_of(motion, 1)].time;
    bool stopped = now - last->time > SPAN && now - last->time > interval * 3 / 2;
    if (motion->count < 2 || stopped || now - last->time > LONGEST_INTERVAL)
        return (struct velocity){0};
    size_t age = 1;
    while (age + 1 < motion->count && age + 1 < MOTION_SAMPLES &&
           last->time - motion->samples[index_of(motion, age + 1)].time <= SPAN)
        age++;
    const struct sample *first = &motion->samples[index_of(motion, age)];
    float rate = (float)(1 / to_seconds(last->time - first->time));
    return (struct velocity){
        glms_vec3_scale(glms_vec3_sub(last->pose.position, first->pose.position), rate),
        glms_vec3_scale(turn_between(first->pose.rotation, last->pose.rotation), rate),
    };
}
