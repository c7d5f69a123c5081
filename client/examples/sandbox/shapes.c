#include "shapes.h"

#include "text.h"

enum {
    SLICES = 16,
    RINGS = 10, /* of a capsule, with its poles */
    RING_SLICES = 24,
};

static const float TILE = 0.3F; /* metres of a face that are sorted as one */

vec3s shape_shade(vec3s color, vec3s normal)
{
    const vec3s to_light = VECTOR(-0.36F, 0.8F, 0.48F);
    return glms_vec3_scale(color, 0.76F + 0.28F * glms_vec3_dot(normal, to_light));
}

static vec3s point_on_face(const vec3s corners[4], float across, float up)
{
    return glms_vec3_lerp(glms_vec3_lerp(corners[0], corners[1], across),
                          glms_vec3_lerp(corners[3], corners[2], across), up);
}

void shape_face(struct canvas *canvas, const vec3s corners[4], vec3s color)
{
    vec3s right = glms_vec3_sub(corners[1], corners[0]);
    vec3s up = glms_vec3_sub(corners[2], corners[1]);
    color = shape_shade(color, glms_vec3_crossn(right, up));
    int columns = (int)ceilf(glms_vec3_norm(right) / TILE);
    int rows = (int)ceilf(glms_vec3_norm(up) / TILE);
    for (int tile = 0; tile < columns * rows; tile++) {
        struct corner quad[4];
        for (int i = 0; i < 4; i++) {
            int column = tile % columns + (i == 1 || i == 2);
            int row = tile / columns + (i >= 2);
            quad[i] = (struct corner){
                point_on_face(corners, (float)column / (float)columns, (float)row / (float)rows),
                color};
        }
        canvas_quad(canvas, quad);
    }
}

void shape_box(struct canvas *canvas, struct pose pose, vec3s half_extents, vec3s color)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {5, 1, 3, 7}, {0, 1, 5, 4},
                                    {6, 7, 3, 2}, {1, 0, 2, 3}, {4, 5, 7, 6}};
    static const vec3s signs[8] = {{{-1, -1, -1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{1, 1, -1}},
                                   {{-1, -1, 1}},  {{1, -1, 1}},  {{-1, 1, 1}},  {{1, 1, 1}}};
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = point_within(pose, glms_vec3_mul(signs[i], half_extents));
    for (int i = 0; i < 6; i++) {
        const int *face = faces[i];
        vec3s quad[] = {corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]};
        shape_face(canvas, quad, color);
    }
}

/* From the bottom up. The equator comes twice, once for each end. */
static vec3s capsule_normal(int ring, int slice)
{
    float latitude = GLM_PIf * (float)(ring - (ring >= RINGS / 2)) / (RINGS - 2);
    float longitude = 2 * GLM_PIf * (float)slice / SLICES;
    return VECTOR(sinf(latitude) * sinf(longitude), -cosf(latitude),
                  sinf(latitude) * cosf(longitude));
}

void shape_capsule(struct canvas *canvas, struct pose pose, float radius, float half_height,
                   vec3s color)
{
    struct corner grid[RINGS][SLICES];
    for (int ring = 0; ring < RINGS; ring++) {
        float end_y = ring < RINGS / 2 ? -half_height : half_height;
        vec3s end = point_within(pose, VECTOR(0, end_y, 0));
        for (int slice = 0; slice < SLICES; slice++) {
            vec3s normal = glms_quat_rotatev(pose.rotation, capsule_normal(ring, slice));
            grid[ring][slice] =
                (struct corner){glms_vec3_muladds(normal, radius, end), shape_shade(color, normal)};
        }
    }
    for (int ring = 0; ring + 1 < RINGS; ring++) {
        for (int slice = 0; slice < SLICES; slice++) {
            int next = (slice + 1) % SLICES;
            canvas_quad(canvas, (struct corner[]){grid[ring][slice], grid[ring][next],
                                                  grid[ring + 1][next], grid[ring + 1][slice]});
        }
    }
}

void shape_ring(struct canvas *canvas, vec3s centre, vec3s normal, float inner, float outer,
                vec3s color)
{
    struct pose pose = {centre, glms_quat_from_vecs(VECTOR(0, 0, 1), normal)};
    const float radii[4] = {inner, outer, outer, inner};
    for (int slice = 0; slice < RING_SLICES; slice++) {
        struct corner quad[4];
        for (int i = 0; i < 4; i++) {
            float angle = 2 * GLM_PIf * (float)(slice + (i >= 2)) / RING_SLICES;
            vec3s point = VECTOR(radii[i] * cosf(angle), radii[i] * sinf(angle), 0);
            quad[i] = (struct corner){point_within(pose, point), color};
        }
        canvas_quad(canvas, quad);
    }
}

void shape_rectangle(struct canvas *canvas, struct pose pose, float width, float height,
                     vec3s color)
{
    float x = width / 2;
    float y = height / 2;
    const vec3s points[4] = {VECTOR(-x, -y, 0), VECTOR(x, -y, 0), VECTOR(x, y, 0),
                             VECTOR(-x, y, 0)};
    struct corner quad[4];
    for (int i = 0; i < 4; i++)
        quad[i] = (struct corner){point_within(pose, points[i]), color};
    canvas_quad(canvas, quad);
}

void shape_text(struct canvas *canvas, struct pose pose, float pixel, vec3s color, const char *text)
{
    int width = (int)SDL_strlen(text) * GLYPH_ADVANCE - 1;
    for (int x = 0; x < width; x++) {
        int column = x % GLYPH_ADVANCE;
        for (int row = 0; column < GLYPH_WIDTH && row < GLYPH_HEIGHT; row++) {
            if (!text_has_pixel(text[x / GLYPH_ADVANCE], column, row))
                continue;
            float right = (float)(2 * x + 1 - width) * pixel / 2;
            float up = (float)(GLYPH_HEIGHT - 1 - 2 * row) * pixel / 2;
            shape_rectangle(canvas, pose_moved(pose, right, up, 0), pixel, pixel, color);
        }
    }
}

void shape_landing(struct canvas *canvas, struct pose pose, float radius, vec3s color)
{
    vec3s up = glms_quat_rotatev(pose.rotation, GLMS_YUP);
    shape_ring(canvas, pose.position, up, 0.77F * radius, radius, color);
    struct corner tip = {point_within(pose, VECTOR(0, 0, -0.65F * radius)), color};
    struct corner left = {point_within(pose, VECTOR(-0.35F * radius, 0, 0)), color};
    struct corner right = {point_within(pose, VECTOR(0.35F * radius, 0, 0)), color};
    canvas_quad(canvas, (struct corner[]){tip, left, right, tip});
}
