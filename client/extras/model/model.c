#include "model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MESSAGE = 4096
};

const char *const control_keys[] = {"type", "action", "animation"};
const char *const role_names[] = {"obstacle", "interactable", "teleport", "panel", "climb", NULL};
const char *const anchor_names[] = {"none", "position", "facing", NULL};
const char *const attach_names[] = {"none", "left", "right", "either", "support", "socket", NULL};
const char *const integer_keys[] = {"layers", "max_hover", "max_select", "accepts"};

__attribute__((format(printf, 4, 0))) static void compose(char message[MAX_MESSAGE],
                                                          const char *path, const char *name,
                                                          const char *format, va_list arguments)
{
    int length;
    if (name)
        length = snprintf(message, MAX_MESSAGE, "%.2048s: node \"%.128s\": ", path, name);
    else
        length = snprintf(message, MAX_MESSAGE, "%.2048s: ", path);
    vsnprintf(message + length, (size_t)(MAX_MESSAGE - length), format, arguments);
}

bool model_fail(const interact_model *model, interact_error **out_error, const char *code,
                const char *name, const char *format, ...)
{
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, model->path, name, format, arguments);
    va_end(arguments);
    if (out_error)
        *out_error = interact_error_create(code, message);
    return false;
}

void model_warn(interact_model *model, const char *name, const char *format, ...)
{
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, model->path, name, format, arguments);
    va_end(arguments);
    if (model->warning_count >= MAX_WARNINGS)
        return;
    char *warning = strdup(message);
    if (warning)
        model->warnings[model->warning_count++] = warning;
}

interact_model *model_create(const char *path, interact_error **out_error)
{
    interact_model *model = calloc(1, sizeof *model);
    if (model)
        *model = (interact_model){.path = strdup(path), .first_id = 1};
    if (model && model->path)
        return model;
    free(model);
    *out_error = interact_error_create("no_memory", "out of memory");
    return NULL;
}

struct mesh *model_add_mesh(interact_model *model)
{
    struct mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh) {
        mesh->next = model->meshes;
        model->meshes = mesh;
    }
    return mesh;
}

void interact_model_destroy(interact_model *model)
{
    if (!model)
        return;
    for (size_t i = 0; i < model->node_count; i++) {
        free(model->nodes[i].name);
        for (int part = 0; part < CONTROL_STRING_COUNT; part++)
            free(model->nodes[i].control[part]);
    }
    while (model->meshes) {
        struct mesh *mesh = model->meshes;
        model->meshes = mesh->next;
        free(mesh->vertices);
        free(mesh->triangles);
        free(mesh->colors);
        free(mesh);
    }
    for (size_t i = 0; i < model->warning_count; i++)
        free(model->warnings[i]);
    free(model->hand);
    free(model->nodes);
    free(model->path);
    free(model);
}

const struct node *model_node(const interact_model *model, int64_t id)
{
    if (id < model->first_id || id - model->first_id >= (int64_t)model->node_count)
        return NULL;
    return &model->nodes[id - model->first_id];
}

bool node_is_control(const struct node *node)
{
    return node->control[CONTROL_TYPE] || node->control[CONTROL_ACTION] ||
           node->control[CONTROL_ANIMATION];
}

void add_numbers(interact_data *list, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        interact_data_add_number(list, NULL, numbers[i]);
}
