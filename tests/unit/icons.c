/* The pixels and the SVG of pictures, through the public header. */
#include "test.h"

#include <stdlib.h>
#include <string.h>

#include <interact_icon.h>

enum {
    SIDE = 48, /* at this height, a pixel is a unit of the table */
    UNTOUCHED = 0xab,
};

struct image {
    uint8_t *pixels;
    int width;
    int height;
};

static struct image draw(const char *picture, int height)
{
    int width = interact_icon_width(picture, height);
    struct image image = {malloc(4 * (size_t)width * (size_t)height), width, height};
    assert_true(interact_icon_draw(picture, image.pixels, width, height, 4 * width));
    return image;
}

static const uint8_t *pixel_at(const struct image *image, int x, int y)
{
    return image->pixels + 4 * (size_t)(y * image->width + x);
}

static bool are_equal(const struct image *a, const struct image *b)
{
    return a->width == b->width &&
           memcmp(a->pixels, b->pixels, 4 * (size_t)a->width * (size_t)a->height) == 0;
}

static bool look_alike(const char *first, const char *second)
{
    struct image a = draw(first, SIDE);
    struct image b = draw(second, SIDE);
    bool equal = are_equal(&a, &b);
    free(a.pixels);
    free(b.pixels);
    return equal;
}

/* In pixels, counting a partly covered one in part. */
static double covered_area(const struct image *image)
{
    double area = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            area += pixel_at(image, x, y)[3] / 255.0;
    }
    return area;
}

static bool touches_an_edge(const struct image *image)
{
    for (int x = 0; x < image->width; x++) {
        if (pixel_at(image, x, 0)[3] || pixel_at(image, x, image->height - 1)[3])
            return true;
    }
    for (int y = 0; y < image->height; y++) {
        if (pixel_at(image, 0, y)[3] || pixel_at(image, image->width - 1, y)[3])
            return true;
    }
    return false;
}

static void every_icon_shows_whole_and_looks_like_no_other(void **state)
{
    struct image images[256];
    size_t count = 0;
    int faults = 0;
    for (; interact_icon_name(count); count++) {
        assert_true(count < sizeof images / sizeof *images);
        const char *name = interact_icon_name(count);
        images[count] = draw(name, SIDE);
        if (covered_area(&images[count]) < 80 || touches_an_edge(&images[count])) {
            print_error("%s is empty or cut off\n", name);
            faults++;
        }
        for (size_t other = 0; other < count; other++) {
            if (are_equal(&images[count], &images[other])) {
                print_error("%s looks like %s\n", name, interact_icon_name(other));
                faults++;
            }
        }
    }
    assert_true(count > 0);
    assert_int_equal(faults, 0);
    for (size_t i = 0; i < count; i++)
        free(images[i].pixels);
}

/* The plain button is a disc with a radius of 22 in a square of 48. */
static void a_disc_has_its_area_at_any_size(void **state)
{
    static const int heights[] = {16, 24, 37, 256};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        struct image image = draw("button", heights[i]);
        double radius = 22.0 * heights[i] / SIDE;
        assert_true(fabs(covered_area(&image) / (M_PI * radius * radius) - 1) < 0.03);
        free(image.pixels);
    }
}

/* Were it premultiplied, the faint pixels of a sign would be darker than the rest. */
static void pixels_are_red_green_blue_and_straight_alpha(void **state)
{
    struct image image = draw("then", SIDE);
    int faint = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = pixel_at(&image, i, 0);
        if (pixel[3] > 0)
            assert_memory_equal(pixel, "\x8e\x98\xaa", 3);
        faint += pixel[3] > 0 && pixel[3] < 128;
    }
    assert_true(faint > 0);
    free(image.pixels);
}

static void a_chord_is_its_icons_side_by_side(void **state)
{
    struct image chord = draw("key:Ctrl;and;key:S", SIDE);
    struct image last = draw("key:S", SIDE);
    int left = interact_icon_width("key:Ctrl", SIDE) + interact_icon_width("and", SIDE);
    assert_int_equal(chord.width, left + last.width);
    for (int y = 0; y < SIDE; y++) {
        for (int i = 0; i < 4 * last.width; i++)
            assert_true(abs(pixel_at(&chord, left, y)[i] - pixel_at(&last, 0, y)[i]) <= 1);
    }
    free(chord.pixels);
    free(last.pixels);
}

