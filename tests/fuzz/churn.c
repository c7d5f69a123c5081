/*
 * Random operations on games that read, stall and leave, with jobs finishing in any order. Every
 * press that a game sees must get its release, and all must end at rest.
 *
 * Usage: test-churn [OPERATIONS [SEED]]
 */
#include "test.h"

#include "alloc.h"
#include "core.h"
#include "frame.h"
#include "reader.h"
#include "writer.h"

enum {
    GAMES = 4,
    PLAYERS = 3,
    DEVICES = 6,
    SOCKET_SIZE = 4096, /* what a stalled game's socket takes */
    ROUND = 5000,       /* operations between two checks that all comes to rest */
};

static const char script[] =
    "local tap = require('filters').tap(0.2)\n"
    "function startup()\n"
    "  for _, name in ipairs { 'jump', 'fire', 'dodge', 'use', 'roll' } do\n"
    "    interact.action(name, 'button')\n"
    "  end\n"
    "  interact.action('back', 'button', { set = 'menu' })\n"
    "  interact.action('move', 'vec2')\n"
    "end\n"
    "function poll(dt) interact.set('/action/dodge', tap(interact.get('/action/dodge'), dt)) end\n";
static const char bindings[] =
    "[gamepad]\njump = a\nfire = trigger_left\ndodge = b\nback = a + x\nmove = thumbstick_left\n"
    "use = x hold 0.02, y tap 0.03, trigger_left release\n"
    "roll = y double 0.05, b & y 0.02, x & y & b hold 0.01\n"
    "macro/combo = x tap\nmove.x = flick_left/x\n"
    "[keyboard]\njump = a\nfire = b\nback = x\nmove.up = y\nmove.down = b double toggle\n"
    "[modes]\nheld = gamepad/y hold 0.03, keyboard/x\ntoggled = gamepad/b & gamepad/x toggle\n"
    "[gamepad in held]\nroll = a\nmove.left = b\nfire.turbo = 50\n"
    "[remap in toggled]\ngamepad/y = gamepad/a\n"
    "[macros]\ncombo = jump 0.01, wait 0.01, roll + move.right 0.2\n";
static const char BAR[] = "/dev/gamepad/output/light_bar";
static const char *const paths[] = {
    "/action/jump", "/action/fire", "/action/dodge", "/action/back",  "/action/use",
    "/action/roll", "/action/move", "/mode/held",    "/mode/toggled", "/dev/gamepad/input/a",
};

struct tally {
    int64_t presses;
    int64_t releases;
    bool active;
};

struct game {
    struct connection *connection;
    struct buffer socket;
    bool stalled;
    struct tally tallies[PLAYERS + 1][COUNT_OF(paths)];
};

