#include "help.h"

#include <interact_icon.h>

#include "paths.h"
#include "pictures.h"
#include "room.h"
#include "text.h"

enum {
    SCALE = 2,
    ADVANCE = GLYPH_ADVANCE * SCALE,
    PICTURE_HEIGHT = 20,
    LINE_HEIGHT = PICTURE_HEIGHT + 2,
    TEXT_TOP = (LINE_HEIGHT - GLYPH_HEIGHT * SCALE) / 2,
    MARGIN = 10,
};

static const struct {
    const char *action;
    const char *does;
} rows[] = {
    {"look", "look"},
    {"move", "walk"},
    {"right", "hold to steer the right hand"},
    {"left", "or the left"},
    {"reach", "reach"},
    {"trigger", "grab, type"},
    {"squeeze", "grab, fire, switch the lamp"},
    {"keep", "keep holding"},
    {"a", "next grasp"},
    {"b", "arrows or boxes"},
    {"left_stick", "walk by stick"},
    {"right_stick", "teleport, turn; push, pull, spin; scroll"},
    {"menu", "keyboard"},
    {"hands", "bare hands"},
    {"point", "point"},
    {"reset", "reset"},
};

struct pen {
    SDL_Renderer *renderer;
    int width;
    int x;
    int y;
};

static void start_line(struct pen *pen, int y)
{
    pen->x = MARGIN;
    pen->y = y;
    SDL_SetRenderDrawColor(pen->renderer, 12, 14, 24, 200);
    SDL_RenderFillRect(pen->renderer, &(SDL_Rect){0, y, pen->width, LINE_HEIGHT});
}

static void draw_entry(struct pen *pen, const char *picture, const char *does)
{
    int indent = interact_icon_width(picture, PICTURE_HEIGHT) + ADVANCE / 2;
    int width = indent + (int)SDL_strlen(does) * ADVANCE;
    if (pen->x + width > pen->width - MARGIN)
        start_line(pen, pen->y + LINE_HEIGHT);
    picture_draw(pen->renderer, pen->x, pen->y + 1, PICTURE_HEIGHT, picture);
    SDL_SetRenderDrawColor(pen->renderer, 200, 208, 224, 255);
    text_draw_scaled(pen->renderer, pen->x + indent, pen->y + TEXT_TOP, SCALE, does);
    pen->x += width + 2 * ADVANCE;
}

void help_draw(interact_client *input, SDL_Renderer *renderer, const char *escape)
{
    struct pen pen = {.renderer = renderer};
    SDL_GetRendererOutputSize(renderer, &pen.width, NULL);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    start_line(&pen, 0);
    for (size_t i = 0; i < SDL_arraysize(rows); i++) {
        interact_path path = find(input, "/action/simulator/%s/picture", rows[i].action);
        const char *picture = interact_get_text(input, PLAYER, path);
        if (*picture)
            draw_entry(&pen, picture, rows[i].does);
    }
    draw_entry(&pen, "key:Esc", escape);
}
