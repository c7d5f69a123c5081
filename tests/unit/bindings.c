#include "test.h"

#include "alloc.h"
#include "binding_text.h"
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
        {"[gamepad]\njump = x hld", "did you mean \"hold\"?"},
        {"[gamepad]\njump = x hold 400", "\"400\" is not a time"},
        {"[gamepad]\njump = x hold 0.4s", "with no unit"},
        {"[gamepad]\njump = x hold -1", "is not a time"},
        {"[gamepad]\njump = x tap hold", "the order is as in"},
        {"[gamepad]\njump = x hold + a", "the order is as in"},
        {"[keyboard]\njump = e hold 1,5", "or a time and the key 5"},
        {"[gamepad]\njump = a + b & x", "not both"},
        {"[gamepad]\njump = a &", "an input is missing"},
        {"[gamepad]\njump = a & a", "stands twice"},
        {"[gamepad]\njump = thumbstick_left hold", "need a button or an axis"},
        {"[mouse]\njump = scroll/y & button/left", "need a button or an axis"},
        {"[modes]\nitems = paddle", "needs its class"},
        {"[modes]\nmy items = gamepad/a", "cannot name a mode"},
        {"[modes]\nm = gamepad/a\nm = gamepad/b", "already bound on line 2"},
        {"[gamepad items]\njump = a", "[gamepad in items]"},
        {"[haptics in items]\nhit = duration 1", "cannot depend on a mode"},
        {"[settings in items]\ntiming = 2", "but no setting"},
        {"[macros]\nm = jump", "needs its seconds"},
        {"[macros]\nm = jump save 1", "expected \",\""},
        {"[macros]\nm = jmup 1", "did you mean \"jump\"?"},
        {"[macros]\nm = move 1", "such as \"move.up\""},
        {"[macros]\nm = jump.up 1", "has no part"},
        {"[macros]\nm = jump 40, wait 21", "limit of 60 seconds"},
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

static void a_line_is_written_back_in_one_spelling(void **state)
{
    static const char *const lines[][3] = {
        {"gamepad", "X  HOLD 1,5,y\ttap", "x hold 1.5, y tap"},
        {"gamepad", "a&b 0,1 Double .3 toggle", "a & b 0.1 double 0.3 toggle"},
        {"keyboard", "e hold 0,5, 1,2", "e hold 0.5, 1, 2"},
        {"keyboard", "e hold 1, 5", "e hold 1, 5"},
        {"keyboard", "shift + 1,2", "shift + 1, 2"},
        {"keyboard", "ctrl+alt+s release,/dev/mouse/input/button/left",
         "ctrl + alt + s release, /dev/mouse/input/button/left"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const struct device_class *device_class = device_class_find(lines[i][0], NULL);
        struct chord_list chords = {0};
        assert_true(chord_list_parse(&chords, device_class, lines[i][1], &(struct failure){0}));
        char *text = chord_list_format(&chords, device_class);
        assert_string_equal(text, lines[i][2]);
        free(text);
        chord_list_finish(&chords);
    }
}

static void each_limit_is_named(void **state)
{
    static const struct {
        const char *start;
        const char *before; /* an item is these two, with a number between them */
        const char *after;
        int limit;
        const char *message;
    } limits[] = {
        {"[modes]\n", "m", " = gamepad/a\n", 16, "limit of 16 modes"},
        {"[macros]\n", "m", " = jump 1\n", 64, "limit of 64 macros"},
        {"[macros]\nm = ", "jump 0.1", ", ", 64, "limit of 64 steps"},
        {"[gamepad]\n", "profile/p", " = a\n", 16, "limit of 16 profiles"},
        {"[gamepad]\njump = ", "a tap 1.", ", ", 256, "limit of 256 taps"},
    };
    for (size_t row = 0; row < COUNT_OF(limits); row++) {
        char text[MAX_INI_LINE];
        size_t length = (size_t)snprintf(text, sizeof text, "%s", limits[row].start);
        for (int count = 1; count <= limits[row].limit + 1; count++) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%d%s",
                                       limits[row].before, count, limits[row].after);
            if (count < limits[row].limit)
                continue;
            struct fixture fixture;
            fixture_init(&fixture, text);
            assert_int_equal(fixture.problems.mistakes.count > 0, count > limits[row].limit);
            if (count > limits[row].limit)
                assert_contains(fixture.problems.mistakes.messages[0], limits[row].message);
            fixture_finish(&fixture);
        }
    }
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
        cmocka_unit_test(a_line_is_written_back_in_one_spelling),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(shaping_rises_from_0_to_1_without_a_jump),
        cmocka_unit_test(random_keys_follow_the_rule_for_chords),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
