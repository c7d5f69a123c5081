#include "hand_outputs.h"

#include "alloc.h"
#include "pose_value.h"
#include "skeleton.h"
#include "text_stream.h"

static void format_path(const struct grasp_hand *hand, const char *folder, const char *name,
                        char out_path[MAX_PATH_LENGTH])
{
    snprintf(out_path, MAX_PATH_LENGTH, "/grasp/%s/%s%s", side_names[hand->side], folder, name);
}

static path_id add(const struct grasp_hand *hand, const char *folder, const char *name,
                   enum value_type type)
{
    char path[MAX_PATH_LENGTH];
    format_path(hand, folder, name, path);
    return path_tree_add(hand->tree, path, type, PATH_STATE);
}

void hand_outputs_add(struct grasp_hand *hand)
{
    struct hand_outputs *outputs = &hand->outputs;
    outputs->name = add(hand, "", "name", VALUE_TEXT);
    outputs->chosen = add(hand, "", "chosen", VALUE_TEXT);
    outputs->names = add(hand, "", "names", VALUE_TEXT);
    outputs->skeleton = add(hand, "", "skeleton", VALUE_TEXT);
    outputs->amount = add(hand, "", "amount", VALUE_AXIS);
    outputs->joints = add(hand, "", "joints", VALUE_POINTS);
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        outputs->forces[finger] = add(hand, "force/", finger_names[finger], VALUE_AXIS);
}

static const char *bone_name(const struct grasp_hand *hand, const struct grasp_entry *entry,
                             size_t index)
{
    const struct bone *bone = &entry->grasp->bones[index];
    if (entry->side == hand->side)
        return bone->name;
    return bone->mirrored_name;
}

path_id hand_outputs_add_bone(struct grasp_hand *hand, const char *path)
{
    char folder[MAX_PATH_LENGTH];
    format_path(hand, "bone/", "", folder);
    if (strncmp(path, folder, strlen(folder)) != 0)
        return PATH_NONE;
    const char *name = path + strlen(folder);
    for (size_t i = 0; i < hand->choice.count; i++) {
        const struct grasp_entry *entry = hand->choice.offered[i];
        for (size_t bone = 0; bone < entry->grasp->bone_count; bone++) {
            if (strcmp(bone_name(hand, entry, bone), name) == 0)
                return add(hand, "bone/", name, VALUE_POSE);
        }
    }
    return PATH_NONE;
}

static void write_text(const struct grasp_hand *hand, path_id id, const char *text)
{
    path_tree_write(hand->tree, id, &(union value){.text = text});
}

static void write_names(const struct grasp_hand *hand)
{
    struct text_stream *stream = text_open();
    for (size_t i = 0; i < hand->choice.count; i++) {
        if (i > 0)
            text_put_char(stream, '\n');
        text_put(stream, hand->choice.offered[i]->name);
    }
    char *names = text_close(stream);
    write_text(hand, hand->outputs.names, names);
    free(names);
}

/* The bones of the last grasp go to rest, unless this one has them too. */
static void write_skeleton(struct grasp_hand *hand)
{
    struct hand_outputs *outputs = &hand->outputs;
    const struct grasp_entry *playing = hand->playing;
    for (size_t i = 0; i < outputs->bone_count; i++)
        path_tree_write(hand->tree, outputs->bones[i], &value_rest);
    outputs->bone_count = 0;
    const char *skeleton = "";
    if (playing) {
        outputs->bone_count = playing->grasp->bone_count;
        skeleton = playing->side == hand->side ? playing->skeleton : playing->mirrored_skeleton;
    }
    for (size_t i = 0; i < outputs->bone_count; i++)
        outputs->bones[i] = add(hand, "bone/", bone_name(hand, playing, i), VALUE_POSE);
    write_text(hand, outputs->skeleton, skeleton);
    path_tree_write(hand->tree, outputs->joints, &value_rest);
}

static void write_bone(const struct grasp_hand *hand, int bone, float amount)
{
    versors rotation = grasp_blend_local(hand->playing->grasp, bone, amount);
    if (hand->playing->side != hand->side) {
        rotation.y *= -1;
        rotation.z *= -1;
    }
    union value value = pose_to_value((struct pose){.rotation = rotation});
    path_tree_write(hand->tree, hand->outputs.bones[bone], &value);
}

/* A bone in the palm stops with the first phalanx, and one past the fingertip with the last. */
static void write_bones(const struct grasp_hand *hand, unsigned moved_fingers)
{
    const struct grasp *grasp = hand->playing->grasp;
    int phalanx = 0;
    for (size_t i = 0; i < grasp->bone_count; i++) {
        int index = grasp->order[i];
        const struct bone *bone = &grasp->bones[index];
        if (bone->finger == NO_FINGER) {
            write_bone(hand, index, hand->closing);
            continue;
        }
        if (bone->parent == NO_BONE)
            phalanx = 0;
        else if (phalanx + 1 < PHALANGES && grasp->phalanges[bone->finger][phalanx + 1] == index)
            phalanx++;
        if (moved_fingers >> bone->finger & 1)
            write_bone(hand, index, hand->posed[bone->finger][phalanx]);
    }
}

/* Returns whether it has moved. */
static bool pose_finger(struct grasp_hand *hand, int finger, struct pose wrist)
{
    float amounts[PHALANGES] = {hand->closing, hand->closing, hand->closing};
    if (hand->held)
        squeeze_amounts(&hand->squeeze, finger, hand->closing, amounts);
    bool moved = hand->stale;
    for (int i = 0; i < PHALANGES; i++) {
        if (amounts[i] != hand->posed[finger][i])
            moved = true;
        hand->posed[finger][i] = amounts[i];
    }
    if (!moved)
        return false;
    vec3s *joints = &hand->joints[1 + finger * FINGER_JOINTS];
    finger_pose(hand->playing->grasp, finger, amounts, joints);
    for (int i = 0; i < FINGER_JOINTS; i++)
        joints[i] = glms_vec3_add(wrist.position,
                                  rotated(wrist.rotation, point_on_side(hand->side, joints[i])));
    return true;
}

static void write_pose(struct grasp_hand *hand)
{
    struct pose wrist = pose_inverse(skeleton_grip(hand->side));
    unsigned moved_fingers = 0;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        if (pose_finger(hand, finger, wrist))
            moved_fingers |= 1U << finger;
    }
    write_bones(hand, moved_fingers);
    hand->joints[0] = wrist.position;
    union value joints = points_to_value(hand->joints, COUNT_OF(hand->joints));
    if (moved_fingers)
        path_tree_write(hand->tree, hand->outputs.joints, &joints);
}

void hand_outputs_write(struct grasp_hand *hand)
{
    const struct hand_outputs *outputs = &hand->outputs;
    const struct grasp_choice *choice = &hand->choice;
    if (hand->stale) {
        write_names(hand);
        write_skeleton(hand);
    }
    write_text(hand, outputs->name, grasp_entry_name(choice->current));
    write_text(hand, outputs->chosen, grasp_entry_name(choice->chosen));
    path_tree_write(hand->tree, outputs->amount, &(union value){{hand->amount}});
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        path_tree_write(hand->tree, outputs->forces[finger],
                        &(union value){{hand->forces[finger]}});
    if (hand->playing)
        write_pose(hand);
    hand->stale = false;
}
