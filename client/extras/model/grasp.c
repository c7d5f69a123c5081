/* Turns a hand's animation into the parameters of grasp.new. */
#include <stdio.h>
#include <string.h>

#include "child.h"
#include "hand_animation.h"

static void describe_bone(interact_data *list, const struct hand_bone *bone, size_t step_count)
{
    interact_data *map = interact_data_add_map(list, NULL);
    interact_data_add_text(map, "name", bone->name);
    interact_data_add_integer(map, "finger", bone->finger);
    interact_data_add_integer(map, "type", bone->type);
    interact_data *rotations = interact_data_add_list(map, "rotations");
    for (size_t step = 0; step < step_count; step++)
        add_numbers(interact_data_add_list(rotations, NULL), bone->rotations[step], 4);
}

static interact_data *describe_hand(const struct hand_animation *hand)
{
    interact_data *parameters = interact_data_create();
    add_numbers(interact_data_add_list(parameters, "bone_axis"), hand->along, 3);
    interact_data *bones = interact_data_add_list(parameters, "bones");
    for (size_t i = 0; i < hand->bone_count; i++)
        describe_bone(bones, &hand->bones[i], hand->step_count);
    return parameters;
}

static const char *text_or_empty(const char *text)
{
    return text ? text : "";
}

interact_data *interact_model_read_grasp(const char *path, const char *animation, const char *hand,
                                         int steps, interact_error **out_error)
{
    char count[16];
    snprintf(count, sizeof count, "%d", steps);
    const char *request[] = {text_or_empty(animation), text_or_empty(hand), count};
    interact_model *model = child_read(path, request, out_error);
    if (!model)
        return NULL;
    interact_data *parameters = NULL;
    if (model->hand)
        parameters = describe_hand(model->hand);
    if (!parameters)
        model_fail(model, out_error, "no_memory", NULL, "out of memory");
    interact_model_destroy(model);
    return parameters;
}
