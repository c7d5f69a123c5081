/*
 * The text of a picture: any is drawn within its image, and written as SVG of the length promised.
 */
#include <stdlib.h>
#include <string.h>

#include <interact_icon.h>

#include "fuzz.h"

enum {
    WIDTH = 24,
    HEIGHT = 6,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *picture = strndup((const char *)bytes, size);
    uint8_t pixels[4 * WIDTH * HEIGHT];
    if (interact_icon_width(picture, INTERACT_ICON_MAX_HEIGHT) < 0)
        abort();
    if (!interact_icon_draw(picture, pixels, WIDTH, HEIGHT, 4 * WIDTH))
        abort();

    size_t length = interact_icon_svg(picture, NULL, 0);
    char *svg = malloc(length + 1);
    if (interact_icon_svg(picture, svg, length + 1) != length || strlen(svg) != length)
        abort();
    free(svg);
    free(picture);
    return 0;
}
