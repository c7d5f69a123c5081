/*
 * Games that the service plays through virtual devices, on a desktop that the test makes up. The
 * kernel rig has the same with real devices and windows.
 */
#include "test.h"

#include "alloc.h"
#include "core.h"
#include "writer.h"

static const char GAMES[] = "[game shooter]\nprogram = a\nstart = keys\n"
                            "[game racer]\nprogram = b\nstart = pad\n"
                            "[game fighter]\nprogram = c\nstart = keyboard\n"
                            "[game left-alone]\nprogram = d\non = no\n";

static struct core *core;
static struct memory_devices *out;
static struct device *pads[3];
static struct device *keyboard;
static struct device *mouse;
static double rumbles[COUNT_OF(pads)];

/* The made-up desktop. A client of `emulate` has the windows of "wrapped". */
static const char *open_windows;
static const char *focused;
static enum focus_state desktop_state;

static struct location locate_app(const char *app)
{
    struct location location = {.place = PLACE_NO_WINDOW};
    if (strstr(open_windows, app))
        location.place = PLACE_UNFOCUSED_WINDOW;
    if (strcmp(focused, app) == 0)
        location.place = PLACE_FOCUSED_WINDOW;
    location.is_shut_out = desktop_state != FOCUS_KNOWN;
    return location;
}

static struct location locate_game(void *data, const struct listed_game *game)
{
    return locate_app(game->app);
}

static struct location locate(void *data, struct client_process client,
                              const struct focus_facts *facts)
{
    return locate_app(facts->scope == SCOPE_CHILDREN ? "wrapped" : "linked");
}

static void follow(void *data, bool follows)
{
}

static void recheck(void *data)
{
}

static void settle(void)
{
    do
        core_tick(core);
    while (core_run_job(core, 0) || service_next_tick(&core->service) <= core->now);
}

static void wait_for(double seconds)
{
    nanoseconds end = core->now + from_seconds(seconds);
    while (core->now < end) {
        core->now = nanoseconds_min(service_next_tick(&core->service), end);
        settle();
    }
}

static void tell_desktop(void)
{
    static pid_t pid;
    struct desktop_summary summary = {.source = "test", .state = desktop_state, .pid = ++pid};
    service_set_desktop(&core->service, &summary, true, core->now);
}

static void focus(const char *app)
{
    focused = app;
    tell_desktop();
    settle();
}

static void save(const char *name, const char *text)
{
    core->store.write(&core->store, name, text, &(struct failure){0});
    service_follow_files(&core->service, core->now);
    settle();
}

static void set_exclusive(void *handle, bool exclusive)
{
    (*(struct device **)handle)->is_grabbed = exclusive;
}

static void take_output(const struct device *device, const char *output, enum value_type type,
                        const union value *value, nanoseconds now)
{
    if (strcmp(output, "rumble") == 0)
        rumbles[(struct device **)device->handle - pads] = value->numbers[0];
}

static void plug(struct device **place, const char *class_name, const char *node)
{
    static const struct device_source source = {.name = "test"};
    struct device_info info = {
        .class_name = class_name,
        .guid = "0123456789abcdef0123456789abcdef",
        .node = node,
        .port = node,
        .origin = ORIGIN_HARDWARE,
        .handle = place,
    };
    *place =
        service_add_backend_device(&core->service, &source, &info, core->now, &(struct failure){0});
    (*place)->set_exclusive = set_exclusive;
    if (strcmp(class_name, "gamepad") == 0)
        (*place)->send_output = take_output;
    settle();
}

static void report(struct device *device, const char *input, double value)
{
    uint16_t index = device_find_input(device, input, strlen(input), NULL);
    assert_int_not_equal(index, INPUT_NONE);
    device_set(device, index, &(union value){{value}}, core->now);
    service_report(&core->service, device, core->now);
}

static void set(struct device *device, const char *input, double value)
{
    report(device, input, value);
    settle();
}

static void tap(struct device *device, const char *input)
{
    set(device, input, 1);
    wait_for(0.01);
    set(device, input, 0);
    wait_for(0.2);
}

#define assert_typed(text)                                                                         \
    do {                                                                                           \
        assert_string_equal(out->typed, text);                                                     \
        out->typed[0] = '\0';                                                                      \
    } while (0)

