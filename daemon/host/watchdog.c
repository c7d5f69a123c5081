#include "watchdog.h"

#include <sys/wait.h>
#include <unistd.h>

#include "alloc.h"
#include "log.h"
#include "loop.h"
#include "peer.h"
#include "supervisor.h"
#include "watchdog_news.h"

/* After that many losses, each within that time of the last, no child is started for that time. */
enum {
    MAX_RECENT_LOSSES = 3
};
static const nanoseconds RECENT = 10 * SECOND;

struct watchdog_child {
    struct host *host;
    uv_poll_t poll;
    uv_check_t check; /* runs in each turn of the loop, and causes none */
    int socket;
    pid_t pid;
    nanoseconds last_heard; /* when its messages were last read */
    bool has_worked;
    bool was_asked; /* in this turn */
    bool sleeps;
    bool knows_of_holding;
    bool may_be_closing; /* a device, which is slow, and which its end would make us wait for */
};

struct backend_guard {
    struct backend_guard *next;
    struct watchdog *watchdog;
    int fd;
    enum guard_kind kind;
    void (*on_release)(void *data);
    void *data;
    bool is_holding;
    bool awaits_news; /* of a release */
};

/* A child that takes no more messages would guard the wrong things, so it is replaced. */
static void send_to_child(const struct watchdog_child *child, const struct msghdr *header)
{
    if (sendmsg(child->socket, header, MSG_NOSIGNAL | MSG_DONTWAIT) < 0)
        kill(child->pid, SIGKILL);
}

static void tell_child(const struct watchdog_child *child, enum watchdog_news news, uint64_t number)
{
    struct watchdog_message message = {.news = news, .number = number};
    struct iovec part = {&message, sizeof message};
    send_to_child(child, &(struct msghdr){.msg_iov = &part, .msg_iovlen = 1});
}

static void hand_over(const struct watchdog_child *child, const struct backend_guard *guard)
{
    struct watchdog_message message = {WATCHDOG_GUARD, guard->kind, (uint64_t)guard->fd};
    struct iovec part = {&message, sizeof message};
    _Alignas(struct cmsghdr) char room[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr header = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = room, .msg_controllen = sizeof room};
    struct cmsghdr *control = (struct cmsghdr *)room;
    control->cmsg_len = CMSG_LEN(sizeof(int));
    control->cmsg_level = SOL_SOCKET;
    control->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(control), &guard->fd, sizeof(int));
    send_to_child(child, &header);
}

static bool is_holding(const struct watchdog *watchdog)
{
    for (const struct backend_guard *guard = watchdog->guards; guard; guard = guard->next) {
        if (guard->is_holding)
            return true;
    }
    return false;
}

static void turn_systemd_off(const struct watchdog *watchdog)
{
    if (watchdog->systemd_microseconds)
        supervisor_tell("WATCHDOG_USEC=0");
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct watchdog_child *child = poll->data;
    uv_close((uv_handle_t *)&child->check, host_free_handle);
}

static void end_child(struct watchdog *watchdog)
{
    struct watchdog_child *child = watchdog->child;
    if (!child)
        return;
    watchdog->child = NULL;
    uv_check_stop(&child->check);
    uv_close((uv_handle_t *)&child->poll, on_poll_closed);
    kill(child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    close(child->socket);
    turn_systemd_off(watchdog);
}

/* A callback may remove its guard and add a new one, so the search starts over each time. */
static void tell_guards(const struct watchdog *watchdog, enum guard_kind kind)
{
    for (struct backend_guard *guard = watchdog->guards; guard; guard = guard->next)
        guard->awaits_news = guard->kind == kind;
    for (;;) {
        struct backend_guard *guard = watchdog->guards;
        while (guard && !guard->awaits_news)
            guard = guard->next;
        if (!guard)
            return;
        guard->awaits_news = false;
        guard->on_release(guard->data);
    }
}

static void follow_release(struct host *host)
{
    const struct watchdog *watchdog = &host->watchdog;
    tell_guards(watchdog, GUARD_GRAB);
    tell_guards(watchdog, GUARD_SLOW_GRAB);
    tell_guards(watchdog, GUARD_DEVICE);
    if (watchdog->on_release)
        watchdog->on_release(watchdog->data);
    host_settle(host);
}

static bool start_child(struct host *host);

static void note_loss(struct watchdog *watchdog)
{
    nanoseconds now = host_now();
    if (now - watchdog->last_loss > RECENT)
        watchdog->recent_losses = 0;
    watchdog->recent_losses++;
    watchdog->last_loss = now;
}

/* It may have died halfway through a release, so we make one ourselves. */
static void replace_child(struct host *host)
{
    struct watchdog *watchdog = &host->watchdog;
    end_child(watchdog);
    note_loss(watchdog);
    if (!watchdog->guards) {
        log_line("interactd-watchdog has ended, so systemd will not notice if we hang");
        return;
    }
    if (start_child(host))
        log_line("interactd-watchdog has ended, and another has taken its place");
    else
        log_line("interactd-watchdog has ended, so keyboards and mice are no longer grabbed");
    follow_release(host);
}

static void answer(struct watchdog *watchdog)
{
    struct watchdog_child *child = watchdog->child;
    if (!watchdog->guards && !watchdog->systemd_microseconds && !child->may_be_closing) {
        end_child(watchdog);
        return;
    }
    child->sleeps = !child->has_worked && !child->may_be_closing;
    child->knows_of_holding = is_holding(watchdog);
    child->may_be_closing = false;
    child->has_worked = false;
    tell_child(child, child->sleeps ? WATCHDOG_IDLE : WATCHDOG_WORKED, child->knows_of_holding);
}

/* All is read before the answer, or the next question could keep us from the work that waits. */
static void read_messages(struct host *host)
{
    struct watchdog_child *child = host->watchdog.child;
    child->last_heard = host_now();
    bool has_asked = false;
    bool has_released = false;
    struct watchdog_message message;
    ssize_t size;
    while ((size = recv(child->socket, &message, sizeof message, MSG_DONTWAIT)) > 0) {
        has_asked |= message.news == WATCHDOG_QUESTION;
        has_released |= message.news == WATCHDOG_RELEASED;
    }
    if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        replace_child(host);
        return;
    }
    child->has_worked |= has_released;
    if (has_asked)
        answer(&host->watchdog);
    if (!has_released)
        return;
    log_line("we were held up for over a second, so all virtual keys and all grabs were released");
    follow_release(host);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    struct watchdog_child *child = poll->data;
    child->was_asked = true;
    read_messages(child->host);
}

