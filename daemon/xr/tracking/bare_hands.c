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
        hands->loans[i].from = add_pose(tree, "hand", inputs[i]);
        hands->loans[i].to = add_pose(tree, "spatial", inputs[i]);
        tree->paths[hands->loans[i].to].suppliers++;
    }
    hands->installed = true;
}

/* A controller has the path if it holds a pose other than the one that was lent. */
void bare_hands_step(struct bare_hands *hands, struct path_tree *tree)
{
    for (size_t i = 0; hands->installed && i < COUNT_OF(hands->loans); i++) {
        struct loan *loan = &hands->loans[i];
        path_id to = tree->paths[loan->to].physical;
        const union value *held = path_tree_value(tree, to);
        if (value_pose_is_tracked(held) && !value_equal(VALUE_POSE, held, &loan->lent))
            continue;
        loan->lent = *path_tree_value(tree, tree->paths[loan->from].physical);
        path_tree_write(tree, to, &loan->lent);
    }
}
