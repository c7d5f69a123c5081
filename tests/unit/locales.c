/*
 * A game that links the core in may set any locale, and files must read the same under each. Run
 * this through ctest, which first compiles the locales.
 */
#include "test.h"

#include <ctype.h>
#include <locale.h>

#include "alloc.h"
#include "binding_text.h"
#include "c_numbers.h"
#include "declared_settings.h"
#include "merge_layers.h"
#include "model_match.h"
#include "patterns.h"
#include "service_settings.h"

static void assert_c_library_prints_a_comma(void)
{
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, "0,5");
}

static void numbers_have_a_point_and_the_locale_stays_as_it_was(void **state)
{
    assert_c_library_prints_a_comma();
    assert_near(c_strtod("0.25", NULL), 0.25);

    char text[8];
    c_snprintf(text, sizeof text, "%g", 0.25);
    assert_string_equal(text, "0.25");

    char *allocated = alloc_format("%g", 1.5);
    assert_string_equal(allocated, "1.5");
    free(allocated);

    struct failure failure;
    fail(&failure, FAILURE_INVALID, "%g", 0.5);
    failure_append(&failure, " to %g", 2.5);
    assert_string_equal(failure.message, "0.5 to 2.5");
    assert_c_library_prints_a_comma();
}

static void an_ini_file_folds_only_ascii_letters(void **state)
{
    struct ini_file *file = ini_parse("f", "[SETTINGS]\nTIMING = 1.5\nÉI = 0,25\n");
    assert_int_equal(file->problems.mistakes.count, 0);
    assert_int_equal(file->count, 2);
    assert_string_equal(file->lines[0].section, "settings");
    assert_string_equal(file->lines[0].key, "timing");
    assert_string_equal(file->lines[1].key, "Éi");

    double number;
    assert_true(ini_to_number(file->lines[0].value, &number, NULL));
    assert_near(number, 1.5);
    assert_true(ini_to_number(file->lines[1].value, &number, NULL));
    assert_near(number, 0.25);
    assert_true(ini_names_are_alike("WII REMOTE", "wii remote"));
    ini_unref(file);
}

static void settings_keep_their_values_defaults_and_messages(void **state)
{
    struct layers layers = {0};
    layers_push(&layers, ini_parse("f", "[settings]\nHAPTICS = 0.75\ntiming = 10.5\n"));
    struct setting_value values[SERVICE_SETTING_COUNT];
    struct problems problems = {0};
    settings_read(service_settings, SERVICE_SETTING_COUNT, &layers, values, &problems);
    assert_near(values[SETTING_HAPTICS].number, 0.75);
    assert_near(values[SETTING_SNAP_REPEAT].number, 0.5);
    assert_int_equal(problems.mistakes.count, 1);
    assert_string_equal(problems.mistakes.messages[0],
                        "f:3: timing must be from 0.1 to 10, not 10.5");
    problems_finish(&problems);
    layers_finish(&layers);
}

static void declared_settings_get_their_default_and_take_a_choice_in_capitals(void **state)
{
    struct declared_settings declared = {0};
    struct failure failure;
    struct setting zoom = {.name = "zoom", .type = SETTING_NUMBER, .lowest = 1.125, .highest = 4};
    assert_true(declared_settings_add(&declared, &zoom, &failure));
    assert_string_equal(declared.rows[0].initial, "1.125");
    declared_settings_finish(&declared);

    static const char *const choices[] = {"first", "third", NULL};
    struct setting view = {.name = "view", .type = SETTING_CHOICE, .choices = choices};
    struct setting_value value = {0};
    assert_true(setting_parse(&view, "THIRD", &value, &failure));
    assert_string_equal(value.text, "third");
}

static void bindings_take_capitals_and_decimal_points(void **state)
{
    struct watch_list watches = {0};
    struct path_tree tree;
    path_tree_init(&tree, &watches, NULL, NULL);
    struct action_list actions = {0};
    struct action_declaration fire = {.name = "fire", .type = VALUE_BUTTON};
    struct failure failure;
    action_list_add(&actions, &tree, &fire, &failure);

    struct layers layers = {.strict_count = 1};
    layers_push(&layers, ini_parse("f", "[KEYBOARD]\nFIRE = RIGHTSHIFT + I\nFIRE.DEBOUNCE = 0.25"));
    struct binding_table table;
    struct problems problems = {0};
    merge_layers(&table, &actions, &layers, NULL, &problems);
    assert_int_equal(problems.mistakes.count, 0);

    const struct device_class *keyboard = device_class_find("keyboard", NULL);
    const struct table_entry *entry =
        binding_table_entry(&table, 0, (size_t)(keyboard - device_class_at(0)));
    char *text = chord_list_format(&entry->lines[0].chords, keyboard);
    assert_string_equal(text, "rightshift + i");
    assert_near(entry->options.values[OPTION_DEBOUNCE], 0.25);
    assert_near(entry->options.values[OPTION_THRESHOLD], 0.5);

    free(text);
    binding_table_finish(&table);
    problems_finish(&problems);
    layers_finish(&layers);
    action_list_finish(&actions);
    path_tree_finish(&tree);
}

static void a_haptic_pattern_takes_capitals_and_decimal_points(void **state)
{
    struct layers layers = {0};
    layers_push(&layers, ini_parse("f", "[HAPTICS]\nhit = DURATION 0.25"));
    struct patterns patterns;
    struct problems problems = {0};
    patterns_init(&patterns, &layers, &problems);
    assert_int_equal(problems.mistakes.count, 0);

    struct effect effect = {0};
    struct failure failure;
    assert_true(patterns_fill(&patterns, "HIT", &effect, &failure));
    assert_near(effect_length(&effect), 0.25);
    patterns_finish(&patterns);
    problems_finish(&problems);
    layers_finish(&layers);
}

static void a_pattern_for_a_wheel_ignores_letter_case(void **state)
{
    struct model_match match = {0};
    struct failure failure;
    assert_true(model_match_parse(&match, "*DRIVING FORCE*", &failure));
    assert_true(model_match_fits(&match, &(struct device_info){.name = "Logitech Driving Force"}));
    model_match_finish(&match);
}

/* Returns the number of failures. A missing locale is one, since the tests would prove nothing. */
static int run_under(const char *locale, bool has_dotless_i)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_a_point_and_the_locale_stays_as_it_was),
        cmocka_unit_test(an_ini_file_folds_only_ascii_letters),
        cmocka_unit_test(settings_keep_their_values_defaults_and_messages),
        cmocka_unit_test(declared_settings_get_their_default_and_take_a_choice_in_capitals),
        cmocka_unit_test(bindings_take_capitals_and_decimal_points),
        cmocka_unit_test(a_haptic_pattern_takes_capitals_and_decimal_points),
        cmocka_unit_test(a_pattern_for_a_wheel_ignores_letter_case),
    };
    if (!setlocale(LC_ALL, locale) || has_dotless_i != (tolower('I') != 'i')) {
        fprintf(stderr, "the locale %s is missing or wrong; run: ctest -R locales\n", locale);
        return 1;
    }
    return cmocka_run_group_tests_name(locale, tests, NULL, NULL);
}

int main(void)
{
    int failures = run_under("de_DE.UTF-8", false);
    failures += run_under("tr_TR.UTF-8", true);
    failures += run_under("tr_TR.ISO-8859-9", true);
    return failures > 0;
}