static struct writer message;

static struct writer *begin(const char *method)
{
    writer_begin_notification(&message, method);
    writer_begin_map(&message, NULL);
    return &message;
}

static void submit(struct connection *connection)
{
    writer_end(&message);
    buffer_append(connection_input(connection), buffer_bytes(&message.buffer),
                  buffer_size(&message.buffer));
    buffer_finish(&message.buffer);
    message = (struct writer){0};
    while (connection_work(connection, core->now) != CONNECTION_IDLE)
        settle();
    settle();
}

/* As `interactctl emulate` does it. */
static struct connection *emulate(const char *scope)
{
    struct connection *connection = core_connect(core);
    writer_text(begin("session.open"), "app", "emulate");
    writer_integer(&message, "players", 4);
    writer_text(&message, "assign", "spread");
    submit(connection);
    writer_text(begin("session.keys"), "scope", scope);
    submit(connection);
    writer_bool(begin("session.emulate"), "windows", strcmp(scope, "children") == 0);
    submit(connection);
    return connection;
}

static void hang_up(struct connection *connection)
{
    connection_destroy(connection, core->now);
    settle();
}

static int set_up(void **state)
{
    static const struct focus_host host = {
        .follow = follow, .locate = locate, .locate_game = locate_game, .recheck = recheck};
    core = core_create();
    core->service.focus_host = &host;
    out = &core->devices;
    open_windows = "";
    desktop_state = FOCUS_KNOWN;
    memset(rumbles, 0, sizeof rumbles);
    focus("editor");
    plug(&pads[0], "gamepad", "0");
    plug(&pads[1], "gamepad", "1");
    plug(&keyboard, "keyboard", "k");
    plug(&mouse, "mouse", "m");
    save(GAMES_FILE, GAMES);
    return 0;
}

static int tear_down(void **state)
{
    while (core->service.device_count > 0)
        service_remove_device(&core->service, core->service.devices[0], core->now);
    settle();
    assert_int_equal(out->keys_down, 0);
    core_destroy(core);
    return 0;
}

static void a_pad_types_only_into_its_games_window(void **state)
{
    tap(pads[0], "a");
    assert_false(out->has_desk || pads[0]->is_grabbed);
    open_windows = "shooter";
    focus("shooter");
    assert_true(out->has_desk && pads[0]->is_grabbed);
    assert_false(keyboard->is_grabbed || mouse->is_grabbed);
    set(pads[0], "a", 1);
    set(pads[0], "trigger_right", 1);
    assert_typed("+space +1");

    /* Nothing may pass between the desktop's news and the end of that batch of work. */
    focused = "editor";
    tell_desktop();
    report(pads[0], "b", 1);
    settle();
    assert_typed("-space -1");
    assert_true(out->has_desk && !pads[0]->is_grabbed);
    focus("shooter");
    assert_typed("");
    assert_int_equal(out->pads_made, 0);
}

static void devices_outlast_the_focus_and_a_moment_without_a_window(void **state)
{
    open_windows = "racer";
    focus("racer");
    set(pads[0], "thumbstick_left/x", 1);
    assert_near(out->pads[0].sticks[0][0], 1);
    focus("editor");
    assert_near(out->pads[0].sticks[0][0], 0);
    open_windows = "";
    focus("editor");
    wait_for(9);
    focus("racer");
    assert_near(out->pads[0].sticks[0][0], 1);
    assert_true(out->pads_made == 1 && !out->has_desk);
    focus("editor");
    wait_for(10);
    assert_int_equal(out->pad_count, 0);
    assert_true(service_next_tick(&core->service) == NEVER);
}

static void modifiers_go_down_first_and_up_last(void **state)
{
    save("profiles/player1/apps/racer.ini",
         "[gamepad]\nkeyboard/c = x\nkeyboard/rightctrl = x\nmacro/m = y\n"
         "[macros]\nm = keyboard/1 + keyboard/rightalt 0.1, keyboard/2 0.1");
    focus("racer");
    set(pads[0], "x", 1);
    assert_false(out->pads[0].buttons[VIRTUAL_X]);
    set(pads[0], "x", 0);
    assert_typed("+rightctrl +c -c -rightctrl");
    tap(pads[0], "y");
    assert_typed("+rightalt +1 -1 -rightalt +2 -2");
}

