#include "control.h"

#include <inttypes.h>
#include <stdio.h>

#include "pose_value.h"

void control_write_pose(struct controls *controls, const struct control *control)
{
    union value pose = pose_to_value(scene_animated_pose(controls->scene, control->id));
    path_tree_write(&controls->tree, control->path, &pose);
}

void control_add_path(struct controls *controls, struct control *control)
{
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, "/node/%" PRId64, control->id);
    control->path = path_tree_add(&controls->tree, path, VALUE_POSE, PATH_CONTROL);
    controls->tree.paths[control->path].suppliers = 1;
    control_write_pose(controls, control);
}

void control_animate(struct controls *controls, struct control *control)
{
    const struct animation *animation = &control->animation;
    double fraction = channel_fraction(control->channels[0], &control->response);
    control->amount = animation->at_min + fraction * (animation->at_max - animation->at_min);
    struct pose offset = animation_offset(animation, control->amount);
    scene_animate(controls->scene, control->id, &offset);
}
