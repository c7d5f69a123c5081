#include "live_game.h"

#include "test.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>

struct service service;
interact_client *game;
interact_path jump;
interact_path move;
struct tally seen;

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool run_frame(void)
{
    bool connected = interact_poll(game);
    seen.presses += interact_pressed(game, 1, jump);
    seen.releases += interact_released(game, 1, jump);
    seen.look += interact_get_vec2(game, 1, interact_find(game, "/action/look")).x;
    for (const interact_event *event; (event = interact_next_event(game));) {
        seen.losses += strcmp(interact_event_name(event), "disconnected") == 0;
        seen.failures += strcmp(interact_event_name(event), "call.failed") == 0;
    }
    return connected;
}

void run_until(bool connected)
{
    do
        assert_true(is_readable(game, PATIENCE));
    while (run_frame() != connected);
}

void run_for(double seconds)
{
    for (double end = now() + seconds; now() < end;) {
        if (is_readable(game, 10))
            run_frame();
    }
}

void catch_up(void)
{
    call(game, "status", NULL);
    run_frame();
}

void add_window_device(const char *class_name)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", class_name);
    interact_data_add_text(parameters, "class", class_name);
    interact_data_add_bool(parameters, "fallback", true);
    interact_data_add_bool(parameters, "wayland", true);
    call(game, "device.add", parameters);
}

void forward(interact_data *report)
{
    assert_true(interact_notify(game, "device.set", report));
    interact_data_destroy(report);
}

void forward_key(const char *key, bool down)
{
    forward(key_report(key, down));
}

void forward_tap(void)
{
    forward_key("space", true);
    forward_key("space", false);
}

void forward_pair(const char *device, const char *input, double x, double y)
{
    interact_data *report = interact_data_create();
    interact_data_add_text(report, "device", device);
    interact_data *pair = interact_data_add_list(interact_data_add_map(report, "values"), input);
    interact_data_add_number(pair, NULL, x);
    interact_data_add_number(pair, NULL, y);
    forward(report);
}

void connect_game(bool may_stand_in)
{
    game = connect_on_real_clock(may_stand_in);
    jump = interact_find(game, "/action/jump");
    move = interact_find(game, "/action/move");
    add_window_device("keyboard");
    add_window_device("mouse");
    catch_up();
}

void freeze(pid_t pid)
{
    assert_true(pid > 0 && kill(pid, SIGSTOP) == 0);
    assert_int_equal(waitpid(pid, NULL, WUNTRACED), pid);
}

int set_up(void **state)
{
    seen = (struct tally){0};
    service_init(&service);
    service_start(&service);
    return 0;
}

int tear_down(void **state)
{
    interact_disconnect(game);
    if (service.pid)
        kill(service.pid, SIGCONT);
    service_finish(&service);
    return daemon_pid();
}