static void a_slow_stick_loses_no_fraction_of_a_count(void **state)
{
    save("profiles/player1/apps/racer.ini", "[gamepad]\nmouse/relative_move = thumbstick_right");
    focus("racer");
    /* A fiftieth of the travel past the dead zone is 20 counts a second, or 0.08 in each tick. */
    set(pads[0], "thumbstick_right/x", -(0.125 + 0.875 / 50));
    wait_for(10);
    set(pads[0], "thumbstick_right/x", 0);
    assert_int_equal(out->moved.counts[0], -200);
    assert_near(out->pads[0].sticks[1][0], 0);
}

static void a_remapped_keyboard_is_grabbed_and_its_other_keys_pass(void **state)
{
    save("profiles/player1/apps/racer.ini",
         "[keyboard]\nkeyboard/esc = capslock, j & k\na = space\nkeyboard/f5 = leftctrl + s");
    focus("racer");
    assert_true(keyboard->is_grabbed && !mouse->is_grabbed);
    for (const char *const *key = (const char *[]){"capslock", "esc", "s", "j", "space", NULL};
         *key; key++)
        tap(keyboard, *key);
    assert_typed("+esc -esc +esc -esc +s -s +j -j");
    set(keyboard, "k", 1);
    tap(keyboard, "j");
    set(keyboard, "k", 0);
    set(keyboard, "leftctrl", 1);
    tap(keyboard, "s");
    assert_typed("+esc -esc +leftctrl +f5 -f5");
    focus("editor");
    assert_typed("-leftctrl");
    assert_false(keyboard->is_grabbed);
}

static void a_keyboard_that_cannot_be_grabbed_types_nothing_twice(void **state)
{
    keyboard->set_exclusive = NULL;
    save("profiles/player1/apps/racer.ini",
         "[keyboard]\nkeyboard/esc = capslock\n[remap]\nkeyboard/w = gamepad/a");
    focus("racer");
    tap(keyboard, "w");
    tap(keyboard, "capslock");
    tap(pads[0], "a");
    assert_typed("+esc -esc +w -w");
}

static void a_grabbed_mouse_keeps_what_is_not_bound(void **state)
{
    save("profiles/player1/apps/racer.ini", "[mouse]\nkeyboard/e = +scroll/y, button/back");
    focus("racer");
    assert_true(mouse->is_grabbed && !keyboard->is_grabbed);
    set(mouse, "relative_move/x", -7);
    set(mouse, "scroll/y", 1);
    set(mouse, "scroll/y", -0.25);
    tap(mouse, "button/back");
    tap(mouse, "button/forward");
    assert_typed("+e -e +e -e +5 -5");
    assert_int_equal(out->moved.counts[0], -7);
    assert_int_equal(out->moved.scroll[1], -30);
}

static void the_fixed_chord_ends_every_grab_until_the_focus_moves(void **state)
{
    save("profiles/player1/apps/racer.ini", "[keyboard]\nkeyboard/a = esc\nb = rightshift");
    focus("racer");
    set(keyboard, "leftshift", 1);
    set(keyboard, "rightshift", 1);
    set(keyboard, "esc", 1);
    assert_typed("+leftshift -leftshift");
    assert_false(keyboard->is_grabbed || pads[0]->is_grabbed || out->pads[0].buttons[VIRTUAL_B]);
    focus("editor");
    focus("racer");
    assert_true(pads[0]->is_grabbed);
}

static void pads_in_the_background_type_nothing(void **state)
{
    save("profiles/player1/apps/racer.ini",
         "[settings]\nbackground_pads = yes\n[gamepad]\nkeyboard/e = x\nmacro/m = y\n"
         "[macros]\nm = keyboard/1 1, keyboard/2 1");
    open_windows = "racer";
    focus("racer");
    tap(pads[0], "y");
    focus("editor");
    tap(pads[0], "x");
    set(pads[0], "a", 1);
    assert_true(out->pads[0].buttons[VIRTUAL_A]);
    focus("racer");
    wait_for(3);
    assert_typed("+1 -1");
}

