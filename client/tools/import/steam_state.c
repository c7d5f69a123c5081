#include "steam_state.h"

double group_number(const struct group *group, const char *name, double lowest, double highest,
                    double fallback)
{
    struct node *inherited = node_find(group->inherited, "settings");
    fallback = node_take_number(inherited, name, lowest, highest, fallback);
    return node_take_number(node_find(group->node, "settings"), name, lowest, highest, fallback);
}

void group_move_notes(const struct group *group, const struct node *node, const char *control)
{
    const struct steam *steam = group->steam;
    if (group->mode == BASE_MODE)
        notes_move(steam->notes, node->line, "%s", control);
    else
        notes_move(steam->notes, node->line, "%s, in \"%s\"", control,
                   steam->layout->modes[group->mode].title);
}
