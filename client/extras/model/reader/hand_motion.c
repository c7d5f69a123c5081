#include "hand_motion.h"

#include <assimp/anim.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hand_bones.h"

/* Radians, of all the fingers' joints together. */
static const float LEAST_CLOSING = 0.2F;
static const float ROUNDING = 1e-3F;

/* A bone, and how the animation turns it. */
struct track {
    versors rest;
    const struct aiQuatKey *keys;
    size_t key_count; /* 0 if it stays at rest */
    bool bends;       /* it is a phalanx, and not the thumb's */
};

struct motion {
    struct track tracks[HAND_FINGERS * FINGER_BONES];
    size_t track_count;
    vec3s along;
};

/* The time of the pose that the file's nodes have without any animation. */
#define AT_REST NAN

static bool refuse_animation(struct loader *loader, const char *name)
{
    const struct aiScene *scene = loader->scene;
    char names[1024] = "";
    for (size_t i = 0; i < scene->mNumAnimations; i++) {
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%.128s\"", i > 0 ? ", " : "",
                 scene->mAnimations[i]->mName.data);
    }
    if (scene->mNumAnimations == 0)
        return loader_fail(loader, "invalid", NULL, "it has no animation");
    if (*name)
        return loader_fail(loader, "not_found", NULL, "it has no animation \"%.128s\", only %s",
                           name, names);
    return loader_fail(loader, "invalid", NULL, "name one of its animations: %s", names);
}

/* Without a name, the file must have just one. Returns NULL on failure. */
static const struct aiAnimation *find_animation(struct loader *loader, const char *name)
{
    const struct aiScene *scene = loader->scene;
    if (!*name && scene->mNumAnimations == 1)
        return scene->mAnimations[0];
    for (size_t i = 0; *name && i < scene->mNumAnimations; i++) {
        if (strcmp(scene->mAnimations[i]->mName.data, name) == 0)
            return scene->mAnimations[i];
    }
    refuse_animation(loader, name);
    return NULL;
}

static struct track track_of(const struct aiAnimation *animation, const struct aiNode *node)
{
    mat4s rotation;
    vec3s scale;
    glms_decompose_rs(matrix_from_assimp(&node->mTransformation), &rotation, &scale);
    struct track track = {.rest = glms_quat_normalize(glms_mat4_quat(rotation))};
    for (size_t i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        if (strcmp(channel->mNodeName.data, node->mName.data) == 0) {
            track.keys = channel->mRotationKeys;
            track.key_count = channel->mNumRotationKeys;
        }
    }
    return track;
}

static versors rotation_of(const struct aiQuatKey *key)
{
    struct aiQuaternion value = key->mValue;
    return glms_quat_normalize(glms_quat_init(value.x, value.y, value.z, value.w));
}

/* cglm's slerp does not take the short way between rotations that are nearly the same. */
static versors blend(versors from, versors to, float share)
{
    if (glms_quat_dot(from, to) < 0)
        glm_vec4_negate(to.raw);
    return glms_quat_normalize(glms_quat_slerp(from, to, share));
}

static versors rotation_at(const struct track *track, double time)
{
    if (track->key_count == 0 || isnan(time))
        return track->rest;
    const struct aiQuatKey *before = track->keys;
    const struct aiQuatKey *after = track->keys + track->key_count - 1;
    if (!(time > before->mTime))
        return rotation_of(before);
    if (!(time < after->mTime))
        return rotation_of(after);
    while (after - before > 1) {
        const struct aiQuatKey *middle = before + (after - before) / 2;
        if (middle->mTime <= time)
            before = middle;
        else
            after = middle;
    }
    double share = (time - before->mTime) / (after->mTime - before->mTime);
    return blend(rotation_of(before), rotation_of(after), (float)share);
}

/* Returns the sum of the fingers' bends, in radians. */
static float closing_at(const struct motion *motion, double time)
{
    float sum = 0;
    for (size_t i = 0; i < motion->track_count; i++) {
        if (!motion->tracks[i].bends)
            continue;
        vec3s bent = glms_quat_rotatev(rotation_at(&motion->tracks[i], time), motion->along);
        sum += atan2f(glms_vec3_norm(glms_vec3_cross(motion->along, bent)),
                      glms_vec3_dot(motion->along, bent));
    }
    return sum;
}

struct moment {
    double time;
    float closing;
};

/*
 * Returns the most closed of the keys within a span of time, or with a sign of -1, the most open.
 * Of equals, it takes the one nearest to the time `near`.
 */
