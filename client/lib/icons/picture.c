#include "picture.h"

#include <string.h>

#include "interact_icon.h"
#include "stroke_font.h"

enum {
    MAX_ICONS = 64, /* of a picture; any more are left out */
    MAX_LABEL = 24, /* characters; a longer one ends in an ellipsis */
    ELLIPSIS = 0x2026,
};

/* In the font's units. */
static const float PEN_WIDTH = 1.9F;
static const float ACCENT_PEN_WIDTH = 1.4F;
static const float LETTER_GAP = 3.3F;   /* between the centres of two letters' lines */
static const float ACCENT_HEADROOM = 2; /* by which a letter is lower under an accent */

/* One icon of a picture. */
struct item {
    const struct icon *icon;
    struct glyph glyphs[MAX_LABEL];
    size_t glyph_count;
    float text_scale; /* from the font's units to the icon's */
    float text_width;
    int widening;
};

static float glyph_width(const struct glyph *glyph)
{
    struct outline outline;
    outline_read(&outline, glyph->path, (struct stretch){0});
    return outline_right(&outline);
}

static void set_text(struct item *item, const char *text, size_t length)
{
    const char *end = text + length;
    while (text < end && item->glyph_count < MAX_LABEL)
        item->glyphs[item->glyph_count++] = stroke_font_read(&text, end);
    if (text < end)
        item->glyphs[MAX_LABEL - 1] = stroke_font_find(ELLIPSIS);

    const struct lettering *lettering = item->icon->lettering;
    float height = item->glyph_count == 1 ? lettering->height : lettering->word_height;
    float width = -LETTER_GAP;
    for (size_t i = 0; i < item->glyph_count; i++)
        width += glyph_width(&item->glyphs[i]) + LETTER_GAP;
    item->text_scale = height / FONT_HEIGHT;
    item->text_width = width * item->text_scale;

    /* It grows by two units at a time, which keeps its edges sharp at a height of 24 pixels. */
    while (item->text_width > lettering->room + (float)item->widening)
        item->widening += 2;
}

static void item_init(struct item *item, const struct icon *icon, const char *label, size_t length)
{
    if (icon->label_use == LABEL_COMPARED && length > 0 &&
        (strlen(icon->text) != length || memcmp(icon->text, label, length) != 0))
        icon = icon_find("button", strlen("button"));
    *item = (struct item){.icon = icon, .widening = (int)icon->widening};
    if (icon->label_use == LABEL_WRITTEN && length > 0)
        set_text(item, label, length);
    else if (icon->lettering && icon->text)
        set_text(item, icon->text, strlen(icon->text));
}

/* Reads NAME or NAME:LABEL, and moves past it. Returns false at the end of the picture. */
static bool read_item(const char **picture, struct item *out_item)
{
    if (!*picture)
        return false;
    const char *name = *picture + strspn(*picture, ";");
    if (!*name)
        return false;
    size_t name_length = strcspn(name, ":;");
    const char *label = name + name_length;
    size_t label_length = 0;
    if (*label == ':') {
        label++;
        /* Its first character is never the separator, since a key can be labelled ";". */
        if (*label)
            label_length = 1 + strcspn(label + 1, ";");
    }
    item_init(out_item, icon_find(name, name_length), label, label_length);
    *picture = label + label_length;
    return true;
}

static int item_width(const struct item *item)
{
    return ICON_SIDE + item->widening - 2 * (int)item->icon->trim;
}

static struct transform transform_of(enum turn turn, float width)
{
    switch (turn) {
    case TURN_RIGHT:
        return (struct transform){.xy = -1, .dx = ICON_SIDE, .yx = 1};
    case TURN_HALF:
        return (struct transform){.xx = -1, .dx = width, .yy = -1, .dy = ICON_SIDE};
    case TURN_LEFT:
        return (struct transform){.xy = 1, .yx = -1, .dy = ICON_SIDE};
    case TURN_MIRRORED:
        return (struct transform){.xx = -1, .dx = width, .yy = 1};
    default:
        return (struct transform){.xx = 1, .yy = 1};
    }
}

static void paint_shapes(const struct item *item, const struct shape *shapes, enum turn turn,
                         float left, const struct painter *painter)
{
    struct stretch stretch = {ICON_SIDE / 2.0F, (float)item->widening};
    struct transform transform = transform_of(turn, ICON_SIDE + stretch.by);
    transform.dx += left;
    for (const struct shape *shape = shapes; shape->path; shape++) {
        struct outline outline;
        outline_read(&outline, shape->path, stretch);
        outline_transform(&outline, transform);
        painter->paint(painter->data, &outline, &shape->paint);
    }
}

static void paint_stroke(const char *path, struct transform transform, uint32_t color,
                         float pen_width, const struct painter *painter)
{
    struct outline outline;
    outline_read(&outline, path, (struct stretch){0});
    outline_transform(&outline, transform);
    if (outline.count > 1)
        painter->paint(painter->data, &outline,
                       &(struct paint){.stroke = color, .stroke_width = pen_width * transform.xx});
}

/* `place` takes the font's units to where the glyph goes. */
static void paint_glyph(const struct glyph *glyph, struct transform place, uint32_t color,
                        const struct painter *painter)
{
    struct transform letter = place;
    if (glyph->above) {
        letter.dy += ACCENT_HEADROOM * place.yy;
        letter.yy *= 1 - ACCENT_HEADROOM / FONT_HEIGHT;
    }
    paint_stroke(glyph->path, letter, color, PEN_WIDTH, painter);

    place.dx += glyph_width(glyph) / 2 * place.xx;
    if (glyph->above)
        paint_stroke(glyph->above, place, color, ACCENT_PEN_WIDTH, painter);
    if (glyph->below)
        paint_stroke(glyph->below, place, color, ACCENT_PEN_WIDTH, painter);
}

static void paint_text(const struct item *item, float left, const struct painter *painter)
{
    const struct lettering *lettering = item->icon->lettering;
    struct transform place = {
        .xx = item->text_scale,
        .dx = left + ((float)(ICON_SIDE + item->widening) - item->text_width) / 2,
        .yy = item->text_scale,
        .dy = lettering->y - item->text_scale * FONT_HEIGHT / 2,
    };
    for (size_t i = 0; i < item->glyph_count; i++) {
        paint_glyph(&item->glyphs[i], place, lettering->color, painter);
        place.dx += (glyph_width(&item->glyphs[i]) + LETTER_GAP) * item->text_scale;
    }
}

static void paint_item(const struct item *item, int x, const struct painter *painter)
{
    const struct icon *icon = item->icon;
    float left = (float)x - icon->trim;
    if (icon->detail) {
        paint_shapes(item, icon->base, TURN_NONE, left, painter);
        paint_shapes(item, icon->detail, icon->turn, left, painter);
    } else {
        paint_shapes(item, icon->base, icon->turn, left, painter);
    }
    if (item->glyph_count > 0)
        paint_text(item, left, painter);
}

int picture_width(const char *picture)
{
    int width = 0;
    struct item item;
    for (int count = 0; count < MAX_ICONS && read_item(&picture, &item); count++)
        width += item_width(&item);
    return width;
}

void picture_paint(const char *picture, const struct painter *painter)
{
    int x = 0;
    struct item item;
    for (int count = 0; count < MAX_ICONS && read_item(&picture, &item); count++) {
        paint_item(&item, x, painter);
        x += item_width(&item);
    }
}

const char *interact_icon_name(size_t index)
{
    const struct icon *icon = icon_at(index);
    if (!icon)
        return NULL;
    return icon->name;
}
