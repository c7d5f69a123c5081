#include "cockpit.h"

#include <interact_model.h>
#include <stdio.h>

#include "shapes.h"

enum {
    FIRST_ID = 10000, /* clear of the room's */
    MAX_GAUGES = 12,
    LABEL_LENGTH = 10,
};

static const char OUR_MODEL[] = "../share/interact/cockpit.glb"; /* from the program */

static const vec3s SPOT = {{-1.66F, 0, -1.56F}};
static const float HEADING = GLM_PIf / 4; /* it faces the player */
static const float LOWEST_TOP = 1.15F;    /* metres; a smaller model is lifted to the hands */
static const float PIXEL = 0.006F;        /* metres */
static const float ROW = 8 * PIXEL;

struct gauge {
    char name[128];
    interact_path path;
    float printed;
};

struct cockpit {
    interact_client *input;
    interact_model *model;
    int64_t end_id;
    struct pose root;
    struct pose board; /* the middle of its lower edge */
    struct gauge gauges[MAX_GAUGES];
    int gauge_count;
};

static vec3s vertex_at(mat4s matrix, const float *vertices, size_t index)
{
    const float *vertex = &vertices[3 * index];
    return glms_mat4_mulv3(matrix, VECTOR(vertex[0], vertex[1], vertex[2]), 1);
}

/* Wherever the model has its origin, its middle goes over the spot, with the board behind it. */
static void place(struct cockpit *cockpit)
{
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_negate(low);
    for (int64_t id = FIRST_ID; id < cockpit->end_id; id++) {
        mat4s matrix;
        size_t count;
        interact_model_matrix(cockpit->model, NULL, id, (float *)matrix.raw);
        const float *vertices = interact_model_vertices(cockpit->model, id, &count);
        for (size_t i = 0; i < count; i++) {
            low = glms_vec3_minv(low, vertex_at(matrix, vertices, i));
            high = glms_vec3_maxv(high, vertex_at(matrix, vertices, i));
        }
    }
    if (low.x > high.x) { /* the model has no vertices */
        low = GLMS_VEC3_ZERO;
        high = GLMS_VEC3_ZERO;
    }
    vec3s middle = glms_vec3_center(low, high);
    cockpit->root = pose_moved((struct pose){SPOT, glms_quatv(HEADING, GLMS_YUP)}, -middle.x,
                               fmaxf(LOWEST_TOP - high.y, 0), -middle.z);
    cockpit->board = pose_moved(cockpit->root, middle.x, high.y + ROW, low.z);
}

/* A game knows the names of its actions. This one takes any model, so it asks. */
static void find_gauges(struct cockpit *cockpit)
{
    interact_data *parameters = interact_data_create();
    interact_data *paths;
    interact_data_add_text(parameters, "path", "/control");
    interact_call(cockpit->input, "path.list", parameters, &paths, NULL);
    for (size_t i = 0; i < interact_data_count(paths) && i < MAX_GAUGES; i++) {
        struct gauge *gauge = &cockpit->gauges[cockpit->gauge_count++];
        const char *path =
            interact_data_text(interact_data_get(interact_data_at(paths, i), "path"));
        SDL_strlcpy(gauge->name, path + SDL_strlen("/control/"), sizeof gauge->name);
        gauge->path = interact_find(cockpit->input, path);
    }
    interact_data_destroy(paths);
    interact_data_destroy(parameters);
}

/* Loads the file, or with NULL the model that comes with the program. */
static interact_model *load_model(const char *file, interact_error **out_error)
{
    if (file)
        return interact_model_load(file, out_error);
    char path[4096];
    char *folder = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%s%s", folder ? folder : "", OUR_MODEL);
    SDL_free(folder);
    return interact_model_load(path, out_error);
}

