#include "room_view.h"

#include "shapes.h"

static const uint32_t LAMP_LIGHT = 0xfff0b0;
static const float SHADOW = 0.72F; /* of a surface's light */

/* The shell is the floor, walls and ceiling. It darkens outwards, and warms near the lamp. */
static vec3s light_shell(const struct room *room, vec3s color, vec3s point)
{
    color = glms_vec3_scale(color, 1.25F - 0.06F * glms_vec3_norm(point));
    if (!room->lamp_lit)
        return color;
    float glow = 1.2F / (1 + glms_vec3_distance2(point, things[LAMP].start));
    return glms_vec3_muladds(color_from(LAMP_LIGHT), glow, color);
}

/* The floor is chequered, and the rest of the shell is striped. */
static float tile_brightness(int id, int column, int row)
{
    if (id == FLOOR && (column + row) % 2 == 1)
        return 0.88F;
    if (id != FLOOR && column % 2 == 1)
        return 0.96F;
    return 1;
}

/* Draws one side of the shell in squares of a metre, starting from a corner. */
static void draw_tiles(const struct room *room, struct canvas *canvas, int id, vec3s corner,
                       vec3s right, vec3s up)
{
    int rows = up.y > 0 ? ROOM_HEIGHT : 2 * ROOM_REACH;
    vec3s plain = shape_shade(color_from(things[id].color), glms_vec3_cross(right, up));
    for (int tile = 0; tile < rows * 2 * ROOM_REACH; tile++) {
        int column = tile / rows;
        int row = tile % rows;
        vec3s color = glms_vec3_scale(plain, tile_brightness(id, column, row));
        struct corner quad[4];
        for (int i = 0; i < 4; i++) {
            vec3s point = glms_vec3_muladds(right, (float)(column + (i == 1 || i == 2)), corner);
            point = glms_vec3_muladds(up, (float)(row + (i >= 2)), point);
            quad[i] = (struct corner){point, light_shell(room, color, point)};
        }
        canvas_quad(canvas, quad);
    }
}

static void draw_shell(const struct room *room, struct canvas *canvas)
{
    const float r = ROOM_REACH;
    const vec3s up = VECTOR(0, 1, 0);
    const vec3s east = VECTOR(1, 0, 0);
    const vec3s south = VECTOR(0, 0, 1);
    draw_tiles(room, canvas, FLOOR, VECTOR(-r, 0, -r), south, east);
    draw_tiles(room, canvas, CEILING, VECTOR(-r, ROOM_HEIGHT, -r), east, south);
    draw_tiles(room, canvas, NORTH_WALL, VECTOR(-r, 0, -r), east, up);
    draw_tiles(room, canvas, EAST_WALL, VECTOR(r, 0, -r), south, up);
    draw_tiles(room, canvas, SOUTH_WALL, VECTOR(r, 0, r), glms_vec3_negate(east), up);
    draw_tiles(room, canvas, WEST_WALL, VECTOR(-r, 0, r), glms_vec3_negate(south), up);
}

static void draw_shadow(const struct room *room, struct canvas *canvas, int id)
{
    vec3s under = room->bodies[id].pose.position;
    under.y = 0;
    vec3s size = things[id].size;
    vec3s color =
        glms_vec3_scale(light_shell(room, color_from(things[FLOOR].color), under), SHADOW);
    struct pose flat = {under, glms_quatv(-GLM_PI_2f, VECTOR(1, 0, 0))};
    if (id >= LAMP)
        shape_ring(canvas, under, VECTOR(0, 1, 0), 0, 1.3F * size.x, color);
    else if (id == TABLE || id == PLATFORM)
        shape_rectangle(canvas, flat, 2 * size.x, 2 * size.z, color);
}

static void draw_sign(const struct room *room, struct canvas *canvas)
{
    vec3s size = things[SIGN].size;
    struct pose face = pose_moved(room->bodies[SIGN].pose, 0, 0, size.z);
    shape_rectangle(canvas, face, 2 * size.x + 0.1F, 2 * size.y + 0.1F, color_from(0x8898c0));
    shape_rectangle(canvas, face, 2 * size.x, 2 * size.y, color_from(things[SIGN].color));
    if (*room->sign)
        shape_text(canvas, face, 0.06F, color_from(0x80ffc0), room->sign);
    else
        shape_text(canvas, face, 0.06F, color_from(0x56627c), "Type something");
}

static void draw_ramp(struct canvas *canvas, struct pose pose, vec3s size, vec3s color)
{
    static const int faces[][4] = {
        {0, 1, 4, 5}, {1, 2, 4, 1}, {0, 5, 3, 0}, {2, 3, 5, 4}, {1, 0, 3, 2},
    };
    for (size_t face = 0; face < SDL_arraysize(faces); face++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            const float *vertex = ramp_vertices[faces[face][i]];
            corners[i] =
                point_within(pose, glms_vec3_mul(VECTOR(vertex[0], vertex[1], vertex[2]), size));
        }
        shape_face(canvas, corners, color);
    }
}

/* Small things are sorted whole, and large ones by the tile. Legs go behind their table. */
static float depth_of(const struct canvas *canvas, int id, vec3s position)
{
    if (id == LEFT_LEG || id == RIGHT_LEG)
        return canvas_distance(canvas, position) + things[id].size.y;
    if (id >= LAMP)
        return canvas_distance(canvas, position);
    return DEPTH_OWN;
}

static void draw_thing(const struct room *room, struct canvas *canvas, int id)
{
    const struct thing *thing = &things[id];
    struct pose pose = room->bodies[id].pose;
    vec3s color = color_from(thing->color);
    canvas_set_depth(canvas, depth_of(canvas, id, pose.position));
    if (id == LAMP && room->lamp_lit)
        shape_ring(canvas, pose.position, canvas_to_eye(canvas, pose.position), 0, thing->size.x,
                   color_from(LAMP_LIGHT));
    else if (thing->shape == SHAPE_BOX)
        shape_box(canvas, pose, thing->size, color);
    else if (thing->shape == SHAPE_RAMP)
        draw_ramp(canvas, pose, thing->size, color);
    else
        shape_capsule(canvas, pose, thing->size.x, thing->size.y - thing->size.x, color);
}

void room_draw(const struct room *room, struct canvas *canvas)
{
    canvas_set_depth(canvas, DEPTH_BACKDROP);
    draw_shell(room, canvas);
    draw_sign(room, canvas);
    for (int id = THING_END - 1; id >= SCREEN; id--)
        draw_shadow(room, canvas, id);
    for (int id = SCREEN; id < THING_END; id++) {
        if (id != SIGN)
            draw_thing(room, canvas, id);
    }
}
