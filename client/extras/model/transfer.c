/* One walk through the model serves both directions, so that they cannot disagree. */
#include "transfer.h"

#include <stdlib.h>
#include <string.h>

#include "hand_animation.h"

enum {
    MAX_TEXT = 1 << 30 /* as long as a file */
};

struct transfer {
    FILE *stream;
    bool is_sending;
    bool lacks_memory;
};

#define PASS(transfer, member) pass_bytes(transfer, &(member), sizeof(member))

static bool pass_bytes(struct transfer *transfer, void *bytes, size_t size)
{
    if (transfer->is_sending)
        return fwrite(bytes, 1, size, transfer->stream) == size;
    return fread(bytes, 1, size, transfer->stream) == size;
}

/* The sender keeps its items. The receiver gets new ones that are zeroed, with one to spare. */
static void *make_room(struct transfer *transfer, void *items, size_t count, size_t item_size)
{
    if (!transfer->is_sending)
        items = calloc(count + 1, item_size);
    if (!items)
        transfer->lacks_memory = true;
    return items;
}

static bool pass_count(struct transfer *transfer, size_t *count, size_t most)
{
    size_t passed = *count;
    if (!PASS(transfer, passed) || passed > most)
        return false;
    *count = passed;
    return true;
}

/* The text may be NULL. */
static bool pass_text(struct transfer *transfer, char **text)
{
    size_t size = 0;
    if (*text)
        size = strlen(*text) + 1;
    if (!pass_count(transfer, &size, MAX_TEXT))
        return false;
    if (size == 0)
        return true;
    *text = make_room(transfer, *text, size, 1);
    if (!*text)
        return false;
    return pass_bytes(transfer, *text, size);
}

static bool pass_mesh(struct transfer *transfer, struct mesh *mesh)
{
    if (!PASS(transfer, mesh->first_collider) ||
        !pass_count(transfer, &mesh->vertex_count, 3 * MAX_MESH_TRIANGLES) ||
        !pass_count(transfer, &mesh->triangle_count, MAX_MESH_TRIANGLES))
        return false;
    size_t numbers = 3 * mesh->vertex_count;
    size_t indices = 3 * mesh->triangle_count;
    mesh->vertices = make_room(transfer, mesh->vertices, numbers, sizeof *mesh->vertices);
    mesh->triangles = make_room(transfer, mesh->triangles, indices, sizeof *mesh->triangles);
    mesh->colors = make_room(transfer, mesh->colors, mesh->triangle_count, sizeof *mesh->colors);
    if (transfer->lacks_memory)
        return false;
    return pass_bytes(transfer, mesh->vertices, numbers * sizeof *mesh->vertices) &&
           pass_bytes(transfer, mesh->triangles, indices * sizeof *mesh->triangles) &&
           pass_bytes(transfer, mesh->colors, mesh->triangle_count * sizeof *mesh->colors);
}

/* A mesh goes with the first node that has it. */
static bool pass_mesh_of(struct transfer *transfer, interact_model *model, size_t index)
{
    struct node *node = &model->nodes[index];
    size_t first = ROOT;
    if (node->mesh)
        first = node->mesh->first_node;
    if (!pass_count(transfer, &first, index))
        return false;
    if (first == ROOT || first < index) {
        node->mesh = model->nodes[first].mesh;
        return true;
    }
    if (!transfer->is_sending)
        node->mesh = model_add_mesh(model);
    if (!node->mesh) {
        transfer->lacks_memory = true;
        return false;
    }
    return pass_mesh(transfer, node->mesh);
}

static bool pass_node(struct transfer *transfer, interact_model *model, size_t index)
{
    struct node *node = &model->nodes[index];
    if (!pass_text(transfer, &node->name) || !node->name)
        return false;
    size_t last_parent = ROOT; /* a parent comes before its children */
    if (index != ROOT)
        last_parent = index - 1;
    if (!pass_count(transfer, &node->parent, last_parent))
        return false;
    if (!PASS(transfer, node->pose) || !PASS(transfer, node->scale) ||
        !PASS(transfer, node->traits) || !PASS(transfer, node->holding) ||
        !PASS(transfer, node->anchor))
        return false;
    if (!pass_mesh_of(transfer, model, index))
        return false;
    for (int i = 0; i < CONTROL_STRING_COUNT; i++) {
        if (!pass_text(transfer, &node->control[i]))
            return false;
    }
    return true;
}

static bool pass_hand(struct transfer *transfer, interact_model *model)
{
    model->hand = make_room(transfer, model->hand, 0, sizeof *model->hand);
    struct hand_animation *hand = model->hand;
    if (!hand || !PASS(transfer, *hand))
        return false;
    if (hand->bone_count > (size_t)HAND_FINGERS * FINGER_BONES || hand->step_count > MAX_HAND_STEPS)
        return false;
    for (size_t i = 0; i < hand->bone_count; i++)
        hand->bones[i].name[MAX_NAME] = '\0';
    return true;
}

/* A model without nodes is a hand. */
static bool pass_model(struct transfer *transfer, interact_model *model)
{
    size_t count = model->node_count;
    if (!pass_count(transfer, &count, MAX_NODES))
        return false;
    if (count == 0)
        return pass_hand(transfer, model);
    model->nodes = make_room(transfer, model->nodes, count, sizeof *model->nodes);
    if (!model->nodes)
        return false;
    model->node_count = count;
    bool passed = pass_count(transfer, &model->warning_count, MAX_WARNINGS);
    for (size_t i = 0; passed && i < model->warning_count; i++)
        passed = pass_text(transfer, &model->warnings[i]);
    for (size_t i = 0; passed && i < count; i++)
        passed = pass_node(transfer, model, i);
    return passed;
}

bool transfer_send(FILE *stream, interact_model *model, const interact_error *error)
{
    struct transfer transfer = {.stream = stream, .is_sending = true};
    char *code = NULL;
    char *message = NULL;
    if (error) {
        code = (char *)interact_error_code(error);
        message = (char *)interact_error_message(error);
    }
    if (!pass_text(&transfer, &code) || !pass_text(&transfer, &message))
        return false;
    if (error)
        return true;
    return pass_model(&transfer, model);
}

bool transfer_receive(FILE *stream, interact_model *model, interact_error **out_error)
{
    struct transfer transfer = {.stream = stream};
    char *code = NULL;
    char *message = NULL;
    bool received = pass_text(&transfer, &code) && pass_text(&transfer, &message);
    if (received && code && message)
        *out_error = interact_error_create(code, message);
    received = received && !code && pass_model(&transfer, model);
    if (transfer.lacks_memory)
        model_fail(model, out_error, "no_memory", NULL, "out of memory");
    free(code);
    free(message);
    return received;
}
