/* The reader of Valve's KeyValues text. */
#include "test.h"

#include <stdlib.h>

#include "vdf.h"

static struct vdf *parse(const char *text)
{
    struct vdf_error error;
    struct vdf *root = vdf_parse(text, strlen(text), &error);
    assert_non_null(root);
    return root;
}

static void assert_refused(const char *text, size_t size, int line, const char *cause)
{
    struct vdf_error error;
    assert_null(vdf_parse(text, size, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.line, line);
}

static void keys_repeat_and_have_any_letter_case(void **state)
{
    struct vdf *root = parse("\xef\xbb\xbf// \"a\" {\r\n\"Top\"\r\n{\r\n"
                             "key 1 other{} \"KEY\" \"//2\" [$WIN32] // 3\r\n}");
    const struct vdf *top = vdf_find(root, "top");
    assert_string_equal(vdf_text(top, "Key"), "1");
    assert_string_equal(vdf_text(top, "other"), "");
    assert_string_equal(vdf_text(vdf_find(top, "missing"), "key"), "");
    const struct vdf *second = vdf_find_next(vdf_find(top, "key"));
    assert_string_equal(second->text, "//2");
    assert_string_equal(second->condition, "$WIN32");
    assert_int_equal(second->line, 4);
    assert_null(vdf_find_next(second));
    vdf_destroy(root);
}

static void only_known_escapes_lose_their_backslash(void **state)
{
    struct vdf *root = parse("a \"\\\"x\\\"\\n\\\\\" b \"D:\\Games\"");
    assert_string_equal(vdf_text(root, "a"), "\"x\"\n\\");
    assert_string_equal(vdf_text(root, "b"), "D:\\Games");
    vdf_destroy(root);
}

static void damage_is_named_with_its_line(void **state)
{
    static const char *const cases[][2] = {
        {"\na \"b\n\n", "quote"},      {"\na {\nb c\n", "never closed"},
        {"a b\n}", "closes no block"}, {"a {\nb\n}", "no value"},
        {"a b\n{}", "no key"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), 2, cases[i][1]);
    assert_refused("a\0 \0b\0", 6, 0, "UTF-16");
}

static void limits_are_named(void **state)
{
    char *text = malloc(VDF_MAX_BYTES + 2);
    for (size_t i = 0; i <= VDF_MAX_BYTES; i += 2) {
        text[i] = 'a';
        text[i + 1] = '{';
    }
    assert_refused(text, VDF_MAX_BYTES + 1, 0, "8 MiB");
    assert_refused(text, 66, 1, "32 deep");
    assert_refused(text, 64, 1, "never closed");
    for (size_t i = 1; i < VDF_MAX_BYTES; i += 2)
        text[i] = ' ';
    assert_refused(text, VDF_MAX_BYTES, 1, "200000 keys");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_repeat_and_have_any_letter_case),
        cmocka_unit_test(only_known_escapes_lose_their_backslash),
        cmocka_unit_test(damage_is_named_with_its_line),
        cmocka_unit_test(limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
