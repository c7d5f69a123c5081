/* A game that connects just as the service starts must not take itself to be in a sandbox. */
#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "game.h"
#include "test.h"

static struct service service;
static bool starts_after_next_attempt;

/*
 * libinteract calls this in place of the C library's. Without <sys/socket.h>, the address can be of
 * a plain type.
 */
__attribute__((visibility("default"))) int connect(int fd, const void *address, unsigned size);

int connect(int fd, const void *address, unsigned size)
{
    int result = (int)syscall(SYS_connect, fd, address, size);
    if (!starts_after_next_attempt)
        return result;
    int error = errno;
    starts_after_next_attempt = false;
    service_start(&service);
    interact_client *bridge = connect_bridge();
    call(bridge, "status", NULL); /* it answers only once it has made both sockets */
    interact_disconnect(bridge);
    errno = error;
    return result;
}

static void a_service_that_starts_between_two_attempts_is_reached_on_its_main_socket(void **state)
{
    service_init(&service);
    interact_options *options = interact_options_create(NULL);
    interact_options_set_private_daemon(options, false);
    starts_after_next_attempt = true;
    interact_client *client = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(client);

    bool is_unconfined = interact_call(client, "app.list", NULL, NULL, NULL);
    interact_disconnect(client);
    service_stop(&service, SIGTERM);
    service_finish(&service);
    assert_true(is_unconfined);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_service_that_starts_between_two_attempts_is_reached_on_its_main_socket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
