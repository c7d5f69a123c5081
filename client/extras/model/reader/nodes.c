#include "nodes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "properties.h"
#include "utf8.h"

static const float FLAT = 1e-5F; /* the sine of an angle at which two axes count as one */
static const vec3s MIRROR = {{-1, 1, 1}};

/* The scene takes only so much UTF-8, while a file can hold any bytes. */
static char *make_name(const char *given)
{
    size_t length = strnlen(given, MAX_NAME);
    while (length > MAX_NAME - 4 && (given[length] & 0xc0) == 0x80)
        length--;
    char *name = strndup(given, length);
    if (!name)
        return NULL;
    size_t at = utf8_valid_length(name, length);
    while (at < length) {
        name[at] = '?';
        at += utf8_valid_length(name + at, length - at);
    }
    return name;
}

struct node *nodes_add(struct loader *loader, size_t parent, const char *name)
{
    interact_model *model = loader->model;
    struct node *nodes = loader_grow(loader, model->nodes, model->node_count, sizeof *nodes);
    if (!nodes)
        return NULL;
    model->nodes = nodes;
    struct node *node = &nodes[model->node_count++];
    *node = (struct node){
        .name = make_name(name),
        .parent = parent,
        .pose = {.rotation = {0, 0, 0, 1}, .tracked = true},
        .scale = GLMS_VEC3_ONE_INIT,
    };
    node->traits = nodes[parent].traits;
    node->depth = nodes[parent].depth + 1;
    if (!node->name) {
        loader_out_of_memory(loader);
        return NULL;
    }
    if (node->depth <= MAX_DEPTH)
        return node;
    loader_fail(loader, "limit", node->name, "it is deeper than the limit of %d", MAX_DEPTH);
    return NULL;
}

/* Returns zero for what has no length. The square of a tiny or a huge one would not fit a float. */
static vec3s direction_of(vec3s vector)
{
    float largest = glms_vec3_max(glms_vec3_abs(vector));
    if (largest > 0)
        return glms_vec3_normalize(glms_vec3_divs(vector, largest));
    return vector;
}

/* Returns the first of the three that is not flat, at length 1. */
static vec3s first_usable(vec3s best, vec3s second, vec3s last)
{
    if (glms_vec3_norm(best) > FLAT)
        return glms_vec3_normalize(best);
    if (glms_vec3_norm(second) > FLAT)
        return glms_vec3_normalize(second);
    return glms_vec3_normalize(last);
}

/* Keeps Y, along which bones lie, and then Z. An axis that is scaled to nothing is made up. */
static mat4s frame_of(mat4s matrix, bool *out_mirrored)
{
    vec3s given[3];
    for (int i = 0; i < 3; i++)
        given[i] = direction_of(glms_vec3(matrix.col[i]));
    vec3s y = first_usable(given[1], glms_vec3_cross(given[2], given[0]), GLMS_YUP);
    vec3s not_along_y = fabsf(y.z) < 0.5F ? GLMS_ZUP : GLMS_YUP;
    vec3s x =
        first_usable(glms_vec3_cross(y, given[2]), glms_vec3_cross(y, glms_vec3_cross(given[0], y)),
                     glms_vec3_cross(y, not_along_y));
    *out_mirrored = glms_vec3_dot(x, given[0]) < -FLAT;
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(glms_vec3_cross(x, y), 0),
                           matrix.col[3]}};
}

static interact_pose pose_of(mat4s frame)
{
    versors q = glms_quat_normalize(glms_mat4_quat(frame));
    return (interact_pose){{frame.m30, frame.m31, frame.m32}, {q.x, q.y, q.z, q.w}, true};
}

static bool check_place(struct loader *loader, const struct source *source, const char *name)
{
    for (int i = 0; i < 4; i++) {
        if (!glms_vec4_isvalid(source->frame_from_own.col[i]))
            return loader_fail(loader, "invalid", name,
                               "its position, rotation or scale is not a finite number");
    }
    const interact_vec3 *at = &loader->model->nodes[source->node].pose.position;
    if (glms_vec3_max(glms_vec3_abs((vec3s){{at->x, at->y, at->z}})) > MAX_COORDINATE)
        return loader_fail(loader, "limit", name, "it is further off than the limit of 1,000 km");
    return true;
}

/*
 * A mirrored lever turns the other way, which no pose can say. So the node gets a parent that can.
 */
static bool put_under_mirror(struct loader *loader, size_t index)
{
    if (!nodes_add(loader, index, ""))
        return false;
    struct node *mirror = &loader->model->nodes[index];
    struct node *control = mirror + 1;
    char *no_name = control->name;
    control->name = mirror->name;
    mirror->name = no_name;
    memcpy(control->control, mirror->control, sizeof mirror->control);
    memset(mirror->control, 0, sizeof mirror->control);
    mirror->scale = MIRROR;
    return true;
}

static bool place(struct loader *loader, struct source *source)
{
    const struct source *parent = &loader->sources[source->parent];
    source->node = loader->model->node_count;
    struct node *node = nodes_add(loader, parent->node, source->name);
    if (!node || !properties_read(loader, source, node))
        return false;
    if (strcmp(node->name, source->name) != 0)
        model_warn(loader->model, node->name, "its name was not UTF-8 of at most %d bytes",
                   MAX_NAME);

    bool mirrored;
    mat4s pivot = source->parent_from_pivot;
    if (node_is_control(node) || source->is_handle)
        pivot = source->parent_from_artists_pivot;
    mat4s frame = frame_of(glms_mat4_mul(parent->frame_from_own, pivot), &mirrored);
    node->pose = pose_of(frame);
    mirrored = mirrored && node_is_control(node);
    if (mirrored)
        frame = glms_scale(frame, MIRROR);
    source->frame_from_own = glms_mat4_mul(
        glms_mat4_inv(frame), glms_mat4_mul(parent->frame_from_own, source->parent_from_own));
    source->root_from_frame = glms_mat4_mul(parent->root_from_frame, frame);
    if (!check_place(loader, source, node->name))
        return false;
    if (!mirrored)
        return true;
    size_t mirror = source->node;
    source->node++;
    return put_under_mirror(loader, mirror);
}

bool nodes_build(struct loader *loader)
{
    struct source *root = &loader->sources[ROOT];
    root->frame_from_own = root->parent_from_own;
    root->root_from_frame = GLMS_MAT4_IDENTITY;
    bool built = nodes_add(loader, ROOT, "");
    for (size_t i = ROOT + 1; built && i < loader->source_count; i++)
        built = place(loader, &loader->sources[i]);
    return built;
}
