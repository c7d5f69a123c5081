#include "test.h"

#include "alloc.h"
#include "edit.h"

static void assert_value(const struct settings *settings, const char *section, const char *key,
                         const char *value)
{
    const struct setting *line = settings_find(settings, section, key);
    assert_string_equal(line ? line->value : "(no such line)", value);
}

static void a_file_as_people_type_it_reads_as_meant(void **state)
{
    struct settings *settings = settings_parse("user.ini", "\xef\xbb\xbf# mine\r\n"
                                                           "  [ KeyBoard ]  ; comment\r\n"
                                                           "\r\n"
                                                           "Jump=\xc2\xa0\"Space\" # comment\r\n"
                                                           "\t  run : leftshift;comment\r"
                                                           "crouch =   # unbound\n"
                                                           "[settings]\n"
                                                           "color = #ff8800");
    assert_int_equal(settings->problems.count, 0);
    assert_int_equal(settings->count, 4);
    assert_value(settings, "keyboard", "jump", "Space");
    assert_value(settings, "keyboard", "run", "leftshift");
    assert_value(settings, "keyboard", "crouch", "");
    assert_value(settings, "settings", "color", "#ff8800");
    assert_int_equal(settings_find(settings, "settings", "color")->line, 8);
    settings_unref(settings);
}

static void every_bad_line_is_named_and_the_others_hold(void **state)
{
    struct settings *settings = settings_parse(
        "user.ini", "early = 1\n[a]\nno sign\nkept = 1\n[b\nlost = 1\n[c]\n= 2\nx = \xff\n");
    static const char *const expected[] = {"user.ini:1: the line needs a section",
                                           "user.ini:3: expected", "user.ini:5: a section's header",
                                           "user.ini:8: expected",
                                           "user.ini:9: the line is not UTF-8"};
    assert_int_equal(settings->problems.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_contains(settings->problems.messages[i], expected[i]);
    assert_int_equal(settings->count, 1);
    assert_value(settings, "a", "kept", "1");
    settings_unref(settings);
}

static void long_lines_and_names_are_whole_up_to_the_limit(void **state)
{
    char *text = alloc_format("[%0100d]\nk=%0*d\n;%0*d=1\nj=%0*d\n", 0, MAX_INI_LINE - 2, 0, 3000,
                              0, MAX_INI_LINE - 1, 0);
    struct settings *settings = settings_parse("f", text);
    assert_int_equal(settings->count, 1);
    assert_int_equal(strlen(settings->lines[0].section), 100);
    assert_int_equal(strlen(settings->lines[0].value), MAX_INI_LINE - 2);
    assert_int_equal(settings->problems.count, 1);
    assert_contains(settings->problems.messages[0],
                    "f:4: the line is longer than the limit of 4 KiB");
    settings_unref(settings);
    free(text);
}

static void assert_edit(struct edit edit, const char *before, const char *after)
{
    char *edited = edit_apply(&edit, before);
    assert_string_equal(edited, after);
    free(edited);
}

static void an_edit_keeps_comments_order_and_line_ends(void **state)
{
    struct edit set = {"keyboard", "jump", "j", NULL};
    assert_edit(set, "", "[keyboard]\njump = j\n");
    assert_edit(set, "\xef\xbb\xbf; top\r\n[Keyboard]\r\n  Jump=space   ; mine\r\nbad line\r\n",
                "\xef\xbb\xbf; top\r\n[Keyboard]\r\n  Jump= j   ; mine\r\nbad line\r\n");
    assert_edit(set, "[keyboard]\nrun = r\n\n; pads\n[gamepad]\njump = a",
                "[keyboard]\nrun = r\njump = j\n\n; pads\n[gamepad]\njump = a\n");
    assert_edit((struct edit){"a", "b", "", NULL}, "[a]\nb = c #dead\n", "[a]\nb = ; #dead\n");
    assert_edit(set, "[keyboard]\njump = a\xc2\xa0# mine\n",
                "[keyboard]\njump = j\xc2\xa0# mine\n");
    assert_edit(set, "[keyboard]", "[keyboard]\njump = j\n");
    assert_edit(set, "[keyboard]\njump = a\njump = b\n", "[keyboard]\njump = j\n");
    assert_edit((struct edit){"keyboard", "jump", NULL, NULL},
                "[keyboard]\njump = a ; why\nrun = r\n", "[keyboard]\n; why\nrun = r\n");
}

static void text_that_would_not_stay_text_is_no_edit(void **state)
{
    static const char *const values[] = {"a\n[remap]\nx = y", "a ; b", "a\rb", "a #b"};
    struct failure failure;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_false(edit_check(&(struct edit){"settings", "key", values[i], NULL}, &failure));
    assert_false(edit_check(&(struct edit){"settings", "a=b", "c", NULL}, &failure));
    assert_false(edit_check(&(struct edit){"a]\n[b", "key", "c", NULL}, &failure));
    assert_true(edit_check(&(struct edit){"settings", "color", "#ff8800", NULL}, &failure));
}

static void a_decimal_comma_is_named(void **state)
{
    double number;
    struct failure failure;
    assert_true(setting_to_number(".25", &number, &failure));
    assert_near(number, 0.25);
    assert_false(setting_to_number("0,25", &number, &failure));
    assert_contains(failure.message, "decimal point");
    assert_false(setting_to_number("nan", &number, &failure));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_type_it_reads_as_meant),
        cmocka_unit_test(every_bad_line_is_named_and_the_others_hold),
        cmocka_unit_test(long_lines_and_names_are_whole_up_to_the_limit),
        cmocka_unit_test(an_edit_keeps_comments_order_and_line_ends),
        cmocka_unit_test(text_that_would_not_stay_text_is_no_edit),
        cmocka_unit_test(a_decimal_comma_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
