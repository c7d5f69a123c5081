#include "grasp_edit.h"

#include "alloc.h"
#include "grasp_format.h"

static const double LARGEST_DISAGREEMENT = 0.01; /* degrees */

/* How the bone has turned since step 0. */
static struct turn change_of(const struct grasp *grasp, size_t step, int bone)
{
    if (bone == NO_BONE)
        return NO_TURN;
    return turn_product(turn_inverse(grasp_turn(grasp, 0, bone, SET_COMPONENT)),
                        grasp_turn(grasp, step, bone, SET_COMPONENT));
}

struct turn grasp_derive_after(const struct grasp *grasp, size_t step, int bone)
{
    return turn_product(change_of(grasp, step, bone),
                        turn_inverse(change_of(grasp, step, grasp->bones[bone].parent)));
}

/* In the mesh's frame. The file has no wrist, but a finger's first bone tells where that is. */
static struct turn parent_of(const struct grasp *grasp, size_t step, int bone)
{
    if (grasp->bones[bone].parent != NO_BONE)
        return grasp_turn(grasp, step, grasp->bones[bone].parent, SET_COMPONENT);
    return turn_product(grasp_turn(grasp, step, bone, SET_COMPONENT),
                        turn_inverse(grasp_turn(grasp, step, bone, SET_BEFORE)));
}

static void store(struct grasp *grasp, size_t step, int bone, enum rotation_set set,
                  struct turn turn)
{
    *grasp_rotator(grasp, step, bone, set) = rotator_round(turn_to_rotator(turn));
}

static int child_of(const struct grasp *grasp, int bone)
{
    for (int child = 0; child < (int)grasp->bone_count; child++) {
        if (grasp->bones[child].parent == bone)
            return child;
    }
    return NO_BONE;
}

/*
 * Updates the bones from one out to the fingertip. A change of step 0 changes SET_AFTER in every
 * step, since that is measured from there.
 */
static void follow_outward(struct grasp *grasp, size_t step, int first)
{
    for (int bone = first; bone != NO_BONE; bone = child_of(grasp, bone)) {
        if (bone != first)
            store(grasp, step, bone, SET_COMPONENT,
                  turn_product(parent_of(grasp, step, bone),
                               grasp_turn(grasp, step, bone, SET_BEFORE)));
        size_t end = step + 1;
        if (step == 0)
            end = grasp->step_count;
        for (size_t other = step; other < end; other++)
            store(grasp, other, bone, SET_AFTER, grasp_derive_after(grasp, other, bone));
    }
}

bool grasp_set(struct grasp *grasp, size_t step, int bone, enum rotation_set set,
               struct rotator rotator, struct failure *failure)
{
    if (set == SET_AFTER && step == 0)
        return fail(failure, FAILURE_INVALID,
                    "\"after\" is measured from step 0, so there it is always 0; give that step "
                    "as \"before\" or \"component\"");
    struct turn parent = parent_of(grasp, step, bone);
    struct turn component = turn_from_rotator(rotator);
    if (set == SET_BEFORE)
        component = turn_product(parent, component);
    else if (set == SET_AFTER)
        component = turn_product(
            grasp_turn(grasp, 0, bone, SET_COMPONENT),
            turn_product(component, change_of(grasp, step, grasp->bones[bone].parent)));
    store(grasp, step, bone, SET_COMPONENT, component);
    store(grasp, step, bone, SET_BEFORE, turn_product(turn_inverse(parent), component));
    follow_outward(grasp, step, bone);
    *grasp_rotator(grasp, step, bone, set) = rotator_round(rotator);
    return true;
}

void grasp_resample(struct grasp *grasp, size_t step_count)
{
    if (step_count == grasp->step_count)
        return;
    const struct grasp old = *grasp;
    grasp->step_count = step_count;
    grasp->rotators = alloc_zeroed(step_count * grasp->bone_count, sizeof *grasp->rotators);
    for (size_t step = 0; step < step_count; step++) {
        double amount = 0;
        if (step > 0)
            amount = (double)step / (double)(step_count - 1);
        for (size_t i = 0; i < grasp->bone_count; i++) {
            int bone = grasp->order[i];
            struct turn local = turn_from_rotator(grasp_blend(&old, bone, SET_BEFORE, amount));
            struct turn parent;
            if (grasp->bones[bone].parent == NO_BONE)
                parent = parent_of(&old, 0, bone);
            else
                parent = parent_of(grasp, step, bone);
            store(grasp, step, bone, SET_BEFORE, local);
            store(grasp, step, bone, SET_COMPONENT, turn_product(parent, local));
            store(grasp, step, bone, SET_AFTER, grasp_derive_after(grasp, step, bone));
        }
    }
    free(old.rotators);
}

static void compare(struct grasp *grasp, size_t step, int bone, enum rotation_set set,
                    struct turn derived)
{
    double degrees = turn_degrees_between(derived, grasp_turn(grasp, step, bone, set));
    if (degrees <= LARGEST_DISAGREEMENT)
        return;
    char *message = alloc_format("%s: %s in [%s%zu] is %.3f degrees from what ComponentSpace gives",
                                 grasp->source->file, grasp->bones[bone].name, set_sections[set],
                                 step, degrees);
    message_list_add(&grasp->warnings, message);
    free(message);
}

void grasp_compare_sets(struct grasp *grasp)
{
    for (size_t step = 0; step < grasp->step_count; step++) {
        for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
            compare(grasp, step, bone, SET_AFTER, grasp_derive_after(grasp, step, bone));
            compare(grasp, step, bone, SET_BEFORE,
                    turn_product(turn_inverse(parent_of(grasp, step, bone)),
                                 grasp_turn(grasp, step, bone, SET_COMPONENT)));
        }
    }
}
