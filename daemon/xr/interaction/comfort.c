#include "comfort.h"

/* The vignette is full at these speeds, which are the defaults for walking and turning. */
static const float FULL_SPEED = 2; /* metres a second */
static const float FULL_TURN = 90; /* degrees a second */

static const float EASING = 0.25F; /* seconds from none to full, and back */

static const char *const state_names[] = {
    [BODY_PLACED] = "placed",
    [BODY_STANDING] = "standing",
    [BODY_FALLING] = "falling",
    [BODY_CLIMBING] = "climbing",
};

void comfort_init(struct comfort *comfort, struct path_tree *tree)
{
    *comfort = (struct comfort){0};
    comfort->state_path = path_tree_add(tree, "/body/state", VALUE_TEXT, PATH_STATE);
    comfort->ground_path = path_tree_add(tree, "/body/ground", VALUE_INTEGER, PATH_STATE);
    comfort->vignette_path = path_tree_add(tree, "/body/vignette", VALUE_AXIS, PATH_STATE);
    comfort->fade_path = path_tree_add(tree, "/body/fade", VALUE_AXIS, PATH_STATE);
    path_tree_write(tree, comfort->state_path, &(union value){.text = state_names[BODY_PLACED]});
}

void comfort_follow(struct comfort *comfort, const struct body *body, float degrees, float dt)
{
    if (dt == 0)
        return;
    float goal = fminf(fmaxf(body->speed / FULL_SPEED, fabsf(degrees) / dt / FULL_TURN), 1);
    float most = dt / EASING;
    comfort->motion = glm_clamp(goal, comfort->motion - most, comfort->motion + most);
}

void comfort_write(const struct comfort *comfort, const struct body *body, float strength,
                   struct path_tree *tree)
{
    path_tree_write(tree, comfort->state_path, &(union value){.text = state_names[body->state]});
    path_tree_write(tree, comfort->ground_path, &(union value){.integer = body->ground});
    path_tree_write(tree, comfort->vignette_path, &(union value){{comfort->motion * strength}});
    path_tree_write(tree, comfort->fade_path, &(union value){{body->fade}});
}
