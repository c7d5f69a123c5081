#include "test.h"

#include "alloc.h"
#include "edit.h"

static void assert_value(const struct ini_file *settings, const char *section, const char *key,
                         const char *value)
{
    const struct ini_line *line = ini_find(settings, section, key);
    assert_string_equal(line ? line->value : "(no such line)", value);
}

static void a_file_as_people_type_it_reads_as_meant(void **state)
{
    struct ini_file *settings = ini_parse("user.ini", "\xef\xbb\xbf# mine\r\n"
                                                      "  [ KeyBoard ]  ; comment\r\n"
                                                      "\r\n"
                                                      "Jump=\xc2\xa0\"Space\" # comment\r\n"
                                                      "\t  run : leftshift;comment\r"
                                                      "crouch =   # unbound\n"
                                                      "[settings]\n"
                                                      "color = #ff8800");
    assert_int_equal(settings->problems.mistakes.count, 0);
    assert_int_equal(settings->count, 4);
    assert_value(settings, "keyboard", "jump", "Space");
    assert_value(settings, "keyboard", "run", "leftshift");
    assert_value(settings, "keyboard", "crouch", "");
    assert_value(settings, "settings", "color", "#ff8800");
    assert_int_equal(ini_find(settings, "settings", "color")->line, 8);
    ini_unref(settings);
}

static void every_bad_line_is_named_and_the_others_hold(void **state)
{
    struct ini_file *settings = ini_parse(
        "user.ini", "early = 1\n[a]\nno sign\nkept = 1\n[b\nlost = 1\n[c]\n= 2\nx = \xff\n");
    static const char *const expected[] = {"user.ini:1: the line needs a section",
                                           "user.ini:3: expected", "user.ini:5: a section's header",
                                           "user.ini:8: expected",
                                           "user.ini:9: the line is not UTF-8"};
    assert_int_equal(settings->problems.mistakes.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_contains(settings->problems.mistakes.messages[i], expected[i]);
    assert_int_equal(settings->count, 1);
    assert_value(settings, "a", "kept", "1");
    ini_unref(settings);
}

static void long_lines_and_names_are_whole_up_to_the_limit(void **state)
{
    char *text = alloc_format("[%0100d]\nk=%0*d\n;%0*d=1\nj=%0*d\n", 0, MAX_INI_LINE - 2, 0, 3000,
                              0, MAX_INI_LINE - 1, 0);
    struct ini_file *settings = ini_parse("f", text);
    assert_int_equal(settings->count, 1);
    assert_int_equal(strlen(settings->lines[0].section), 100);
    assert_int_equal(strlen(settings->lines[0].value), MAX_INI_LINE - 2);
    assert_int_equal(settings->problems.mistakes.count, 1);
    assert_contains(settings->problems.mistakes.messages[0],
                    "f:4: the line is longer than the limit of 4 KiB");
    ini_unref(settings);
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

static void a_number_reads_as_meant_or_is_named_as_ambiguous(void **state)
{
    static const struct {
        const char *text;
        double number;
    } forms[] = {{".25", 0.25}, {"0,25", 0.25}, {"2,5", 2.5},  {"0,125", 0.125},
                 {"+3", 3},     {"−0,5", -0.5}, {"1e-1", 0.1}, {"1234,567", 1234.567}};
    static const char *const refused[] = {"nan", "0x10", "1,", "1, 5", "1,2,3", "50%", ""};
    double number;
    struct failure failure;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_true(ini_to_number(forms[i].text, &number, &failure));
        assert_near(number, forms[i].number);
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(ini_to_number(refused[i], &number, &failure));
    assert_false(ini_to_number("1,500", &number, &failure));
    assert_contains(failure.message, "could be 1500 or 1.500");
}

static void the_lines_under_a_damaged_header_belong_to_no_section(void **state)
{
    static const char *const headers[] = {
        "[gamepad",  "gamepad]",       "(gamepad)",    "{gamepad}",         "[gamepad]]",
        "\ngamepad", "[gamepad] pads", "[ger\xe4t x]", "device 046d:c24f]", "gamepad] jump = x",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        char *text = alloc_format("[keyboard]\njump = j\n%s\njump = a\n[b]\nc = d", headers[i]);
        struct ini_file *ini = ini_parse("f", text);
        assert_int_equal(ini->problems.mistakes.count, 1);
        assert_int_equal(ini->count, 2);
        assert_value(ini, "keyboard", "jump", "j");
        ini_unref(ini);
        free(text);
    }
}

static void pasted_spaces_and_quotes_make_no_difference(void **state)
{
    struct ini_file *ini = ini_parse("f", "[Device \t MyPad ]\nmatch = “Red\u00a0pad”\u200b\n"
                                          "\ufeff[device\u00a0mypad]\nplayer\u202f= 2\nmatch = x");
    assert_int_equal(ini->problems.mistakes.count, 0);
    assert_string_equal(ini->lines[0].value, "Red pad");
    assert_value(ini, "device mypad", "player", "2");
    assert_int_equal(ini->lines[1].earlier_line, 0);
    assert_int_equal(ini->lines[2].earlier_line, 2);
    ini_unref(ini);
    assert_edit((struct edit){"device mypad", "player", "1", NULL}, "[device  mypad]\nplayer = 2\n",
                "[device  mypad]\nplayer = 1\n");
    assert_true(ini_names_are_alike("Red\u00a0pad", " red  PAD "));
    assert_false(ini_names_are_alike("Red pad", "Redpad"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_type_it_reads_as_meant),
        cmocka_unit_test(every_bad_line_is_named_and_the_others_hold),
        cmocka_unit_test(long_lines_and_names_are_whole_up_to_the_limit),
        cmocka_unit_test(an_edit_keeps_comments_order_and_line_ends),
        cmocka_unit_test(text_that_would_not_stay_text_is_no_edit),
        cmocka_unit_test(a_number_reads_as_meant_or_is_named_as_ambiguous),
        cmocka_unit_test(the_lines_under_a_damaged_header_belong_to_no_section),
        cmocka_unit_test(pasted_spaces_and_quotes_make_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
