#include "scene_node.h"

#include <stdlib.h>

enum shape {
    NO_SHAPE,
    BOX,
    SPHERE,
    CAPSULE,
    MESH,
};

enum integer_field {
    PARENT,
    LAYERS,
    MAX_HOVER,
    MAX_SELECT,
    ACCEPTS,
    INTEGER_FIELD_COUNT,
};

static const char *const integer_keys[] = {"parent", "layers", "max_hover", "max_select",
                                           "accepts"};

enum flag {
    KINEMATIC,
    WHOLE,
    PULL,
    FLAG_COUNT,
};

static const char *const flag_keys[] = {"kinematic", "whole", "pull"};

static const char *const control_keys[] = {"type", "action", "animation"};
enum {
    CONTROL_STRINGS = sizeof control_keys / sizeof *control_keys,
};

struct interact_node {
    enum shape shape;
    interact_vec3 size;
    int64_t mesh;
    interact_pose pose;
    interact_vec3 scale;
    float resize[2];
    float socket;
    bool flags[FLAG_COUNT];
    int64_t integers[INTEGER_FIELD_COUNT];
    char *name;         /* NULL until it is set */
    const char *role;   /* likewise */
    const char *attach; /* likewise */
    const char *anchor; /* likewise */
    char *control[CONTROL_STRINGS];
    bool has_pose;
    bool has_scale;
    bool has_resize;
    bool has_socket;
    bool has_flag[FLAG_COUNT];
    bool has_integer[INTEGER_FIELD_COUNT];
    bool has_control;
    bool lost_name; /* memory ran out in its setter */
    bool lost_control;
};

interact_node *interact_node_create(void)
{
    return calloc(1, sizeof(interact_node));
}

void interact_node_destroy(interact_node *node)
{
    if (!node)
        return;
    for (size_t i = 0; i < CONTROL_STRINGS; i++)
        free(node->control[i]);
    free(node->name);
    free(node);
}

static void set_shape(interact_node *node, enum shape shape, interact_vec3 size, int64_t mesh)
{
    if (!node)
        return;
    node->shape = shape;
    node->size = size;
    node->mesh = mesh;
}

void interact_node_set_box(interact_node *node, interact_vec3 half_extents)
{
    set_shape(node, BOX, half_extents, 0);
}

void interact_node_set_sphere(interact_node *node, float radius)
{
    set_shape(node, SPHERE, (interact_vec3){radius, 0, 0}, 0);
}

void interact_node_set_capsule(interact_node *node, float radius, float half_height)
{
    set_shape(node, CAPSULE, (interact_vec3){radius, half_height, 0}, 0);
}

void interact_node_set_mesh(interact_node *node, int64_t mesh)
{
    set_shape(node, MESH, (interact_vec3){0}, mesh);
}

void interact_node_set_pose(interact_node *node, interact_pose pose)
{
    if (!node)
        return;
    node->pose = pose;
    node->has_pose = true;
}

void interact_node_set_scale(interact_node *node, interact_vec3 scale)
{
    if (!node)
        return;
    node->scale = scale;
    node->has_scale = true;
}

void interact_node_set_name(interact_node *node, const char *name)
{
    if (!node)
        return;
    free(node->name);
    if (!name)
        name = "";
    node->name = strdup(name);
    node->lost_name = !node->name;
}

static void set_flag(interact_node *node, enum flag flag, bool value)
{
    if (!node)
        return;
    node->flags[flag] = value;
    node->has_flag[flag] = true;
}

void interact_node_set_kinematic(interact_node *node, bool kinematic)
{
    set_flag(node, KINEMATIC, kinematic);
}

void interact_node_set_whole(interact_node *node, bool whole)
{
    set_flag(node, WHOLE, whole);
}

void interact_node_set_pull(interact_node *node, bool pull)
{
    set_flag(node, PULL, pull);
}

/* It is for the daemon to refuse a value that is none of the choices. */
static const char *choice_name(const char *const *names, size_t count, unsigned choice)
{
    if (choice >= count)
        return "";
    return names[choice];
}

void interact_node_set_role(interact_node *node, interact_role role)
{
    static const char *const names[] = {"obstacle", "interactable", "teleport", "panel", "climb"};
    if (node)
        node->role = choice_name(names, sizeof names / sizeof *names, role);
}

void interact_node_set_attach(interact_node *node, interact_attach attach)
{
    static const char *const names[] = {"none", "left", "right", "either", "support", "socket"};
    if (node)
        node->attach = choice_name(names, sizeof names / sizeof *names, attach);
}