static void a_label_is_written_where_hardware_differs(void **state)
{
    assert_false(look_alike("key:W", "key:Z"));
    assert_false(look_alike("key:E", "key:É"));
    assert_true(look_alike("key:ж", "key:Ж"));
    assert_false(look_alike("shoulder-left:LB", "shoulder-left:L1"));
    assert_true(look_alike("playstation-cross:Cross", "playstation-cross"));
    assert_true(look_alike("start:Menu", "start"));
    assert_true(look_alike("start:Options", "button:Options"));
    assert_true(look_alike("of-a-later-release:Z", "button:Z"));
    assert_true(interact_icon_width("key:Page Down", SIDE) > 2 * SIDE);
}

static void a_key_can_be_labelled_with_a_separator(void **state)
{
    assert_int_equal(interact_icon_width("key:;;key::;key:A", SIDE), 3 * SIDE);
    assert_false(look_alike("key:;", "key"));
    assert_false(look_alike("key::", "key"));
}

static void nothing_is_written_outside_the_image(void **state)
{
    uint8_t pixels[17][4 * 12];
    memset(pixels, UNTOUCHED, sizeof pixels);
    assert_true(interact_icon_draw("key-space", pixels[0], 10, 16, sizeof *pixels));
    assert_int_equal(pixels[0][3], 0);
    assert_int_equal(pixels[8][4 * 9 + 3], 255);
    for (size_t y = 0; y < 17; y++) {
        for (size_t i = y < 16 ? 4 * 10 : 0; i < sizeof *pixels; i++)
            assert_int_equal(pixels[y][i], UNTOUCHED);
    }
}

static void bad_sizes_are_refused(void **state)
{
    uint8_t pixel[4] = {UNTOUCHED};
    assert_false(interact_icon_draw("key", pixel, 0, 1, 4));
    assert_false(interact_icon_draw("key", pixel, 1, 0, 4));
    assert_false(interact_icon_draw("key", pixel, 1, INTERACT_ICON_MAX_HEIGHT + 1, 4));
    assert_false(interact_icon_draw("key", pixel, 1, 1, 3));
    assert_false(interact_icon_draw("key", NULL, 1, 1, 4));
    assert_int_equal(pixel[0], UNTOUCHED);
    assert_int_equal(interact_icon_width("key", -1), 0);
    assert_int_equal(interact_icon_width("key", INTERACT_ICON_MAX_HEIGHT + 1), 0);
    assert_int_equal(interact_icon_width("", SIDE), 0);
    assert_int_equal(interact_icon_width(NULL, SIDE), 0);
}

static void svg_is_cut_short_as_by_snprintf(void **state)
{
    char text[4096];
    size_t length = interact_icon_svg("key:<", text, sizeof text);
    assert_int_equal(strlen(text), length);
    assert_string_equal(text + length - strlen("</svg>\n"), "</svg>\n");
    assert_int_equal(interact_icon_svg("key:<", NULL, 0), length);
    assert_int_equal(interact_icon_svg("key:<", text, 5), length);
    assert_string_equal(text, "<svg");
}

/* The font's paths are read as they are drawn, and a bad one fails an assertion. */
static void every_character_can_be_drawn(void **state)
{
    for (unsigned code = ' '; code < 0x2300; code++) {
        char picture[8] = "key:";
        char *end = picture + strlen(picture);
        int following = (code >= 0x80) + (code >= 0x800);
        *end++ = (char)("\0\xc0\xe0"[following] | code >> 6 * following);
        while (following-- > 0)
            *end++ = (char)(0x80 | (code >> 6 * following & 0x3f));
        if (code != ' ')
            assert_true(interact_icon_svg(picture, NULL, 0) > interact_icon_svg("key", NULL, 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_icon_shows_whole_and_looks_like_no_other),
        cmocka_unit_test(a_disc_has_its_area_at_any_size),
        cmocka_unit_test(pixels_are_red_green_blue_and_straight_alpha),
        cmocka_unit_test(a_chord_is_its_icons_side_by_side),
        cmocka_unit_test(a_label_is_written_where_hardware_differs),
        cmocka_unit_test(a_key_can_be_labelled_with_a_separator),
        cmocka_unit_test(nothing_is_written_outside_the_image),
        cmocka_unit_test(bad_sizes_are_refused),
        cmocka_unit_test(svg_is_cut_short_as_by_snprintf),
        cmocka_unit_test(every_character_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