static void the_desktop_has_all_other_windows_but_no_lock_screen(void **state)
{
    save(GAMES_FILE, "[game desktop]\n[game left-alone]\nprogram = d\non = no\n"
                     "[game shooter]\nprogram = a\nstart = keys");
    save("user.ini", "[remap]\nkeyboard/w = keyboard/i");
    assert_true(pads[0]->is_grabbed && !keyboard->is_grabbed);
    for (const char *const *app = (const char *[]){"editor", "shooter", "left-alone", NULL}; *app;
         app++) {
        focus(*app);
        tap(pads[0], "b");
    }
    assert_typed("+esc -esc +leftctrl -leftctrl");
    assert_false(pads[0]->is_grabbed);

    desktop_state = FOCUS_GRABBED;
    focus("editor");
    tap(pads[0], "b");
    tap(pads[0], "a");
    assert_typed("+1 -1");
    desktop_state = FOCUS_LOCKED;
    focus("editor");
    tap(pads[0], "a");
    assert_typed("");
}

static void a_game_that_uses_the_service_itself_is_left_alone(void **state)
{
    save(GAMES_FILE, "[game desktop]");
    struct connection *game = core_connect(core);
    writer_text(begin("session.open"), "app", "linked");
    submit(game);
    focus("linked");
    tap(pads[0], "b");
    assert_typed("");
    assert_false(pads[0]->is_grabbed);
    hang_up(game);
}

static void each_player_gets_a_pad_by_picking_one_up(void **state)
{
    focus("racer");
    assert_int_equal(out->pad_count, 1);
    set(pads[1], "a", 1);
    tap(keyboard, "space");
    assert_int_equal(out->pad_count, 1);
    wait_for(1);
    set(pads[0], "b", 1);
    assert_int_equal(out->pad_count, 2);
    assert_true(out->pads[0].buttons[VIRTUAL_A] && out->pads[1].buttons[VIRTUAL_B]);

    out->listener.rumble(out->listener.data, 2, 0.5, 0);
    settle();
    assert_true(rumbles[0] == 0.5 && rumbles[1] == 0);
    open_windows = "racer";
    focus("editor");
    assert_near(rumbles[0], 0);
    focus("racer");
    assert_near(rumbles[0], 0.5);
}

static void the_keyboard_as_a_pad_is_player_1(void **state)
{
    focus("fighter");
    const struct assignment *assignment = &core->service.playing_emulation->assignment;
    assert_int_equal(assignment_find(assignment, pads[0])->players, only_player(2));
    set(pads[0], "b", 1);
    set(keyboard, "space", 1);
    tap(keyboard, "f1");
    assert_true(out->pads[0].buttons[VIRTUAL_A] && out->pads[1].buttons[VIRTUAL_B]);
    assert_false(out->pads[0].buttons[VIRTUAL_B]);
    assert_typed("+f1 -f1");
}

static void under_emulate_the_keyboard_joins_with_a_stock_key_and_keeps_its_pad(void **state)
{
    struct connection *client = emulate("children");
    focus("wrapped");
    tap(keyboard, "enter");
    tap(pads[0], "a");
    tap(keyboard, "f1");
    assert_int_equal(out->pad_count, 1);
    set(keyboard, "space", 1);
    set(pads[1], "b", 1);
    assert_int_equal(out->pad_count, 3);
    assert_true(out->pads[1].buttons[VIRTUAL_A] && out->pads[2].buttons[VIRTUAL_B]);
    assert_false(keyboard->is_grabbed);
    hang_up(client);
    assert_int_equal(out->pad_count, 0);
}

static void keys_that_are_bound_beside_a_pad_stay_with_its_player(void **state)
{
    save("profiles/player1/apps/emulate.ini", "[keyboard]\ny = f1");
    struct connection *client = emulate("children");
    focus("wrapped");
    tap(pads[0], "b");
    set(keyboard, "space", 1);
    set(keyboard, "f1", 1);
    assert_true(out->pad_count == 1 && out->pads[0].buttons[VIRTUAL_Y]);
    assert_false(out->pads[0].buttons[VIRTUAL_A]);
    assert_typed("+space");
    hang_up(client);
}

