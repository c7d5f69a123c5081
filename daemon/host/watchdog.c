#include "watchdog.h"

#include <sys/wait.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "alloc.h"
#include "log.h"
#include "loop.h"
#include "supervisor.h"
#include "watchdog_news.h"

struct watchdog {
    uv_poll_t poll;
    uv_check_t check; /* runs in each turn of the loop, and causes none */
    int socket;
    pid_t child; /* 0 once it has ended */
    bool has_worked;
    bool was_asked; /* in this turn */
    bool child_sleeps;
};

static void tell_child(const struct watchdog *watchdog, enum watchdog_news news)
{
    send(watchdog->socket, &(char){(char)news}, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void turn_off(void)
{
    supervisor_tell("WATCHDOG_USEC=0");
}

static void end_child(struct watchdog *watchdog)
{
    if (!watchdog->child)
        return;
    uv_poll_stop(&watchdog->poll);
    uv_check_stop(&watchdog->check);
    kill(watchdog->child, SIGKILL);
    waitpid(watchdog->child, NULL, 0);
    watchdog->child = 0;
    turn_off();
}

static void on_question(uv_poll_t *poll, int status, int events)
{
    struct watchdog *watchdog = poll->data;
    char question;
    ssize_t size = recv(watchdog->socket, &question, 1, MSG_DONTWAIT);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size <= 0) {
        log_line("interactd-watchdog has ended, so systemd will not notice if we hang");
        end_child(watchdog);
        return;
    }
    tell_child(watchdog, watchdog->has_worked ? WATCHDOG_WORKED : WATCHDOG_IDLE);
    watchdog->child_sleeps = !watchdog->has_worked;
    watchdog->has_worked = false;
    watchdog->was_asked = true;
}

static void on_turn(uv_check_t *check)
{
    struct watchdog *watchdog = check->data;
    if (watchdog->was_asked) {
        watchdog->was_asked = false;
        return;
    }
    watchdog->has_worked = true;
    if (watchdog->child_sleeps)
        tell_child(watchdog, WATCHDOG_WOKE);
    watchdog->child_sleeps = false;
}

struct watchdog *watchdog_create(uv_loop_t *loop)
{
    if (sd_watchdog_enabled(false, NULL) <= 0)
        return NULL;
    pid_t child;
    int socket = launch_with_socket("interactd-watchdog", uv_backend_fd(loop), true, &child);
    if (socket < 0) {
        log_line("systemd will not notice if we hang: cannot start interactd-watchdog: %s",
                 strerror(errno));
        turn_off();
        return NULL;
    }
    struct watchdog *watchdog = alloc_zeroed(1, sizeof *watchdog);
    *watchdog = (struct watchdog){
        .poll.data = watchdog, .check.data = watchdog, .socket = socket, .child = child};
    uv_poll_init(loop, &watchdog->poll, socket);
    uv_poll_start(&watchdog->poll, UV_READABLE, on_question);
    uv_check_init(loop, &watchdog->check);
    uv_check_start(&watchdog->check, on_turn);
    return watchdog;
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct watchdog *watchdog = poll->data;
    uv_close((uv_handle_t *)&watchdog->check, host_free_handle);
}

void watchdog_destroy(struct watchdog *watchdog)
{
    if (!watchdog)
        return;
    end_child(watchdog);
    uv_close((uv_handle_t *)&watchdog->poll, on_poll_closed);
    close(watchdog->socket);
}
