/* Chooses a grasp and reads the paths under /grasp, so that games need not build those paths. */
#include <interact_grasp.h>
#include <stdio.h>
#include <string.h>

#include "call.h"

static const char *side_of(interact_hand hand)
{
    return hand == INTERACT_HAND_LEFT ? "left" : "right";
}

static interact_path find(interact_client *client, interact_hand hand, const char *folder,
                          const char *name)
{
    char path[512];
    snprintf(path, sizeof path, "/grasp/%s/%s%s", side_of(hand), folder, name);
    return interact_find(client, path);
}

bool interact_grasp_select(interact_client *client, int player, interact_hand hand,
                           const char *name)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "player", player);
    interact_data_add_text(parameters, "hand", side_of(hand));
    interact_data_add_text(parameters, "name", name);
    return notify_and_destroy(client, "grasp.select", parameters);
}

const char *interact_grasp_name(interact_client *client, int player, interact_hand hand)
{
    return interact_get_text(client, player, find(client, hand, "", "name"));
}

const char *interact_grasp_chosen(interact_client *client, int player, interact_hand hand)
{
    return interact_get_text(client, player, find(client, hand, "", "chosen"));
}

size_t interact_grasp_options(interact_client *client, int player, interact_hand hand,
                              interact_grasp_option *out_options, size_t capacity)
{
    /* The path has one name on each line. */
    const char *rest = interact_get_text(client, player, find(client, hand, "", "names"));
    size_t count = 0;
    for (; *rest; count++) {
        size_t length = strcspn(rest, "\n");
        if (count < capacity)
            snprintf(out_options[count].name, sizeof out_options->name, "%.*s", (int)length, rest);
        rest += length;
        if (*rest == '\n')
            rest++;
    }
    return count;
}

float interact_grasp_amount(interact_client *client, int player, interact_hand hand)
{
    return interact_get_axis(client, player, find(client, hand, "", "amount"));
}

float interact_grasp_force(interact_client *client, int player, interact_hand hand,
                           interact_finger finger)
{
    static const char *const names[] = {"thumb", "index", "middle", "ring", "little"};
    if ((unsigned)finger > INTERACT_FINGER_LITTLE)
        return 0;
    return interact_get_axis(client, player, find(client, hand, "force/", names[finger]));
}

interact_pose interact_grasp_bone(interact_client *client, int player, interact_hand hand,
                                  const char *bone)
{
    interact_path path = INTERACT_NO_PATH;
    if (bone)
        path = find(client, hand, "bone/", bone);
    return interact_get_pose(client, player, path);
}

bool interact_grasp_joints(interact_client *client, int player, interact_hand hand,
                           interact_hand_joints *out_joints)
{
    size_t count;
    const interact_vec3 *points =
        interact_get_points(client, player, find(client, hand, "", "joints"), &count);
    if (count * sizeof *points != sizeof *out_joints)
        return false;
    memcpy(out_joints, points, sizeof *out_joints);
    return true;
}
