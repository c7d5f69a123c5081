#include "bare_hands.h"

#include "alloc.h"
#include "name_limits.h"

static path_id add_pose(struct path_tree *tree, const char *class_name, const char *input)
{
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/dev/%s/input/%s", class_name, input);
    return path_tree_add(tree, name, VALUE_POSE, PATH_INPUT);
}

void bare_hands_install(struct bare_hands *hands, struct path_tree *tree)
{
    static const char *const inputs[] = {"left/aim", "left/grip", "right/aim", "right/grip"};
    for (size_t i = 0; !hands->installed && i < COUNT_OF(inputs); i++) {
        hands->copies[i].from = add_pose(tree, "hand", inputs[i]);
        hands->copies[i].to = add_pose(tree, "spatial", inputs[i]);
        tree->paths[hands->copies[i].to].suppliers++;
    }
    hands->installed = true;
}

/* A pose other than the one that was copied last must have come from a controller, which wins. */
void bare_hands_step(struct bare_hands *hands, struct path_tree *tree)
{
    for (size_t i = 0; hands->installed && i < COUNT_OF(hands->copies); i++) {
        struct copy *copy = &hands->copies[i];
        path_id to = tree->paths[copy->to].physical;
        const union value *held = path_tree_value(tree, to);
        if (value_pose_is_tracked(held) && !value_equal(VALUE_POSE, held, &copy->copied))
            continue;
        copy->copied = *path_tree_value(tree, tree->paths[copy->from].physical);
        path_tree_write(tree, to, &copy->copied);
    }
}