static void on_turn(uv_check_t *check)
{
    struct watchdog_child *child = check->data;
    bool was_asked = child->was_asked;
    child->was_asked = false;
    if (was_asked && is_holding(&child->host->watchdog) == child->knows_of_holding)
        return;
    child->has_worked = true;
    if (child->sleeps)
        tell_child(child, WATCHDOG_WOKE, 0);
    child->sleeps = false;
}

/* Does nothing if one runs. Returns false if none does afterwards. */
static bool start_child(struct host *host)
{
    struct watchdog *watchdog = &host->watchdog;
    if (watchdog->child)
        return true;
    bool keeps_failing =
        watchdog->recent_losses >= MAX_RECENT_LOSSES && host_now() - watchdog->last_loss < RECENT;
    if (watchdog->has_stopped || keeps_failing)
        return false;
    pid_t pid;
    int socket = launch_with_socket("interactd-watchdog", uv_backend_fd(&host->loop), true, &pid);
    if (socket < 0) {
        log_line("nothing will notice if we hang, so no keyboard or mouse is grabbed: cannot start "
                 "interactd-watchdog: %s",
                 strerror(errno));
        note_loss(watchdog);
        return false;
    }
    struct watchdog_child *child = alloc_zeroed(1, sizeof *child);
    *child = (struct watchdog_child){
        .host = host, .poll.data = child, .check.data = child, .socket = socket, .pid = pid};
    watchdog->child = child;
    uv_poll_init(&host->loop, &child->poll, socket);
    uv_poll_start(&child->poll, UV_READABLE, on_readable);
    uv_check_init(&host->loop, &child->check);
    uv_check_start(&child->check, on_turn);

    tell_child(child, WATCHDOG_SUPERVISE, watchdog->systemd_microseconds);
    for (const struct backend_guard *guard = watchdog->guards; guard; guard = guard->next)
        hand_over(child, guard);
    return true;
}

void watchdog_supervise(struct host *host)
{
    struct watchdog *watchdog = &host->watchdog;
    watchdog->systemd_microseconds = supervisor_watchdog_microseconds();
    if (!watchdog->systemd_microseconds)
        return;
    if (watchdog->child)
        tell_child(watchdog->child, WATCHDOG_SUPERVISE, watchdog->systemd_microseconds);
    else if (!start_child(host))
        turn_systemd_off(watchdog);
}

void watchdog_stop(struct host *host)
{
    host->watchdog.has_stopped = true;
    end_child(&host->watchdog);
}

void watchdog_set_listener(struct host *host, void (*on_release)(void *data), void *data)
{
    host->watchdog.on_release = on_release;
    host->watchdog.data = data;
}

void watchdog_catch_up(struct host *host)
{
    struct watchdog_child *child = host->watchdog.child;
    if (!child || !host->watchdog.guards)
        return;
    if (host_now() - child->last_heard < WATCHDOG_PATIENCE_MILLISECONDS * MILLISECOND)
        return;
    child->has_worked = true;
    read_messages(host);
}

struct backend_guard *watchdog_guard(struct host *host, int fd, enum guard_kind kind,
                                     void (*on_release)(void *data), void *data)
{
    struct watchdog *watchdog = &host->watchdog;
    if (!start_child(host))
        return NULL;
    struct backend_guard *guard = alloc_zeroed(1, sizeof *guard);
    *guard = (struct backend_guard){
        .next = watchdog->guards,
        .watchdog = watchdog,
        .fd = fd,
        .kind = kind,
        .on_release = on_release,
        .data = data,
    };
    watchdog->guards = guard;
    hand_over(watchdog->child, guard);
    return guard;
}

void watchdog_set_holding(struct backend_guard *guard, bool is_holding)
{
    if (guard)
        guard->is_holding = is_holding;
}

void watchdog_unguard(struct backend_guard *guard)
{
    if (!guard)
        return;
    struct watchdog *watchdog = guard->watchdog;
    struct backend_guard **link = &watchdog->guards;
    while (*link != guard)
        link = &(*link)->next;
    *link = guard->next;
    if (watchdog->child) {
        tell_child(watchdog->child, WATCHDOG_FORGET, (uint64_t)guard->fd);
        watchdog->child->may_be_closing = true;
    }
    free(guard);
}
