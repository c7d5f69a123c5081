#include "test.h"

#include <stdio.h>

#include "alloc.h"
#include "large_array.h"
#include "name_map.h"

/* An item of 12 bytes leaves a part of the last page over. */
struct item {
    uint32_t numbers[3];
};

static void growing_to_megabytes_keeps_the_items_and_clears_new_room(void **state)
{
    static const uint32_t total = 400000;
    struct item *items = NULL;
    size_t capacity = 0;
    for (uint32_t i = 0; i < total; i++) {
        items = large_array_reserve(items, &capacity, i + 1, sizeof *items);
        assert_true(capacity > i);
        assert_int_equal(items[i].numbers[0] | items[i].numbers[2], 0);
        items[i] = (struct item){{i, 0, ~i}};
    }
    for (uint32_t i = 0; i < total; i++)
        assert_true(items[i].numbers[0] == i && items[i].numbers[2] == ~i);
    large_array_free(items, capacity, sizeof *items);
}

static void a_large_name_map_finds_every_name(void **state)
{
    static const uint32_t total = 40000;
    char(*names)[16] = alloc_zeroed(total, sizeof *names);
    struct name_map map = {0};
    uint32_t index;
    for (uint32_t i = 0; i < total; i++) {
        snprintf(names[i], sizeof names[i], "name%u", i);
        assert_false(name_map_find(&map, names[i], strlen(names[i]), &index));
        name_map_add(&map, names[i], i);
        assert_true(name_map_find(&map, names[i / 2], strlen(names[i / 2]), &index));
        assert_int_equal(index, i / 2);
    }
    name_map_finish(&map);
    free(names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_to_megabytes_keeps_the_items_and_clears_new_room),
        cmocka_unit_test(a_large_name_map_finds_every_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