#ifdef __SANITIZE_ADDRESS__
static long operations = 150000; /* each takes ten times as long here */
#else
static long operations = 1000000;
#endif
static uint64_t seed = 1;
static struct core *core;
static struct game games[GAMES];
static struct device *devices[DEVICES];
static struct shown {
    bool rumbles;
    double red; /* of its light bar; 0 while that is its own */
} shown[DEVICES];
static long lights_checked;
static long rumbles;
static msgpack_zone zone;
static int64_t all_presses;
static int64_t activity[COUNT_OF(paths)]; /* how often each path has changed */
static long merged_messages;

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[random_below(&seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static int up_to(int highest)
{
    return (int)random_below(&seed, (uint64_t)highest + 1);
}

static void count_value(struct tally *tally, const msgpack_object *value,
                        const msgpack_object *edges)
{
    if (value->type != MSGPACK_OBJECT_BOOLEAN) {
        tally->active =
            value->via.array.ptr[0].via.f64 != 0 || value->via.array.ptr[1].via.f64 != 0;
        return;
    }
    int64_t presses = edges ? edges->via.array.ptr[0].via.i64 : value->via.boolean;
    tally->presses += presses;
    tally->releases += edges ? edges->via.array.ptr[1].via.i64 : !value->via.boolean;
    tally->active = value->via.boolean;
    all_presses += presses;
    merged_messages += edges != NULL;
    assert_int_equal(tally->presses - tally->releases, tally->active);
}

static void read_socket(struct game *game)
{
    struct buffer *socket = &game->socket;
    for (struct frame frame = {0};
         frame_scan(&frame, buffer_bytes(socket), buffer_size(socket)) == FRAME_COMPLETE;
         frame = (struct frame){0}) {
        struct message message;
        assert_null(message_read(buffer_bytes(socket), frame.size, &zone, &message));
        const msgpack_object *body = &message.parameters;
        for (size_t i = 0; string_is(message.method, "changes") && i < COUNT_OF(paths); i++) {
            const msgpack_object *value = object_get(object_get(body, "values"), paths[i]);
            activity[i] += value != NULL;
            if (value)
                count_value(&game->tallies[object_get(body, "player")->via.i64][i], value,
                            object_get(object_get(body, "edges"), paths[i]));
        }
        msgpack_zone_clear(&zone);
        buffer_consume(socket, frame.size);
    }
}

/* Returns whether there may be more to do. */
static bool take_turn(struct game *game)
{
    bool busy = connection_work(game->connection, core->now) == CONNECTION_BUSY;
    const struct buffer *output = connection_output(game->connection);
    size_t size = buffer_size(output);
    if (game->stalled && buffer_size(&game->socket) + size > SOCKET_SIZE)
        size = 0;
    buffer_append(&game->socket, buffer_bytes(output), size);
    connection_sent(game->connection, size, core->now);
    assert_false(connection_has_ended(game->connection));
    if (!game->stalled)
        read_socket(game);
    return busy || size > 0;
}

static struct writer message;

static struct writer *begin(const char *method)
{
    writer_begin_notification(&message, method);
    writer_begin_map(&message, NULL);
    return &message;
}

static void submit(struct game *game)
{
    writer_end(&message);
    buffer_append(connection_input(game->connection), buffer_bytes(&message.buffer),
                  buffer_size(&message.buffer));
    buffer_consume(&message.buffer, buffer_size(&message.buffer));
}

static void leave(struct game *game)
{
    if (game->connection)
        connection_destroy(game->connection, core->now);
    buffer_finish(&game->socket);
    *game = (struct game){0};
}

static void reconnect(struct game *game)
{
    leave(game);
    game->connection = core_connect(core);
    writer_text(begin("session.open"), "app", ONE_OF("one", "two"));
    writer_text(&message, "script", script);
    writer_text(&message, "bindings", bindings);
    writer_integer(&message, "players", PLAYERS);
    writer_text(&message, "assign", ONE_OF("auto", "auto", "spread", "join", "manual"));
    writer_bool(&message, "profiles", up_to(1));
    submit(game);
    writer_begin_list(begin("path.watch"), "paths");
    writer_text(&message, NULL, "/dev/gamepad/input/a");
    writer_text(&message, NULL, "/mode");
    writer_end(&message);
    submit(game);
}

static void take_output(const struct device *device, const char *output, enum value_type type,
                        const union value *value, nanoseconds now)
{
    struct shown *state = device->handle;
    if (strcmp(output, "rumble") == 0) {
        state->rumbles = value->numbers[0] != 0;
        rumbles++;
    } else if (strcmp(output, "light_bar") == 0) {
        assert_true(state->red != (value ? value->numbers[0] : 0));
        state->red = value ? value->numbers[0] : 0;
    }
}

static void plug_or_unplug(struct game *unused)
{
    static const struct device_source source = {.name = "test"};
    int index = up_to(DEVICES - 1);
    struct device_info info = {.class_name = index < 4 ? "gamepad" : "keyboard",
                               .product = (uint16_t)index,
                               .origin = (enum device_origin)up_to(ORIGIN_STEAM),
                               .handle = &shown[index],
                               .outputs = (const char *[]){"light_bar"},
                               .output_count = index < 4};
    struct failure failure;
    if (devices[index])
        service_remove_device(&core->service, devices[index], core->now);
    devices[index] = devices[index] ? NULL
                                    : service_add_backend_device(&core->service, &source, &info,
                                                                 core->now, &failure);
    shown[index] = (struct shown){0};
    if (devices[index])
        devices[index]->send_output = take_output;
}

static void report(struct game *unused)
{
    struct device *device = devices[up_to(DEVICES - 1)];
    for (int count = up_to(2); device && count >= 0; count--) {
        const char *name = ONE_OF("a", "a", "b", "x", "y", "trigger_left", "thumbstick_left/x");
        uint16_t index = device_find_input(device, name, strlen(name), NULL);
        if (index != INPUT_NONE && !device->inputs[index].changed)
            device_set(device, index, &(union value){{up_to(1)}}, core->now);
    }
    if (device)
        service_report(&core->service, device, core->now);
}

static void assign(struct game *game)
{
    const struct device *device = devices[up_to(DEVICES - 1)];
    writer_text(begin("player.assign"), "device", device ? device->id : "gone");
    writer_integer(&message, "player", up_to(PLAYERS));
    writer_bool(&message, "share", up_to(3) == 0);
    submit(game);
}

static void rebind(struct game *game)
{
    const char *lines[][3] = {
        {"remap", "gamepad/a", ONE_OF("", "gamepad/b", "keyboard/x")},
        {"settings",
         ONE_OF("jump.toggle", "fire.turbo", "*.debounce", "timing", "hold_timing", "haptics",
                "simulate_xr", "game_lights"),
         ONE_OF("0", "1")},
        {ONE_OF("gamepad", "gamepad", "gamepad in held", "gamepad in toggled"),
         ONE_OF("jump", "fire", "back", "macro/combo", "profile/one-handed", "profile/player1"),
         ONE_OF("", "a", "b, x", "x + a", "trigger_left", "a tap", "a hold 0.02 toggle", "a & b",
                "x + b double", "trigger_left & a release")},
        {"modes", ONE_OF("held", "toggled"), ONE_OF("gamepad/a", "gamepad/x tap toggle")},
        {"macros", "combo", ONE_OF("", "fire 0.5", "jump 0.01, jump + back 0.01")},
    };
    static const int kinds[] = {0, 1, 2, 2, 2, 3, 4};
    const char **line = lines[kinds[up_to(COUNT_OF(kinds) - 1)]];
    writer_integer(begin("binding.set"), "player", 1 + up_to(PLAYERS - 1));
    writer_text(&message, "class", line[0]);
    writer_text(&message, "action", line[1]);
    writer_text(&message, "inputs", line[2]);
    submit(game);
}

/*
 * The player saves a script of their own, which may fail as it starts or while it holds an action.
 */
static void save_script(struct game *unused)
{
    const char *name = ONE_OF("profiles/player1/user.lua", "profiles/player1/apps/one.lua",
                              "profiles/player2/user.lua", "profiles/one-handed/user.lua");
    const char *text = ONE_OF(
        "", "end",
        "function poll() interact.set('/action/jump', interact.get('/dev/gamepad/input/y')) end",
        "function poll() interact.set('/action/fire', interact.get('/dev/gamepad/input/b'))\n"
        "  assert(not interact.get('/dev/gamepad/input/x')) end");
    core->store.write(&core->store, name, text, &(struct failure){0});
    service_follow_files(&core->service, core->now);
}

static void pin(struct game *game)
{
    const struct device *device = devices[up_to(DEVICES - 1)];
    writer_text(begin("device.configure"), "device", device ? device->id : "gone");
    writer_begin_map(&message, "settings");
    writer_text(&message, "player", ONE_OF("", "", "2", "1, 3", "none"));
    writer_text(&message, "profile", ONE_OF("", "one-handed"));
    writer_end(&message);
    submit(game);
}

static void focus(struct game *game)
{
    writer_bool(begin("session.focus"), "focused", up_to(3) > 0);
    submit(game);
}

/* The desktop moves the focus, or a locker comes or goes. */
static void move_focus(struct game *unused)
{
    static const enum place places[] = {PLACE_UNKNOWN, PLACE_FOCUSED_WINDOW, PLACE_NO_WINDOW,
                                        PLACE_UNFOCUSED_WINDOW};
    for (size_t i = 0; i < core->service.session_count; i++) {
        core->service.sessions[i]->facts.location = (struct location){
            .place = places[up_to(3)],
            .is_shut_out = up_to(9) == 0,
        };
    }
    service_follow_focus(&core->service);
}

static void switch_set(struct game *game)
{
    writer_begin_map(begin("session.sets"), "sets");
    writer_bool(&message, ONE_OF("default", "menu"), up_to(3) > 0);
    writer_end(&message);
    submit(game);
}

static void reload_or_capture(struct game *game)
{
    if (up_to(1))
        begin("session.reload");
    else
        writer_number(begin("binding.capture"), "timeout", 0.05);
    submit(game);
}

static void play(struct game *game)
{
    writer_integer(begin("haptic.play"), "player", 1 + up_to(PLAYERS - 1));
    writer_text(&message, "target", ONE_OF("active", "all"));
    writer_text(&message, "pattern", ONE_OF("click", "heartbeat", "explosion"));
    submit(game);
}

static void light(struct game *game)
{
    writer_integer(begin("output.set"), "player", 1 + up_to(PLAYERS - 1));
    writer_begin_map(&message, "values");
    if (up_to(2))
        writer_value(&message, BAR, VALUE_VEC3, &(union value){{1.0 / (1 + up_to(7))}});
    else
        writer_null(&message, BAR);
    writer_end(&message);
    submit(game);
}

/* That of the latest session with focus, and of its lowest player, who has one and may show it. */
static double red_due_to(const struct device *device)
{
    double red = 0;
    for (size_t i = 0; i < core->service.session_count; i++) {
        const struct session *session = core->service.sessions[i];
        const struct placement *placement = assignment_find(&session->assignment, device);
        bool may_drive = placement && session_may_drive(session, device);
        for (int number = PLAYERS; may_drive && number > 0; number--) {
            struct player *player = session_player(session, number);
            path_id id = path_tree_resolve(&player->tree, BAR, NULL);
            double own = path_tree_value(&player->tree, id)->numbers[0];
            if (own && player_config_is_on(&player->config, SETTING_GAME_LIGHTS) &&
                (placement->players & only_player(number)))
                red = own;
        }
    }
    return red;
}

static void assert_lights_are_right(void)
{
    for (size_t i = 0; i < DEVICES; i++) {
        if (devices[i] && devices[i]->output_count > 0)
            assert_true(shown[i].red == red_due_to(devices[i]));
        lights_checked += shown[i].red != 0;
    }
}

static void lock(struct game *unused)
{
    service_set_away(&core->service, up_to(4) ? NULL : "locked", core->now);
}

static void stall(struct game *game)
{
    game->stalled = !game->stalled;
}

/* Enough presses for those of a stalled game to merge. */
static void stall_and_hammer(struct game *game)
{
    game->stalled = true;
    for (int i = 0; devices[0] && i < 8000; i++) {
        device_set(devices[0], device_find_input(devices[0], "a", 1, NULL), &(union value){{i % 2}},
                   core->now);
        service_report(&core->service, devices[0], core->now);
        take_turn(game);
    }
}

static void operate(void)
{
    static const struct {
        int weight; /* of 10,000 */
        void (*run)(struct game *game);
    } table[] = {
        {200, plug_or_unplug}, {500, assign},     {60, rebind},      {5, pin},
        {200, focus},          {200, switch_set}, {20, lock},        {100, play},
        {100, light},          {10, stall},       {5, reconnect},    {20, reload_or_capture},
        {1, stall_and_hammer}, {100, move_focus}, {20, save_script}, {10000, report},
    };
    size_t row = 0;
    for (int lot = up_to(9999); lot >= table[row].weight; row++)
        lot -= table[row].weight;
    table[row].run(&games[up_to(GAMES - 1)]);

    core->now += up_to(2) * MILLISECOND;
    if (up_to(1))
        core_run_job(core, (size_t)up_to(100));
    if (up_to(3) == 0) {
        core_tick(core);
        assert_lights_are_right();
    }
    for (struct game *game = games; game < games + GAMES; game++)
        take_turn(game);
}

static void finish_all_work(void)
{
    for (bool busy = true; busy;) {
        busy = core_run_job(core, 0);
        core_tick(core);
        for (struct game *game = games; game < games + GAMES; game++)
            busy |= take_turn(game) || connection_is_waiting(game->connection);
    }
}

/* To a session, such a leap is a stall, after which it holds back its ticks for 5 ms. */
static void wait_for(nanoseconds time)
{
    core->now += time;
    finish_all_work();
    core->now += 5 * MILLISECOND;
    finish_all_work();
}

static bool any_rumbles(void)
{
    for (size_t i = 0; i < DEVICES; i++) {
        if (shown[i].rumbles)
            return true;
    }
    return false;
}

/* Toggles stay on for as long as their device is there. */
static void assert_all_comes_to_rest(void)
{
    for (struct game *game = games; game < games + GAMES; game++)
        game->stalled = false;
    finish_all_work();
    /* A hold may still switch the profile, which starts a pulse. */
    for (int second = 0; second < 5 && (second < 2 || any_rumbles()); second++)
        wait_for(SECOND);
    for (size_t i = 0; i < DEVICES; i++) {
        assert_false(shown[i].rumbles);
        if (devices[i])
            service_remove_device(&core->service, devices[i], core->now);
        devices[i] = NULL;
    }
    wait_for(2 * SECOND);
    for (struct game *game = games; game < games + GAMES; game++) {
        for (size_t i = 0; i < (PLAYERS + 1) * COUNT_OF(paths); i++) {
            const struct tally *tally = &game->tallies[i / COUNT_OF(paths)][i % COUNT_OF(paths)];
            assert_string_equal(tally->active ? paths[i % COUNT_OF(paths)] : "", "");
            assert_int_equal(tally->presses, tally->releases);
        }
    }
}

static void presses_equal_releases_and_all_ends_at_rest(void **state)
{
    core = core_create();
    assert_true(msgpack_zone_init(&zone, 4096));
    for (struct game *game = games; game < games + GAMES; game++)
        reconnect(game);
    for (long done = 1; done <= operations; done++) {
        operate();
        if (done % ROUND == 0 || done == operations)
            assert_all_comes_to_rest();
    }
    printf("  %ld operations: %lld presses seen, %ld counts of merged presses\n", operations,
           (long long)all_presses, merged_messages);
    assert_true(all_presses > operations / 20 && rumbles > operations / 1000);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_true(activity[i] > operations / 2000);
    assert_true(lights_checked > operations / 100);
    for (struct game *game = games; game < games + GAMES; game++)
        leave(game);
    core_destroy(core);
    msgpack_zone_destroy(&zone);
    buffer_finish(&message.buffer);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        operations = strtol(argv[1], NULL, 10);
    if (argc > 2)
        seed = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presses_equal_releases_and_all_ends_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
