#include "scene_game.h"

#include "test.h"

const char avatar_script[] =
    "function startup()\n"
    "  interact.action('jump', 'button')\n"
    "  interact.action('back', 'button', { set = 'menu' })\n"
    "  interact.interactor('right', { pose = '/dev/spatial/input/right/aim', select = 'jump' })\n"
    "end\n";
const char avatar_bindings[] = "[keyboard]\njump = space";

bool set_triangle(interact_client *client, int64_t id, float z, interact_error **out_error)
{
    const float vertices[] = {-1, -1, z, 1, -1, z, 0, 1, z};
    return interact_scene_mesh(client, id, vertices, 3, (const uint32_t[]){0, 1, 2}, 1, out_error);
}

void add_node(interact_client *client, int64_t id, interact_node *node)
{
    assert_true(interact_scene_add(client, id, node));
    interact_node_destroy(node);
}

void update_node(interact_client *client, int64_t id, interact_node *node)
{
    assert_true(interact_scene_update(client, id, node));
    interact_node_destroy(node);
}

void move_node(interact_client *client, int64_t id, interact_pose pose)
{
    assert_true(interact_scene_move(client, &id, &pose, 1, 0));
}

interact_node *ball(interact_pose pose, int64_t parent)
{
    interact_node *node = interact_node_create();
    interact_node_set_sphere(node, 1);
    interact_node_set_pose(node, pose);
    interact_node_set_parent(node, parent);
    return node;
}

interact_node *meshed(interact_pose pose, int64_t mesh)
{
    interact_node *node = ball(pose, 0);
    interact_node_set_mesh(node, mesh);
    return node;
}

interact_node *interactable(interact_pose pose)
{
    interact_node *node = ball(pose, 0);
    interact_node_set_role(node, INTERACT_ROLE_INTERACTABLE);
    return node;
}

void assert_ahead(interact_client *client, float x, int64_t id, float distance)
{
    interact_hit hit;
    assert_true(interact_scene_raycast(client, VEC3(x, 0, 0), VEC3(0, 0, -1), INFINITY,
                                       INTERACT_ALL_LAYERS, &hit, NULL));
    assert_int_equal(hit.id, id);
    assert_float_equal(hit.distance, distance, 1e-3);
}

void assert_vec3(interact_vec3 actual, interact_vec3 expected)
{
    assert_float_equal(actual.x, expected.x, 1e-3);
    assert_float_equal(actual.y, expected.y, 1e-3);
    assert_float_equal(actual.z, expected.z, 1e-3);
}

bool track(interact_client *client, const char *input, double x)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", "spatial");
    add_numbers(interact_data_add_map(parameters, "values"), input,
                (const double[]){x, 0, 0, 0, 0, 0, 1}, 7);
    bool tracked = parameters && interact_call(client, "device.set", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    return tracked;
}

void add_numbers(interact_data *parent, const char *key, const double *numbers, size_t count)
{
    interact_data *list = interact_data_add_list(parent, key);
    for (size_t i = 0; i < count; i++)
        interact_data_add_number(list, NULL, numbers[i]);
}
