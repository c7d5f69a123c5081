/* A grasp always has a text that it was read from, so this writes one and reads that. */
#include "grasp_build.h"

#include "alloc.h"
#include "axes.h"
#include "grasp_edit.h"
#include "grasp_format.h"
#include "mirror.h"
#include "text_stream.h"

static bool is_fit_for_file(const char *name)
{
    if (!*name || strchr(" :", name[0]) || name[strlen(name) - 1] == ' ')
        return false;
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("/=[#;\"'", *at))
            return false;
    }
    return true;
}

static void put_bones(struct text_stream *out, const struct animated_hand *hand)
{
    const struct animated_bone *bones = hand->bones;
    text_printf(out, "\n[BoneNames]\n");
    for (size_t i = 0; i < hand->bone_count; i++)
        text_printf(out, "BoneName%zu=%s\n", i, bones[i].name);
    text_printf(out, "\n[BoneToFingerTypeInformations]\n");
    for (size_t i = 0; i < hand->bone_count; i++)
        text_printf(out, "%s=%d\n", bones[i].name, bones[i].finger);
    text_printf(out, "\n[BoneTypeInformations]\n");
    for (size_t i = 0; i < hand->bone_count; i++)
        text_printf(out, "%s=%d\n", bones[i].name, bones[i].type);
}

/* Returns the text of a grasp of one step, in which no bone is turned. */
static char *write_outline(const struct animated_hand *hand, const char *name, const char *skeleton)
{
    struct text_stream *out = text_open();
    text_printf(out, "[%s]\nName=%s\nSkeletalName=%s\n", GENERAL_SECTION, name, skeleton);
    text_printf(out, "NumberOfEpisodes=1\nNumberOfBones=%zu\n", hand->bone_count);
    text_printf(out, "\n[Axes]\nBone=%s\n", axis_nearest(hand->along));
    put_bones(out, hand);
    for (enum rotation_set set = 0; set < SET_COUNT; set++) {
        text_printf(out, "\n[%s0]\n", set_sections[set]);
        for (size_t i = 0; i < hand->bone_count; i++)
            text_printf(out, "%s=P=0 Y=0 R=0\n", hand->bones[i].name);
    }
    return text_close(out);
}

/* Takes over the text. */
static struct grasp *read_text(char *text, struct failure *failure)
{
    struct problems problems = {0};
    struct grasp *grasp = grasp_read("the new grasp", text, &problems);
    if (!grasp)
        fail(failure, FAILURE_INVALID, "%s", problems.mistakes.messages[0]);
    problems_finish(&problems);
    free(text);
    return grasp;
}

/* A file does not name a bone's parent. The numbers in the names tell it. */
static bool check_chains(const struct grasp *grasp, struct failure *failure)
{
    int last[NO_FINGER + 1] = {NO_BONE, NO_BONE, NO_BONE, NO_BONE, NO_BONE, NO_BONE};
    for (int i = 0; i < (int)grasp->bone_count; i++) {
        const struct bone *bone = &grasp->bones[i];
        if (bone->finger != NO_FINGER && bone->parent != last[bone->finger])
            return fail(failure, FAILURE_INVALID,
                        "the bone \"%s\" is out of order; number each finger's bones upward from "
                        "the wrist",
                        bone->name);
        last[bone->finger] = i;
    }
    return true;
}

/* Where the bones' names have no side, the skeleton's decides which hand gets them unmirrored. */
static bool check_side(const struct grasp *grasp, struct failure *failure)
{
    const struct axes *axes = &grasp->axes;
    int side = glms_vec3_dot(glms_vec3_cross(axes->forward, axes->palm), axes->thumb) > 0;
    bool bones_tell = strcmp(grasp->bones[0].name, grasp->bones[0].mirrored_name) != 0;
    if (bones_tell || side == grasp_side(grasp))
        return true;
    return fail(failure, FAILURE_INVALID,
                "it is a %s hand, but neither its bones' names nor \"%s\" say so; give it a "
                "skeleton with \"%s\" in its name",
                side_names[side], grasp->skeleton, side_names[side]);
}

/* Returns the text with every step. */
static char *animate(struct grasp *outline, const struct animated_hand *hand)
{
    grasp_resample(outline, hand->step_count);
    for (size_t step = 0; step < hand->step_count; step++) {
        for (int i = 0; i < (int)hand->bone_count; i++) {
            struct turn turn = turn_from_rotation(hand->bones[i].rotations[step]);
            grasp_set(outline, step, i, SET_BEFORE, turn_to_rotator(turn), NULL);
        }
    }
    return grasp_write(outline);
}

struct grasp *grasp_build(const struct animated_hand *hand, const char *name, const char *skeleton,
                          struct failure *failure)
{
    for (size_t i = 0; i < hand->bone_count; i++) {
        if (is_fit_for_file(hand->bones[i].name))
            continue;
        fail(failure, FAILURE_INVALID,
             "rename the bone \"%s\": a name cannot have / = [ # ; quotes or control characters, "
             "nor spaces around it",
             hand->bones[i].name);
        return NULL;
    }
    struct grasp *outline = read_text(write_outline(hand, name, skeleton), failure);
    struct grasp *grasp = NULL;
    if (outline && check_chains(outline, failure))
        grasp = read_text(animate(outline, hand), failure);
    grasp_unref(outline);
    if (grasp && check_side(grasp, failure))
        return grasp;
    grasp_unref(grasp);
    return NULL;
}
