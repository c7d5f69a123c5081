/*
 * Pictures of keys, buttons and sticks, for prompts. These functions need no client, no service and
 * no file. They allocate nothing, and any thread may call them.
 *
 * `picture` is the text of a path such as /action/jump/picture, or one icon's name, such as
 * "xbox-a". A chord is drawn as one row. NULL and "" are a picture without width.
 *
 *     const char *picture = interact_get_text(input, 1, jump_picture);
 *     int width = interact_icon_width(picture, 32);
 *     uint8_t *pixels = malloc(4 * width * 32);
 *     interact_icon_draw(picture, pixels, width, 32, 4 * width);
 */
#ifndef INTERACT_ICON_H
#define INTERACT_ICON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define INTERACT_ICON_MAX_HEIGHT 4096

/* Returns the pixels across at that height. It is 0 for a height below 1 or past the limit. */
int interact_icon_width(const char *picture, int height);

/*
 * Sets every pixel of an image to red, green, blue and alpha, a byte each and not premultiplied.
 * Rows go from the top, and start `pitch` bytes apart. The picture fills the height and starts at
 * the left; what does not fit the width is cut off.
 *
 * Returns false, and writes nothing, if a size is below 1, the height is past the limit, or the
 * pitch is less than four times the width.
 */
bool interact_icon_draw(const char *picture, uint8_t *out_pixels, int width, int height, int pitch);

/*
 * Writes the picture as an SVG file, and returns its length. As with snprintf(), the text is cut
 * short unless `size` is more than that, and may be NULL if `size` is 0.
 */
size_t interact_icon_svg(const char *picture, char *out_text, size_t size);

/* Returns the name of each icon, counting from 0, and NULL after the last. */
const char *interact_icon_name(size_t index);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