bool cockpit_create(struct cockpit **out_cockpit, interact_client *input, const char *path)
{
    struct cockpit *cockpit = calloc(1, sizeof *cockpit);
    *out_cockpit = cockpit;
    if (!cockpit)
        return false;
    interact_error *error;
    cockpit->input = input;
    cockpit->model = load_model(path, &error);
    if (cockpit->model) {
        interact_model_set_first_id(cockpit->model, FIRST_ID);
        cockpit->end_id = FIRST_ID + (int64_t)interact_model_node_count(cockpit->model);
        place(cockpit);
        interact_model_add(cockpit->model, input, 0, pose_to(cockpit->root), &error);
    }
    if (error) {
        fprintf(stderr, "%s\n", interact_error_message(error));
        interact_error_destroy(error);
        return false;
    }
    find_gauges(cockpit);
    return true;
}

void cockpit_destroy(struct cockpit *cockpit)
{
    if (cockpit)
        interact_model_destroy(cockpit->model);
    free(cockpit);
}

void cockpit_update(struct cockpit *cockpit, struct room *room)
{
    for (int i = 0; i < cockpit->gauge_count; i++) {
        struct gauge *gauge = &cockpit->gauges[i];
        /* Adding 0 turns -0 into 0, for printing. */
        float value = roundf(10 * interact_get_axis(cockpit->input, PLAYER, gauge->path)) / 10 + 0;
        if (value == gauge->printed)
            continue;
        if (SDL_strcmp(gauge->name, "lamp") == 0 && (value > 0.5F) != (gauge->printed > 0.5F))
            room->lamp_lit = !room->lamp_lit;
        gauge->printed = value;
        printf("control %s %.1f\n", gauge->name, value);
    }
}

static void draw_node(const struct cockpit *cockpit, struct canvas *canvas, int64_t id)
{
    size_t count;
    const float *vertices = interact_model_vertices(cockpit->model, id, &count);
    const uint32_t *triangles = interact_model_triangles(cockpit->model, id, &count);
    const uint32_t *colors = interact_model_colors(cockpit->model, id);
    mat4s matrix;
    interact_model_matrix(cockpit->model, cockpit->input, id, (float *)matrix.raw);
    bool mirrored = glms_mat4_det(matrix) < 0;
    for (size_t i = 0; i < count; i++) {
        vec3s at[3];
        for (int corner = 0; corner < 3; corner++) {
            vec3s vertex = vertex_at(matrix, vertices, triangles[3 * i + corner]);
            int slot = mirrored ? 2 - corner : corner;
            at[slot] = point_within(cockpit->root, vertex);
        }
        vec3s normal = glms_vec3_crossn(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
        vec3s color = shape_shade(color_from(colors[i]), normal);
        canvas_quad(canvas, (struct corner[]){
                                {at[0], color}, {at[1], color}, {at[2], color}, {at[0], color}});
    }
}

static void draw_board(const struct cockpit *cockpit, struct canvas *canvas)
{
    float height = ROW * (float)(cockpit->gauge_count + 1);
    canvas_set_depth(canvas, canvas_distance(canvas, cockpit->board.position) + height);
    shape_rectangle(canvas, pose_moved(cockpit->board, 0, height / 2, 0), 10 * ROW, height,
                    color_from(0x161a28));
    for (int i = 0; i < cockpit->gauge_count; i++) {
        const struct gauge *gauge = &cockpit->gauges[i];
        char line[32];
        SDL_snprintf(line, sizeof line, "%-*.*s%7.2f", LABEL_LENGTH, LABEL_LENGTH, gauge->name,
                     interact_get_axis(cockpit->input, PLAYER, gauge->path));
        shape_text(canvas, pose_moved(cockpit->board, 0, height - ROW * (float)(i + 1), 0), PIXEL,
                   color_from(0xffc848), line);
    }
}

void cockpit_draw(const struct cockpit *cockpit, struct canvas *canvas)
{
    canvas_set_depth(canvas, DEPTH_OWN);
    for (int64_t id = FIRST_ID; id < cockpit->end_id; id++)
        draw_node(cockpit, canvas, id);
    if (cockpit->gauge_count > 0)
        draw_board(cockpit, canvas);
}
