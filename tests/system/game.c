#include "game.h"

#include "test.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char script[] = "function startup()\n"
                             "  interact.action('jump', 'button')\n"
                             "  interact.action('move', 'vec2')\n"
                             "  interact.action('look', 'delta2')\n"
                             "  interact.action('back', 'button', { set = 'menu' })\n"
                             "end\n";
static const char bindings[] = "[keyboard]\njump = space\nmove.up = w\nback = esc\n"
                               "[mouse]\nlook = relative_move\n";

interact_options *make_options(void)
{
    interact_options *options = interact_options_create("test");
    interact_options_set_socket(options, "/nonexistent/socket");
    interact_options_set_manual_clock(options, true);
    interact_options_set_players(options, 2);
    interact_options_set_script(options, script);
    interact_options_set_bindings(options, bindings);
    return options;
}

void call(interact_client *client, const char *method, interact_data *parameters)
{
    interact_error *error;
    interact_call(client, method, parameters, NULL, &error);
    assert_string_equal(interact_error_message(error), "");
    interact_data_destroy(parameters);
}

void add_device(interact_client *client, const char *class_name)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", class_name);
    interact_data_add_text(parameters, "class", class_name);
    call(client, "device.add", parameters);
}

interact_data *key_report(const char *key, bool down)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", "keyboard");
    interact_data_add_bool(interact_data_add_map(parameters, "values"), key, down);
    return parameters;
}

void set_key(interact_client *client, const char *key, bool down)
{
    call(client, "device.set", key_report(key, down));
}

void set_numbers(interact_client *client, const char *device, const char *input,
                 const double *numbers, size_t count)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", device);
    interact_data *list =
        interact_data_add_list(interact_data_add_map(parameters, "values"), input);
    for (size_t i = 0; i < count; i++)
        interact_data_add_number(list, NULL, numbers[i]);
    call(client, "device.set", parameters);
}

bool is_readable(const interact_client *client, int milliseconds)
{
    return poll(&(struct pollfd){.fd = interact_fd(client), .events = POLLIN}, 1, milliseconds) ==
           1;
}

pid_t daemon_pid(void)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%d/children", (int)getpid());
    FILE *file = fopen(text, "r");
    pid_t pid = fgets(text, sizeof text, file) ? (pid_t)strtol(text, NULL, 10) : 0;
    fclose(file);
    return pid;
}

void service_init(struct service *service)
{
    *service = (struct service){.folder = "/tmp/interact-XXXXXX"};
    assert_non_null(mkdtemp(service->folder));
    snprintf(service->socket, sizeof service->socket, "%s/socket", service->folder);
    setenv("XDG_CONFIG_HOME", service->folder, true);
    setenv("INTERACT_SOCKET", service->socket, true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/nonexistent", true);
    unsetenv("DISPLAY");
}

static pid_t start(char *const *command)
{
    pid_t pid;
    assert_int_equal(posix_spawnp(&pid, command[0], NULL, NULL, command, environ), 0);
    return pid;
}

interact_client *connect_bridge(void)
{
    interact_options *options = interact_options_create(NULL);
    interact_options_set_private_daemon(options, false);
    interact_client *bridge = NULL;
    for (int i = 0; i < PATIENCE && !(bridge = interact_connect(options, NULL)); i++)
        usleep(1000);
    interact_options_destroy(options);
    assert_non_null(bridge);
    return bridge;
}

void service_start(struct service *service)
{
    service->pid = start((char *[]){INTERACTD, "--backends=none", NULL});
    interact_disconnect(connect_bridge());
}

void service_stop(struct service *service, int number)
{
    int status = 0;
    if (service->pid)
        assert_true(kill(service->pid, number) == 0 && waitpid(service->pid, &status, 0) > 0);
    assert_true(number == SIGKILL || status == 0);
    service->pid = 0;
}

void service_finish(struct service *service)
{
    service_stop(service, SIGTERM);
    waitpid(start((char *[]){"rm", "-r", service->folder, NULL}), NULL, 0);
}

void poll_until(interact_client *client, bool connected)
{
    while (interact_poll(client) != connected)
        assert_true(is_readable(client, PATIENCE));
}

void poll_until_quiet(interact_client *client)
{
    for (int polls = 0; is_readable(client, 1000); polls++) {
        assert_true(polls < 30);
        interact_poll(client);
    }
}

interact_client *connect_on_real_clock(bool may_stand_in)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    interact_options_set_private_daemon(options, may_stand_in);
    interact_options_set_timeout(options, PATIENCE / 1000.0);
    interact_client *client = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(client);
    return client;
}
