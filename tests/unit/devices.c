#include "test.h"

#include "assignment.h"
#include "dominance.h"
#include "pad_match.h"

static struct device *make(const char *id, struct device_info info,
                           const struct device_source *source)
{
    struct failure failure;
    struct device *device = device_create(id, &info, &failure);
    device->source = source;
    return device;
}

static void destroy_all(struct device **devices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        device_destroy(devices[i]);
}

static void the_first_backend_wins_unless_it_misses_devices(void **state)
{
    struct device_source evdev = {.rank = 0};
    struct device_source x11 = {.rank = 1};
    struct device *devices[] = {
        make("keys", (struct device_info){.class_name = "keyboard"}, &evdev),
        make("all keys", (struct device_info){.class_name = "keyboard", .aggregate = true}, &x11),
        make("all mice", (struct device_info){.class_name = "mouse", .aggregate = true}, &x11),
    };
    dominance_update(devices, 3);
    assert_true(!devices[0]->dominated && devices[1]->dominated && !devices[2]->dominated);

    device_source_set_partial(&evdev, devices[0]->device_class, true);
    dominance_update(devices, 3);
    assert_true(devices[0]->dominated && !devices[1]->dominated);

    device_source_set_partial(&evdev, devices[0]->device_class, false);
    evdev.rank = 2;
    dominance_update(devices, 3);
    assert_true(devices[0]->dominated && !devices[1]->dominated);
    destroy_all(devices, 3);
}

static struct device *make_pad(const char *node, const char *serial,
                               const struct device_source *source)
{
    struct device_info info = {
        .class_name = "gamepad", .serial = serial, .vendor = 1, .product = 2};
    if (source) {
        info.node = node;
    } else {
        info.other_node = node;
        info.origin = ORIGIN_HARDWARE;
    }
    struct device *pad = make("pad", info, source);
    pad->fallback = !source;
    return pad;
}

static void a_forwarded_pad_is_known_by_its_node_or_its_serial(void **state)
{
    struct device_source backend = {0};
    struct device *devices[] = {
        make_pad("/dev/input/event3", "A4:AE:12", &backend),
        make_pad("/dev/input/event4", NULL, &backend),
        make_pad("/dev/input/event5", NULL, NULL), /* which the backend may not read */
        make_pad("/dev/input/event4", NULL, NULL),
        make_pad(NULL, "a4-ae-12", NULL),
    };
    pad_matches_update(devices, 5);
    assert_null(devices[2]->match.device);
    assert_ptr_equal(devices[3]->match.device, devices[1]);
    assert_ptr_equal(devices[4]->match.device, devices[0]);
    destroy_all(devices, 5);
}

static void the_first_press_corrects_a_wrong_guess_among_pads_of_a_model(void **state)
{
    struct device_source backend = {0};
    struct device *devices[] = {
        make_pad("/dev/input/event3", NULL, &backend),
        make_pad("/dev/input/event4", NULL, &backend),
        make_pad(NULL, NULL, NULL),
        make_pad(NULL, NULL, NULL),
    };
    pad_matches_update(devices, 4);
    assert_ptr_equal(devices[2]->match.device, devices[0]);
    assert_ptr_equal(devices[3]->match.device, devices[1]);

    devices[1]->pressed_at = 5 * SECOND;
    devices[2]->time = 5 * SECOND + 8 * MILLISECOND;
    assert_ptr_equal(pad_match_check(devices, 4, devices[2]), devices[0]);
    assert_ptr_equal(devices[2]->match.device, devices[1]);
    assert_ptr_equal(devices[3]->match.device, devices[0]);
    destroy_all(devices, 4);
}

static void a_node_is_a_keyboard_and_a_pad_but_not_a_wheel_and_a_pad(void **state)
{
    struct device_source first = {.rank = 0};
    struct device_source second = {.rank = 1};
    struct device *devices[] = {
        make("a", (struct device_info){.class_name = "gamepad", .node = "event3"}, &second),
        make("b", (struct device_info){.class_name = "gamepad", .node = "event4"}, &second),
        make("c", (struct device_info){.class_name = "keyboard", .node = "event3"}, &first),
        make("d", (struct device_info){.class_name = "mouse", .node = "event3"}, &first),
        make("e", (struct device_info){.class_name = "wheel", .node = "event4"}, &first),
    };
    dominance_update(devices, 5);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(devices[i]->dominated, i == 1);
    destroy_all(devices, 5);
}

static void a_pad_whose_slot_was_taken_gets_a_free_one(void **state)
{
    struct assignment assignment = {.mode = ASSIGN_AUTO, .player_count = 3};
    struct device *pads[] = {
        make("old", (struct device_info){.class_name = "gamepad"}, NULL),
        make("new", (struct device_info){.class_name = "gamepad"}, NULL),
    };
    assignment_remove(&assignment, assignment_add(&assignment, pads[0], NULL));
    assert_int_equal(assignment_add(&assignment, pads[1], NULL)->players, only_player(1));
    assert_int_equal(assignment_add(&assignment, pads[0], NULL)->players, only_player(2));
    assignment_finish(&assignment);
    destroy_all(pads, 2);
}

static void no_order_of_plugging_puts_two_pads_on_a_player(void **state)
{
    enum {
        PADS = 4
    };
    struct assignment assignment = {.mode = ASSIGN_AUTO, .player_count = PADS};
    struct device *pads[PADS];
    for (int i = 0; i < PADS; i++)
        pads[i] =
            make((char[]){(char)('a' + i), 0}, (struct device_info){.class_name = "gamepad"}, NULL);
    uint64_t seed = 3;
    for (int round = 0; round < 5000; round++) {
        struct device *pad = pads[random_below(&seed, PADS)];
        struct placement *placement = assignment_find(&assignment, pad);
        if (placement)
            assignment_remove(&assignment, placement);
        else
            assignment_add(&assignment, pad, NULL);
        player_set taken = 0;
        for (size_t i = 0; i < assignment.count; i++) {
            assert_true(assignment.placements[i].players & ~taken);
            taken |= assignment.placements[i].players;
        }
    }
    assignment_finish(&assignment);
    destroy_all(pads, PADS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_backend_wins_unless_it_misses_devices),
        cmocka_unit_test(a_forwarded_pad_is_known_by_its_node_or_its_serial),
        cmocka_unit_test(the_first_press_corrects_a_wrong_guess_among_pads_of_a_model),
        cmocka_unit_test(a_node_is_a_keyboard_and_a_pad_but_not_a_wheel_and_a_pad),
        cmocka_unit_test(a_pad_whose_slot_was_taken_gets_a_free_one),
        cmocka_unit_test(no_order_of_plugging_puts_two_pads_on_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
