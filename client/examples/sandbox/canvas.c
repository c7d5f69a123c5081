#include "canvas.h"

enum {
    MAX_POLYGONS = 16384,
    PLANE_COUNT = 5,
    MAX_CORNERS = 4 + PLANE_COUNT, /* each plane can add one */
};

static const float NEAR = 0.03F;       /* metres */
static const float HALF_VIEW = 0.8F;   /* the tangent of half the vertical angle of view */
static const float THINNEST = 1.6F;    /* pixels */
static const float LINE_PIECE = 0.12F; /* metres of a line that are sorted as one */

struct polygon {
    SDL_Vertex vertices[MAX_CORNERS];
    int count;
};

struct place {
    float depth;
    int polygon;
};

struct canvas {
    SDL_Renderer *renderer;
    vec3s eye;
    mat3s view_from_scene;
    SDL_FPoint centre;
    float focal_length;        /* pixels */
    vec4s planes[PLANE_COUNT]; /* around the view, facing in */
    float depth;
    int count;
    struct polygon polygons[MAX_POLYGONS];
    struct place order[MAX_POLYGONS];
};

struct canvas *canvas_create(SDL_Renderer *renderer)
{
    struct canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas)
        canvas->renderer = renderer;
    return canvas;
}

void canvas_destroy(struct canvas *canvas)
{
    free(canvas);
}

void canvas_begin(struct canvas *canvas, struct pose eye)
{
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas->eye = eye.position;
    canvas->view_from_scene = glms_quat_mat3t(eye.rotation);
    canvas->centre = (SDL_FPoint){(float)width / 2, (float)height / 2};
    canvas->focal_length = canvas->centre.y / HALF_VIEW;
    float across = canvas->centre.x / canvas->focal_length;
    const vec4s planes[PLANE_COUNT] = {
        {{0, 0, -1, -NEAR}},     {{1, 0, -across, 0}},     {{-1, 0, -across, 0}},
        {{0, 1, -HALF_VIEW, 0}}, {{0, -1, -HALF_VIEW, 0}},
    };
    SDL_memcpy(canvas->planes, planes, sizeof planes);
    canvas->depth = DEPTH_OWN;
    canvas->count = 0;
}

float canvas_distance(const struct canvas *canvas, vec3s point)
{
    return glms_vec3_distance(canvas->eye, point);
}

vec3s canvas_to_eye(const struct canvas *canvas, vec3s point)
{
    return glms_vec3_normalize(glms_vec3_sub(canvas->eye, point));
}

void canvas_set_depth(struct canvas *canvas, float depth)
{
    canvas->depth = depth;
}

static float height_over(const vec4s *plane, const vec3s *point)
{
    return plane->x * point->x + plane->y * point->y + plane->z * point->z + plane->w;
}

