#include "test.h"

#include "alloc.h"
#include "bindings.h"
#include "merge_layers.h"
#include "shape.h"

struct fixture {
    struct watch_list watches;
    struct path_tree tree;
    struct action_list actions;
    struct ini_file *file;
    struct binding_table table;
    struct problems problems;
};

static void fixture_init(struct fixture *fixture, const char *text)
{
    static const struct action_declaration declarations[] = {
        {.name = "jump", .type = VALUE_BUTTON},
        {.name = "Save", .type = VALUE_BUTTON},
        {.name = "move", .type = VALUE_VEC2},
        {.name = "steer", .type = VALUE_AXIS},
    };
    *fixture = (struct fixture){0};
    path_tree_init(&fixture->tree, &fixture->watches, NULL, NULL);
    struct failure failure;
    for (size_t i = 0; i < COUNT_OF(declarations); i++)
        action_list_add(&fixture->actions, &fixture->tree, &declarations[i], &failure);
    fixture->file = ini_parse("f", text);
    struct layers layers = {.files = {fixture->file}, .count = 1, .strict_count = 1};
    merge_layers(&fixture->table, &fixture->actions, &layers, NULL, &fixture->problems);
}

static void fixture_finish(struct fixture *fixture)
{
    binding_table_finish(&fixture->table);
    problems_finish(&fixture->problems);
    ini_unref(fixture->file);
    action_list_finish(&fixture->actions);
    path_tree_finish(&fixture->tree);
}

static void each_mistake_is_named(void **state)
{
    static const char *const mistakes[][2] = {
        {"[keyboard]\njump = w a", "f:2: expected \",\""},
        {"[keyboard]\njump = leftctrl +", "an input is missing"},
        {"[keyboard]\njump = -space", "a sign takes half of an axis"},
        {"[keyboard]\njump = a+b+c+d+e+f+g", "limit of 6"},
        {"[keyboard]\njump = a\nJUMP = b", "f:3: \"jump\" is already bound on line 2"},
        {"[keyboard]\nmove = w", "such as \"move.up\""},
        {"[keyboard]\njump.up = w", "has no part \"up\""},
        {"[keyboard]\nmove.upp = w", "did you mean \"up\"?"},
        {"[gamepad]\nsteer = thumbstick_left", "such as \"thumbstick_left/x\""},
        {"[gamepad]\njump = thumbstick_left + a", "can only end a chord"},
        {"[gamepad]\nmove.deadzone = 0.2", "did you mean \"dead_zone\"?"},
        {"[gamepad]\ndead_zone = 0.2", "as in \"move.dead_zone\""},
        {"[gamepad]\nmove.dead_zone = 20", "from 0 to 0.99"},
        {"[gamepad]\nmove.toggle = yes", "toggle is for buttons"},
        {"[settings]\njump.togle = yes", "did you mean \"toggle\"?"},
        {"[settings]\njump.toggle = maybe", "neither yes nor no"},
        {"[sdl-joystick]\njump = button/0", "GUID"},
        {"[gampad]\njump = a\nsave = b", "f:1: [gampad] is neither"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        struct fixture fixture;
        fixture_init(&fixture, mistakes[i][0]);
        assert_int_equal(fixture.problems.mistakes.count, 1);
        assert_contains(fixture.problems.mistakes.messages[0], mistakes[i][1]);
        fixture_finish(&fixture);
    }
}

static void free_keys_and_loose_spelling_are_no_mistakes(void **state)
{
    struct fixture fixture;
    fixture_init(&fixture, "[settings]\ndifficulty = hard\njump.height = 2\n*.dead_zone = 0.2\n"
                           "jump.turbo = off\n[KEYBOARD]\nsave = Ctrl+S,,F5,\n");
    assert_int_equal(fixture.problems.mistakes.count, 0);
    assert_int_equal(binding_table_entry(&fixture.table, 1, 0)->lines[0].chords.count, 3);
    assert_near(binding_table_entry(&fixture.table, 3, 2)->options.values[OPTION_DEAD_ZONE], 0.2);
    fixture_finish(&fixture);
}

static void shaping_rises_from_0_to_1_without_a_jump(void **state)
{
    struct options options = options_default();
    options.values[OPTION_DEAD_ZONE] = 0.2;
    options.values[OPTION_OUTER_ZONE] = 0.9;
    options.values[OPTION_CURVE] = 2;
    double last = 0;
    for (int step = 0; step <= 1400; step++) {
        double length = step / 1000.0;
        double shaped = length * shape_gain(&options, true, length);
        assert_true(shaped >= last - 1e-12 && shaped - last < 0.003);
        last = shaped;
    }
    assert_near(last, 1);
}

/* Steps work out only the actions whose inputs changed; that must never show. */
static void random_keys_follow_the_rule_for_chords(void **state)
{
    struct fixture fixture;
    fixture_init(&fixture, "[keyboard]\njump = s, j\nsave = leftctrl + s");
    struct bindings *bindings =
        bindings_create(&fixture.table, &(struct player_settings){0}, &fixture.tree);
    enum {
        CTRL,
        S,
        J,
        OTHER,
        KEYS
    };
    static const char *const names[] = {"/dev/keyboard/input/leftctrl", "/dev/keyboard/input/s",
                                        "/dev/keyboard/input/j", "/dev/keyboard/input/k"};
    bool down[KEYS] = {0};
    bool plain = false;
    bool chord = false;
    uint64_t seed = 4;
    for (int step = 0; step < 20000; step++) {
        size_t key = random_below(&seed, KEYS);
        down[key] = !down[key];
        plain = key == S ? down[S] && !down[CTRL] : plain;
        chord = key == S ? down[S] && down[CTRL] : chord && down[CTRL];

        path_tree_write(&fixture.tree, path_tree_resolve(&fixture.tree, names[key], NULL),
                        &(union value){{down[key]}});
        bindings_step(bindings, (struct step_time){.now = step * MILLISECOND, .dt = 0.001});
        const struct action *actions = fixture.actions.actions;
        assert_true(path_tree_value(&fixture.tree, actions[0].path)->numbers[0] ==
                    (plain || down[J]));
        assert_true(path_tree_value(&fixture.tree, actions[1].path)->numbers[0] == chord);
        path_tree_write(&fixture.tree, actions[random_below(&seed, 2)].path,
                        &(union value){{(double)random_below(&seed, 2)}}); /* as a script might */
        bindings_end_step(bindings);
        path_tree_end_step(&fixture.tree);
    }
    bindings_destroy(bindings);
    fixture_finish(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(free_keys_and_loose_spelling_are_no_mistakes),
        cmocka_unit_test(shaping_rises_from_0_to_1_without_a_jump),
        cmocka_unit_test(random_keys_follow_the_rule_for_chords),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