void interact_node_set_anchor(interact_node *node, interact_anchor anchor)
{
    static const char *const names[] = {"none", "position", "facing"};
    if (node)
        node->anchor = choice_name(names, sizeof names / sizeof *names, anchor);
}

void interact_node_set_resize(interact_node *node, float least, float most)
{
    if (!node)
        return;
    node->resize[0] = least;
    node->resize[1] = most;
    node->has_resize = true;
}

static void set_integer(interact_node *node, enum integer_field field, int64_t value)
{
    if (!node)
        return;
    node->integers[field] = value;
    node->has_integer[field] = true;
}

void interact_node_set_parent(interact_node *node, int64_t parent)
{
    set_integer(node, PARENT, parent);
}

void interact_node_set_layers(interact_node *node, uint32_t layers)
{
    set_integer(node, LAYERS, layers);
}

void interact_node_set_max_hover(interact_node *node, uint32_t count)
{
    set_integer(node, MAX_HOVER, count);
}

void interact_node_set_max_select(interact_node *node, uint32_t count)
{
    set_integer(node, MAX_SELECT, count);
}

void interact_node_set_socket(interact_node *node, float radius, uint32_t layers)
{
    if (!node)
        return;
    node->socket = radius;
    node->has_socket = true;
    set_integer(node, ACCEPTS, layers);
}

void interact_node_set_control(interact_node *node, const char *type, const char *action,
                               const char *animation)
{
    if (!node)
        return;
    const char *const strings[CONTROL_STRINGS] = {type, action, animation};
    node->has_control = true;
    node->lost_control = false;
    for (size_t i = 0; i < CONTROL_STRINGS; i++) {
        free(node->control[i]);
        node->control[i] = NULL;
        if (!strings[i])
            continue;
        node->control[i] = strdup(strings[i]);
        if (!node->control[i])
            node->lost_control = true;
    }
}

bool node_is_complete(const interact_node *node)
{
    return node && !node->lost_name && !node->lost_control;
}

void write_vec3(struct writer *writer, const char *key, interact_vec3 vector)
{
    writer_floats(writer, key, (const float[]){vector.x, vector.y, vector.z}, 3);
}

void write_pose(struct writer *writer, const char *key, const interact_pose *pose)
{
    float numbers[7] = {pose->position.x, pose->position.y, pose->position.z};
    memcpy(&numbers[3], pose->rotation, sizeof pose->rotation);
    writer_floats(writer, key, numbers, 7);
}

static void write_shape(struct writer *writer, const interact_node *node)
{
    switch (node->shape) {
    case NO_SHAPE:
        break;
    case BOX:
        write_vec3(writer, "box", node->size);
        break;
    case SPHERE:
        writer_number(writer, "sphere", node->size.x);
        break;
    case CAPSULE:
        writer_floats(writer, "capsule", (const float[]){node->size.x, node->size.y}, 2);
        break;
    case MESH:
        writer_integer(writer, "mesh", node->mesh);
        break;
    }
}

static void write_control(struct writer *writer, const interact_node *node)
{
    writer_begin_map(writer, "control");
    for (size_t i = 0; i < CONTROL_STRINGS; i++) {
        if (node->control[i])
            writer_text(writer, control_keys[i], node->control[i]);
    }
    writer_end(writer);
}

void node_write(struct writer *writer, const interact_node *node)
{
    write_shape(writer, node);
    if (node->has_pose)
        write_pose(writer, "pose", &node->pose);
    if (node->has_scale)
        write_vec3(writer, "scale", node->scale);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        if (node->has_flag[i])
            writer_bool(writer, flag_keys[i], node->flags[i]);
    }
    if (node->name)
        writer_text(writer, "name", node->name);
    if (node->role)
        writer_text(writer, "role", node->role);
    if (node->attach)
        writer_text(writer, "attach", node->attach);
    if (node->anchor)
        writer_text(writer, "anchor", node->anchor);
    if (node->has_resize)
        writer_floats(writer, "resize", node->resize, 2);
    if (node->has_socket)
        writer_number(writer, "socket", node->socket);
    if (node->has_control)
        write_control(writer, node);
    for (size_t i = 0; i < INTEGER_FIELD_COUNT; i++) {
        if (node->has_integer[i])
            writer_integer(writer, integer_keys[i], node->integers[i]);
    }
}