/* Returns how many corners are left. */
static int clip(struct corner corners[MAX_CORNERS], int count, const vec4s *plane)
{
    struct corner kept[2 * MAX_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const struct corner *from = &corners[i];
        const struct corner *to = &corners[(i + 1) % count];
        float start = height_over(plane, &from->position);
        float end = height_over(plane, &to->position);
        if (start >= 0)
            kept[kept_count++] = *from;
        if ((start >= 0) == (end >= 0))
            continue;
        float part = start / (start - end);
        kept[kept_count++] = (struct corner){glms_vec3_lerp(from->position, to->position, part),
                                             glms_vec3_lerp(from->color, to->color, part)};
    }
    kept_count = SDL_min(kept_count, MAX_CORNERS);
    SDL_memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static Uint8 to_byte(float level)
{
    return (Uint8)lroundf(255 * glm_clamp_zo(level));
}

static SDL_Vertex project(const struct canvas *canvas, struct corner corner)
{
    float scale = canvas->focal_length / -corner.position.z;
    return (SDL_Vertex){
        .position = {roundf(canvas->centre.x + corner.position.x * scale),
                     roundf(canvas->centre.y - corner.position.y * scale)},
        .color = {to_byte(corner.color.x), to_byte(corner.color.y), to_byte(corner.color.z), 255},
    };
}

static void add(struct canvas *canvas, const struct corner quad[4], float own_depth)
{
    struct corner corners[MAX_CORNERS];
    /* SDL's software renderer can take a quad with a repeated corner for a rectangle. */
    int count = 4;
    if (glms_vec3_eqv(quad[0].position, quad[3].position))
        count = 3;
    for (int i = 0; i < count; i++) {
        vec3s from_eye = glms_vec3_sub(quad[i].position, canvas->eye);
        corners[i] =
            (struct corner){glms_mat3_mulv(canvas->view_from_scene, from_eye), quad[i].color};
    }
    for (int i = 0; i < PLANE_COUNT; i++)
        count = clip(corners, count, &canvas->planes[i]);
    if (count < 3 || canvas->count == MAX_POLYGONS)
        return;

    struct polygon *polygon = &canvas->polygons[canvas->count];
    polygon->count = count;
    for (int i = 0; i < count; i++)
        polygon->vertices[i] = project(canvas, corners[i]);
    float depth = canvas->depth;
    if (depth == DEPTH_OWN)
        depth = own_depth;
    canvas->order[canvas->count] = (struct place){.depth = depth, .polygon = canvas->count};
    canvas->count++;
}

/* Its furthest corner counts, so that a surface is painted before what stands on it. */
void canvas_quad(struct canvas *canvas, const struct corner corners[4])
{
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[2].position, corners[0].position),
                                   glms_vec3_sub(corners[3].position, corners[1].position));
    if (glms_vec3_dot(normal, glms_vec3_sub(canvas->eye, corners[0].position)) <= 0)
        return;
    float depth = 0;
    for (int i = 0; i < 4; i++)
        depth = fmaxf(depth, canvas_distance(canvas, corners[i].position));
    add(canvas, corners, depth);
}

static void add_ribbon(struct canvas *canvas, vec3s from, vec3s to, float width, vec3s color)
{
    vec3s side = glms_vec3_crossn(glms_vec3_sub(to, from), glms_vec3_sub(from, canvas->eye));
    const vec3s ends[] = {from, to};
    struct corner corners[4];
    for (int i = 0; i < 2; i++) {
        float pixel = canvas_distance(canvas, ends[i]) / canvas->focal_length;
        float reach = fmaxf(width, THINNEST * pixel) / 2;
        corners[i] = (struct corner){glms_vec3_muladds(side, reach, ends[i]), color};
        corners[3 - i] = (struct corner){glms_vec3_muladds(side, -reach, ends[i]), color};
    }
    add(canvas, corners, fminf(canvas_distance(canvas, from), canvas_distance(canvas, to)));
}

void canvas_line(struct canvas *canvas, vec3s from, vec3s to, float width, vec3s color)
{
    int pieces = (int)ceilf(glms_vec3_distance(from, to) / LINE_PIECE);
    for (int i = 0; i < pieces; i++)
        add_ribbon(canvas, glms_vec3_lerp(from, to, (float)i / (float)pieces),
                   glms_vec3_lerp(from, to, (float)(i + 1) / (float)pieces), width, color);
}

static int furthest_first(const void *first, const void *second)
{
    const struct place *a = first;
    const struct place *b = second;
    if (a->depth == b->depth)
        return a->polygon - b->polygon;
    return a->depth > b->depth ? -1 : 1;
}

void canvas_paint(struct canvas *canvas)
{
    static const int fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 0, 7, 8};
    qsort(canvas->order, (size_t)canvas->count, sizeof *canvas->order, furthest_first);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(canvas->renderer, 24, 28, 42, 255);
    SDL_RenderClear(canvas->renderer);
    for (int i = 0; i < canvas->count; i++) {
        const struct polygon *polygon = &canvas->polygons[canvas->order[i].polygon];
        SDL_RenderGeometry(canvas->renderer, NULL, polygon->vertices, polygon->count, fan,
                           3 * (polygon->count - 2));
    }
}

vec3s color_from(uint32_t rgb)
{
    return glms_vec3_divs(VECTOR(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff), 255);
}
