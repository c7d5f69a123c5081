/* interactctl scene */
#include <interact_model.h>
#include <stdlib.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "table.h"

enum {
    FLOAT_DIGITS = 9, /* enough to give the same float back */
};

static interact_model *load(const char *path)
{
    interact_error *error;
    interact_model *model = interact_model_load(path, &error);
    if (error)
        complain("%s", interact_error_message(error));
    interact_error_destroy(error);
    for (size_t i = 0; model && interact_model_warning(model, i); i++)
        complain("warning: %s", interact_model_warning(model, i));
    return model;
}

/* Returns NULL past the model's last id. */
static json_t *describe(const interact_model *model, int64_t id)
{
    interact_data *data = interact_model_describe(model, id);
    if (!data)
        return NULL;
    json_t *node = data_to_json(data);
    interact_data_destroy(data);
    return node;
}

/* The daemon alone knows what the strings mean, so it is asked about each control. */
static bool check_controls(const struct arguments *arguments, const interact_model *model,
                           int64_t id)
{
    interact_client *client = NULL;
    bool sound = true;
    for (json_t *node = describe(model, id); node; node = describe(model, ++id)) {
        if (!json_object_get(node, "control")) {
            json_decref(node);
            continue;
        }
        if (!client)
            client = connect_client(arguments, CONNECT_SESSION | CONNECT_MANUAL_CLOCK);
        if (!client) {
            json_decref(node);
            return false;
        }
        json_object_del(node, "parent");
        json_object_del(node, "mesh");
        interact_error *error;
        json_decref(try_call(client, "scene.add", node, &error));
        json_decref(node);
        if (error)
            sound = complain("%s: %s", arguments->operands[0], interact_error_message(error));
        interact_error_destroy(error);
    }
    interact_disconnect(client);
    return sound;
}

/* Millions of numbers would be slow to make into JSON values first. */
static void print_mesh(const interact_model *model, int64_t id)
{
    size_t count;
    printf("{\"t\": 0, \"call\": \"scene.mesh\", \"mesh\": %lld, \"vertices\": [", (long long)id);
    const float *vertices = interact_model_vertices(model, id, &count);
    for (size_t i = 0; i < 3 * count; i++)
        printf("%s%.*g", i ? "," : "", FLOAT_DIGITS, vertices[i]);
    fputs("], \"triangles\": [", stdout);
    const uint32_t *triangles = interact_model_triangles(model, id, &count);
    for (size_t i = 0; i < 3 * count; i++)
        printf("%s%u", i ? "," : "", triangles[i]);
    puts("]}");
}

static void print_recording(const interact_model *model, int64_t id)
{
    for (; !ferror(stdout); id++) {
        json_t *node = describe(model, id);
        if (!node)
            break;
        if (json_integer_value(json_object_get(node, "mesh")) == id)
            print_mesh(model, id);
        json_t *line = checked(json_pack("{siss}", "t", 0, "call", "scene.add"));
        json_object_update_new(line, node);
        json_dumpf(line, stdout, JSON_REAL_PRECISION(FLOAT_DIGITS));
        putchar('\n');
        json_decref(line);
    }
}

static void print_list(const interact_model *model, int64_t id, bool as_json)
{
    static const char *const keys[] = {"id",   "parent", "name",      "triangles", "role",
                                       "type", "action", "animation", NULL};
    json_t *rows = checked(json_array());
    for (json_t *node = describe(model, id); node; node = describe(model, ++id)) {
        size_t count;
        if (interact_model_triangles(model, id, &count) && json_object_get(node, "mesh"))
            json_object_set_new(node, "triangles", json_integer((json_int_t)count));
        json_object_update(node, json_object_get(node, "control"));
        json_object_del(node, "control");
        json_array_append_new(rows, node);
    }
    if (as_json)
        print_json(stdout, rows);
    else
        print_table(rows, keys);
    json_decref(rows);
}

int run_scene(const struct arguments *arguments)
{
    const char *given_id = text_or(arguments->operands[1], "1");
    char *end;
    int64_t first_id = strtoll(given_id, &end, 10);
    if (*end || first_id < 1 || first_id > INT64_MAX / 2) {
        complain("FIRST_ID is a whole number from 1 up, not \"%s\"", given_id);
        return EXIT_USAGE;
    }
    interact_model *model = load(arguments->operands[0]);
    if (!model)
        return EXIT_FAILURE;
    interact_model_set_first_id(model, first_id);
    bool sound = check_controls(arguments, model, first_id);
    if (arguments->texts[FLAG_LIST])
        print_list(model, first_id, arguments->texts[FLAG_JSON]);
    else if (sound)
        print_recording(model, first_id);
    interact_model_destroy(model);
    return exit_status(sound);
}