static struct moment find_extreme(const struct motion *motion, float sign, double from, double to,
                                  double near)
{
    struct moment best = {AT_REST, -sign * INFINITY};
    for (size_t i = 0; i < motion->track_count; i++) {
        const struct track *track = &motion->tracks[i];
        for (size_t key = 0; key < track->key_count; key++) {
            double time = track->keys[key].mTime;
            if (!(time >= from && time <= to))
                continue;
            float closing = closing_at(motion, time);
            float gain = sign * (closing - best.closing);
            bool is_nearer = fabs(time - near) < fabs(best.time - near);
            if (gain > ROUNDING || (gain > -ROUNDING && is_nearer))
                best = (struct moment){time, closing};
        }
    }
    return best;
}

/*
 * The hand may close, close and open again, or only open; pauses at either end are left out. An
 * animation in which it stays still is a pose, to which it closes from its rest.
 */
static bool find_ends(const struct motion *motion, double *out_open, double *out_closed)
{
    struct moment closed = find_extreme(motion, 1, -INFINITY, INFINITY, 0);
    struct moment open = find_extreme(motion, -1, -INFINITY, closed.time, closed.time);
    struct moment later = find_extreme(motion, -1, closed.time, INFINITY, closed.time);
    if (closed.closing - open.closing < (closed.closing - later.closing) / 2) {
        open = later;
        closed = find_extreme(motion, 1, closed.time, open.time, open.time);
    }
    if (!(closed.closing - open.closing >= LEAST_CLOSING))
        open = (struct moment){AT_REST, closing_at(motion, AT_REST)};
    *out_open = open.time;
    *out_closed = closed.time;
    return closed.closing - open.closing >= LEAST_CLOSING;
}

static versors step_of(const struct track *track, double open, double closed, float amount)
{
    if (isnan(open))
        return blend(track->rest, rotation_at(track, closed), amount);
    return rotation_at(track, open + (closed - open) * amount);
}

/* A thumb of three bones has no intermediate phalanx. */
static int type_of(const struct finger_bones *chain, int finger, size_t place)
{
    if (finger == 0 && place == 2 && chain->count < FINGER_BONES)
        return 3;
    return (int)place + (finger > 0 && !chain->has_metacarpal);
}

static bool add_finger(struct loader *loader, const struct aiAnimation *animation,
                       const struct finger_bones *chain, int finger, struct motion *motion)
{
    struct hand_animation *hand = loader->model->hand;
    for (size_t place = 0; place < chain->count; place++) {
        const char *name = chain->nodes[place]->mName.data;
        struct hand_bone *bone = &hand->bones[hand->bone_count++];
        if (strlen(name) > MAX_NAME)
            return loader_fail(loader, "limit", name,
                               "its name is longer than the limit of %d bytes", MAX_NAME);
        memcpy(bone->name, name, strlen(name));
        bone->finger = finger;
        bone->type = type_of(chain, finger, place);
        struct track *track = &motion->tracks[motion->track_count++];
        *track = track_of(animation, chain->nodes[place]);
        track->bends = finger > 0 && bone->type > 0;
    }
    return true;
}

static bool take_steps(struct loader *loader, const struct motion *motion, const char *animation)
{
    struct hand_animation *hand = loader->model->hand;
    double open;
    double closed;
    if (!find_ends(motion, &open, &closed))
        return loader_fail(loader, "invalid", NULL,
                           "the fingers do not close in the animation \"%.128s\", nor are they "
                           "more closed there than at rest",
                           animation);
    for (size_t i = 0; i < hand->bone_count; i++) {
        for (size_t step = 0; step < hand->step_count; step++) {
            float amount = (float)step / (float)(hand->step_count - 1);
            versors rotation = step_of(&motion->tracks[i], open, closed, amount);
            if (!isfinite(glms_quat_norm(rotation)))
                return loader_fail(loader, "invalid", hand->bones[i].name,
                                   "one of its rotations is not a number");
            memcpy(hand->bones[i].rotations[step], rotation.raw, sizeof rotation.raw);
        }
    }
    return true;
}

bool hand_motion_read(struct loader *loader, const struct hand_request *request)
{
    if (request->step_count < 2 || request->step_count > MAX_HAND_STEPS)
        return loader_fail(loader, "invalid", NULL, "a grasp has from 2 to %d steps",
                           MAX_HAND_STEPS);
    struct finger_bones fingers[HAND_FINGERS];
    if (!hand_bones_find(loader, request->side, fingers))
        return false;
    const struct aiAnimation *animation = find_animation(loader, request->animation);
    if (!animation)
        return false;
    struct hand_animation *hand = calloc(1, sizeof *hand);
    if (!hand)
        return loader_out_of_memory(loader);
    loader->model->hand = hand;

    struct motion motion = {.along = hand_bones_direction(fingers)};
    hand->step_count = request->step_count;
    memcpy(hand->along, motion.along.raw, sizeof hand->along);
    for (int finger = 0; finger < HAND_FINGERS; finger++) {
        if (!add_finger(loader, animation, &fingers[finger], finger, &motion))
            return false;
    }
    return take_steps(loader, &motion, animation->mName.data);
}
