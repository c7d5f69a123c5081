#include "grasp.h"

#include "alloc.h"
#include "ascii.h"
#include "spelling.h"

const char *const set_names[] = {"after", "before", "component", NULL};
const char *const side_names[] = {"left", "right", NULL};
const char *const finger_names[] = {"thumb", "index", "middle", "ring", "little", NULL};

struct grasp *grasp_ref(struct grasp *grasp)
{
    if (grasp)
        grasp->references++;
    return grasp;
}

void grasp_unref(struct grasp *grasp)
{
    if (!grasp || --grasp->references > 0)
        return;
    for (size_t i = 0; i < grasp->bone_count; i++) {
        free(grasp->bones[i].name);
        free(grasp->bones[i].mirrored_name);
    }
    ini_unref(grasp->source);
    message_list_finish(&grasp->warnings);
    free(grasp->name);
    free(grasp->skeleton);
    free(grasp->rotators);
    free(grasp->locals);
    free(grasp);
}

/* Returns -1 for a name without any. */
static long last_number_in(const char *name)
{
    long number = -1;
    for (const char *at = name; *at; at++) {
        if (ascii_is_digit(*at) && (at == name || !ascii_is_digit(at[-1])))
            number = strtol(at, NULL, 10);
    }
    return number;
}

static bool name_contains(const struct bone *bone, const char *word)
{
    for (const char *at = bone->name; *at; at++) {
        if (ascii_case_starts_with(at, word))
            return true;
    }
    return false;
}

/* Real files give every bone one type, so the numbers in the names come first. */
static bool comes_before(const struct bone *a, const struct bone *b)
{
    if (a->finger != b->finger)
        return a->finger < b->finger;
    bool in_palm = name_contains(a, "palm");
    if (in_palm != name_contains(b, "palm"))
        return in_palm;
    if (last_number_in(a->name) != last_number_in(b->name))
        return last_number_in(a->name) < last_number_in(b->name);
    return a->type < b->type;
}

static void sort_bones(struct grasp *grasp)
{
    for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
        int at = bone;
        for (; at > 0 && comes_before(&grasp->bones[bone], &grasp->bones[grasp->order[at - 1]]);
             at--)
            grasp->order[at] = grasp->order[at - 1];
        grasp->order[at] = bone;
    }
}

/* The thumb's metacarpal moves as another finger's first phalanx does. */
static bool lies_in_palm(const struct bone *bone, size_t chain_length)
{
    bool named = name_contains(bone, "metacarpal") || name_contains(bone, "palm");
    return bone->finger > 0 && (named || (bone->type == METACARPAL && chain_length > PHALANGES));
}

static void link_finger(struct grasp *grasp, int finger)
{
    int chain[MAX_BONES];
    size_t length = 0;
    int parent = NO_BONE;
    for (size_t i = 0; i < grasp->bone_count; i++) {
        struct bone *bone = &grasp->bones[grasp->order[i]];
        if (bone->finger != finger)
            continue;
        bone->parent = parent;
        parent = grasp->order[i];
        chain[length++] = grasp->order[i];
    }
    size_t first = 0;
    if (length > 0 && lies_in_palm(&grasp->bones[chain[0]], length))
        first = 1;
    for (size_t i = 0; i < PHALANGES; i++) {
        grasp->phalanges[finger][i] = NO_BONE;
        if (first + i < length)
            grasp->phalanges[finger][i] = chain[first + i];
    }
}

/* cglm's slerp does not take the short way between rotations that are nearly the same. */
static void aim_arc(struct arc *arc, versors to)
{
    float cosine = glms_quat_dot(arc->from, to);
    for (int i = 0; i < 4; i++)
        arc->onward.raw[i] = (to.raw[i] - arc->from.raw[i] * cosine) * copysignf(1, cosine);
    float sine = glms_quat_norm(arc->onward);
    for (int i = 0; sine > 0 && i < 4; i++)
        arc->onward.raw[i] /= sine;
    arc->length = atan2f(sine, fabsf(cosine));
}

void grasp_complete(struct grasp *grasp)
{
    sort_bones(grasp);
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        link_finger(grasp, finger);
    size_t count = grasp->step_count * grasp->bone_count;
    grasp->locals = alloc_zeroed(count, sizeof *grasp->locals);
    for (size_t i = 0; i < count; i++)
        grasp->locals[i].from = turn_to_rotation(turn_from_rotator(grasp->rotators[i][SET_BEFORE]));
    for (size_t i = 0; i + grasp->bone_count < count; i++)
        aim_arc(&grasp->locals[i], grasp->locals[i + grasp->bone_count].from);
}

int grasp_find_bone(const struct grasp *grasp, const char *name, struct failure *failure)
{
    struct spelling spelling = {.typed = name};
    int mirrored = NO_BONE;
    for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
        if (ascii_case_equal(grasp->bones[bone].name, name))
            return bone;
        if (ascii_case_equal(grasp->bones[bone].mirrored_name, name))
            mirrored = bone;
        spelling_offer(&spelling, grasp->bones[bone].name);
    }
    if (mirrored == NO_BONE) {
        fail(failure, FAILURE_NOT_FOUND, "%s has no bone \"%.128s\"", grasp->source->file, name);
        spelling_suggest(&spelling, failure);
    }
    return mirrored;
}

struct between {
    size_t from;
    size_t to;
    double fraction;
};

static struct between steps_around(const struct grasp *grasp, double amount)
{
    double position = amount * (double)(grasp->step_count - 1);
    size_t from = (size_t)position;
    size_t to = from;
    if (to + 1 < grasp->step_count)
        to++;
    return (struct between){from, to, position - (double)from};
}

struct rotator grasp_blend(const struct grasp *grasp, int bone, enum rotation_set set,
                           double amount)
{
    struct between at = steps_around(grasp, amount);
    struct rotator from = *grasp_rotator(grasp, at.from, bone, set);
    struct rotator to = *grasp_rotator(grasp, at.to, bone, set);
    /* At a step, the angles are given as the file spells them. */
    if (at.fraction < 1e-12)
        return from;
    if (at.fraction > 1 - 1e-12)
        return to;
    if (set == SET_AFTER)
        return rotator_blend(from, to, at.fraction);
    return turn_to_rotator(turn_blend(turn_from_rotator(from), turn_from_rotator(to), at.fraction));
}

versors grasp_blend_local(const struct grasp *grasp, int bone, float amount)
{
    struct between at = steps_around(grasp, amount);
    const struct arc *arc = &grasp->locals[at.from * grasp->bone_count + (size_t)bone];
    float angle = arc->length * (float)at.fraction;
    float weights[] = {cosf(angle), sinf(angle)};
    versors sum;
    for (int i = 0; i < 4; i++)
        sum.raw[i] = arc->from.raw[i] * weights[0] + arc->onward.raw[i] * weights[1];
    return sum;
}
