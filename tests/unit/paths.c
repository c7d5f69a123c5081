#include "test.h"

#include <stdio.h>

#include "actions.h"
#include "alloc.h"
#include "inputs.h"

static const struct watch_list no_watches;

static void the_inputs_have_their_documented_types(void **state)
{
    static const struct {
        const char *path;
        enum value_type type;
    } inputs[] = {
        {"/dev/keyboard/input/1", VALUE_BUTTON},
        {"/dev/keyboard/input/leftctrl", VALUE_BUTTON},
        {"/dev/mouse/input/relative_move", VALUE_DELTA2},
        {"/dev/mouse/input/scroll/y", VALUE_DELTA},
        {"/dev/gamepad/input/thumbstick_right", VALUE_VEC2},
        {"/dev/gamepad/input/thumbstick_right/click", VALUE_BUTTON},
        {"/dev/sdl-joystick/input/0123456789abcdef0123456789abcdef/ball/0/x", VALUE_DELTA},
        {"/dev/cursor/input/lightgun/active", VALUE_BUTTON},
        {"/dev/spatial/input/gamepad/gyro", VALUE_VEC3},
        {"/dev/xr/input/left/squeeze/force", VALUE_AXIS},
        {"/dev/hand/input/right/index_tip", VALUE_POSE},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct input_address address;
        assert_true(input_find_path(inputs[i].path, &address));
        assert_int_equal(input_at(&address)->type, inputs[i].type);
        char path[MAX_PATH_LENGTH];
        input_format_path(&address, path);
        assert_string_equal(path, inputs[i].path);
    }
}

static void a_misspelt_input_gets_the_nearest_name(void **state)
{
    static const char *const typos[][2] = {
        {"spcae", "\"space\""}, {"escape", "\"esc\""}, {"lshift", "\"leftshift\""}};
    const struct device_class *keyboard = device_class_find("keyboard", NULL);
    for (size_t i = 0; i < COUNT_OF(typos); i++) {
        struct failure failure;
        assert_int_equal(input_find(keyboard, typos[i][0], strlen(typos[i][0]), &failure),
                         INPUT_NONE);
        assert_contains(failure.message, typos[i][1]);
    }
}

static void a_value_that_is_put_back_within_a_step_has_not_changed(void **state)
{
    struct path_tree tree;
    path_tree_init(&tree, &no_watches, NULL, NULL);
    path_id text = path_tree_add(&tree, "/text", VALUE_TEXT, PATH_STATE);
    path_tree_write(&tree, text, &(union value){.text = "short"});
    path_tree_end_step(&tree);
    path_tree_write(&tree, text,
                    &(union value){.text = "longer than the room that it starts with"});
    assert_true(path_changed(&tree.paths[text]));
    path_tree_write(&tree, text, &(union value){.text = "short"});
    assert_false(path_changed(&tree.paths[text]));
    path_tree_finish(&tree);
}

static void a_delta_lasts_one_step(void **state)
{
    struct path_tree tree;
    path_tree_init(&tree, &no_watches, NULL, NULL);
    path_id delta = path_tree_add(&tree, "/delta", VALUE_DELTA, PATH_STATE);
    for (int step = 0; step < 2; step++) {
        path_tree_write(&tree, delta, &(union value){{5}});
        assert_true(path_changed(&tree.paths[delta]));
        path_tree_end_step(&tree);
        assert_true(value_at_rest(VALUE_DELTA, path_tree_value(&tree, delta)));
    }
    path_tree_finish(&tree);
}

static void actions_are_held_to_their_names_and_their_limit(void **state)
{
    struct path_tree tree;
    path_tree_init(&tree, &no_watches, NULL, NULL);
    struct action_list list = {0};
    struct failure failure;
    static const char *const bad[] = {"", "a.b", "a b", "/a", "a/", "a//b", "-a", "JUMP"};
    assert_true(
        action_list_add(&list, &tree, &(struct action_declaration){.name = "jump"}, &failure));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(
            action_list_add(&list, &tree, &(struct action_declaration){.name = bad[i]}, &failure));
    for (int count = 2; count <= MAX_ACTIONS + 1; count++) {
        char name[32];
        snprintf(name, sizeof name, "car/lights-%d", count);
        assert_int_equal(
            action_list_add(&list, &tree, &(struct action_declaration){.name = name}, &failure),
            count <= MAX_ACTIONS);
    }
    assert_contains(failure.message, "1024 actions");
    action_list_finish(&list);
    path_tree_finish(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inputs_have_their_documented_types),
        cmocka_unit_test(a_misspelt_input_gets_the_nearest_name),
        cmocka_unit_test(a_value_that_is_put_back_within_a_step_has_not_changed),
        cmocka_unit_test(a_delta_lasts_one_step),
        cmocka_unit_test(actions_are_held_to_their_names_and_their_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