static void of_two_emulations_only_one_plays(void **state)
{
    save("profiles/player1/apps/emulate.ini", "[gamepad]\nkeyboard/e = x");
    struct connection *first = emulate("none");
    struct connection *second = emulate("none");
    tap(pads[0], "x");
    focus("shooter");
    tap(pads[0], "x");
    hang_up(second);
    focus("editor");
    tap(pads[0], "x");
    assert_typed("+e -e +r -r +e -e");
    assert_int_equal(out->pads_made, 1);

    writer_text(begin("session.reload"), "bindings", "[gamepad]\nkeyboard/enter = a");
    submit(first);
    tap(pads[0], "a");
    assert_typed("");
    hang_up(first);
}

static void nothing_is_silenced_that_cannot_be_passed_on(void **state)
{
    plug(&pads[2], "sdl-joystick", "2");
    out->is_denied = true;
    open_windows = "racer";
    focus("racer");
    assert_false(pads[0]->is_grabbed);
    out->is_denied = false;
    focus("editor");
    focus("racer");
    assert_true(pads[0]->is_grabbed && !pads[2]->is_grabbed);
    save("profiles/player3/user.ini",
         "[sdl-joystick]\na = 0123456789abcdef0123456789abcdef/button/0");
    assert_true(pads[2]->is_grabbed);
}

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[random_below(&seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void no_key_is_down_outside_a_games_window_whatever_happens(void **state)
{
    uint64_t seed = 21;
    open_windows = "shooter racer fighter left-alone";
    for (int i = 0; i < 20000; i++) {
        uint64_t lot = random_below(&seed, 1000);
        double value = (double)random_below(&seed, 2);
        if (lot < 30) {
            desktop_state = random_below(&seed, 8) ? FOCUS_KNOWN : FOCUS_GRABBED + (int)value;
            focused = ONE_OF("editor", "shooter", "racer", "fighter", "left-alone");
            tell_desktop();
        } else if (lot < 31) {
            save(ONE_OF("user.ini", "profiles/player1/apps/racer.ini"),
                 ONE_OF("", "[settings]\nbackground_pads = yes\n[gamepad]\nkeyboard/q = a toggle",
                        "[keyboard]\nmacro/m = w tap\nkeyboard/a = w & q\n"
                        "[macros]\nm = keyboard/leftctrl + keyboard/q 0.3"));
        } else if (lot < 35) {
            out->listener.reset(out->listener.data);
        } else if (lot < 500) {
            report(keyboard, ONE_OF("w", "q", "leftshift"), value);
        } else {
            report(pads[lot % 2], ONE_OF("a", "b", "trigger_left", "thumbstick_left/y"), value);
        }
        core->now += (nanoseconds)random_below(&seed, 20) * MILLISECOND;
        settle();
        bool is_in_game = desktop_state == FOCUS_KNOWN && !strstr("editor left-alone", focused);
        assert_true(is_in_game || (out->keys_down == 0 && !keyboard->is_grabbed));
    }
    assert_in_range(out->presses, 200, 20000);
}

#define desk_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(a_pad_types_only_into_its_games_window),
        desk_test(devices_outlast_the_focus_and_a_moment_without_a_window),
        desk_test(modifiers_go_down_first_and_up_last),
        desk_test(a_slow_stick_loses_no_fraction_of_a_count),
        desk_test(a_remapped_keyboard_is_grabbed_and_its_other_keys_pass),
        desk_test(a_keyboard_that_cannot_be_grabbed_types_nothing_twice),
        desk_test(a_grabbed_mouse_keeps_what_is_not_bound),
        desk_test(the_fixed_chord_ends_every_grab_until_the_focus_moves),
        desk_test(pads_in_the_background_type_nothing),
        desk_test(the_desktop_has_all_other_windows_but_no_lock_screen),
        desk_test(a_game_that_uses_the_service_itself_is_left_alone),
        desk_test(each_player_gets_a_pad_by_picking_one_up),
        desk_test(the_keyboard_as_a_pad_is_player_1),
        desk_test(under_emulate_the_keyboard_joins_with_a_stock_key_and_keeps_its_pad),
        desk_test(keys_that_are_bound_beside_a_pad_stay_with_its_player),
        desk_test(of_two_emulations_only_one_plays),
        desk_test(nothing_is_silenced_that_cannot_be_passed_on),
        desk_test(no_key_is_down_outside_a_games_window_whatever_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
