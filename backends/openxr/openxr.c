/*
 * Headsets, controllers and hands. A runtime's calls can block for ever and run a vendor's code, so
 * a child process makes them, and supplies its devices like any client. This looks after the child.
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend.h"
#include "child.h"
#include "launch.h"

/* In beats of the timer, NEWS_MILLISECONDS apart. */
enum {
    ANSWER_BEATS = 7,  /* for a sign of life, and for the child to end when asked */
    START_BEATS = 200, /* it may be starting the runtime */
    PAUSE_BEATS = 10,  /* before the next child */
    UNFIT_PAUSE_BEATS = 300,
};

struct openxr {
    struct backend_host *host;
    struct backend_timer *timer; /* while XR is wanted or there is a child */
    bool wanted;
    bool has_logged_outage; /* one line is enough until the runtime is back */
    pid_t child;
    int news; /* -1 once the child has been asked to end */
    int beats_left;
    int pause; /* that follows this child */
};

static void log_outage(struct openxr *openxr, const char *reason)
{
    if (!openxr->has_logged_outage)
        openxr->host->log(openxr->host, "%s; XR inputs rest until it is there", reason);
    openxr->has_logged_outage = true;
}

static void dismiss(struct openxr *openxr)
{
    if (openxr->news < 0)
        return;
    close(openxr->news);
    openxr->news = -1;
    openxr->beats_left = ANSWER_BEATS;
}

/*
 * A runtime may open a window, so the child is told of the displays as they are now.
 */
static pid_t launch(const struct display *display, int client_fd, int news_fd)
{
    char x11[sizeof "DISPLAY=" + sizeof display->x11];
    char authority[sizeof "XAUTHORITY=" + sizeof display->authority];
    char wayland[sizeof "WAYLAND_DISPLAY=" + sizeof display->wayland];
    snprintf(x11, sizeof x11, "DISPLAY=%s", display->x11);
    snprintf(authority, sizeof authority, "XAUTHORITY=%s", display->authority);
    snprintf(wayland, sizeof wayland, "WAYLAND_DISPLAY=%s", display->wayland);
    char *variables[] = {x11, authority, wayland};
    struct launch_options options = {
        .program = "interactd-openxr",
        .fds = {client_fd, news_fd},
        /* Runtimes print a screenful at each attempt, which only somebody debugging wants. */
        .may_print = getenv("XR_ENABLE_API_LAYERS") || getenv("XR_LOADER_DEBUG"),
        .variables = variables,
        .variable_count = sizeof variables / sizeof variables[0],
    };
    return launch_child(&options);
}

static void start_child(struct openxr *openxr)
{
    int client[2] = {-1, -1};
    int news[2];
    int type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    if (socketpair(AF_UNIX, type, 0, client) == 0 && socketpair(AF_UNIX, type, 0, news) == 0) {
        openxr->child = launch(openxr->host->display, client[1], news[1]);
        close(news[1]);
        openxr->news = news[0];
    }
    close(client[1]);
    openxr->pause = PAUSE_BEATS;
    openxr->beats_left = START_BEATS;
    if (openxr->child) {
        openxr->host->adopt(openxr->host, client[0]);
        return;
    }
    if (errno == ENOENT)
        log_outage(openxr, "interactd-openxr is missing beside interactd");
    else
        log_outage(openxr, strerror(errno));
    close(client[0]);
    dismiss(openxr);
    openxr->beats_left = PAUSE_BEATS;
}

static void read_news(struct openxr *openxr)
{
    char bytes[512] = {0};
    ssize_t size = read(openxr->news, bytes, sizeof bytes - 1);
    size_t signs = strspn(bytes, (char[]){NEWS_ALIVE, NEWS_SUPPLYING, 0});
    if (signs > 0)
        openxr->beats_left = ANSWER_BEATS;
    if (memchr(bytes, NEWS_SUPPLYING, signs))
        openxr->has_logged_outage = false;
    if (bytes[signs] == NEWS_UNFIT)
        openxr->pause = UNFIT_PAUSE_BEATS;
    if (bytes[signs]) {
        log_outage(openxr, bytes + signs + 1);
        dismiss(openxr);
    } else if (size == 0) {
        log_outage(openxr, "the runtime has crashed its process");
        dismiss(openxr);
    }
}

/* Killing it closes its connection, which is what brings its inputs to rest. */
static void watch_child(struct openxr *openxr)
{
    if (openxr->news >= 0)
        read_news(openxr);
    if (openxr->beats_left <= 0) {
        if (openxr->news >= 0)
            log_outage(openxr, "the runtime does not answer");
        kill(openxr->child, SIGKILL);
        dismiss(openxr);
    }
    if (openxr->news < 0 && waitpid(openxr->child, NULL, WNOHANG) != 0) {
        openxr->child = 0;
        openxr->beats_left = openxr->pause;
    }
}

static void on_beat(void *data)
{
    struct openxr *openxr = data;
    openxr->beats_left--;
    if (openxr->child)
        watch_child(openxr);
    else if (openxr->wanted && openxr->beats_left <= 0)
        start_child(openxr);
    if (!openxr->wanted && !openxr->child) {
        openxr->host->stop_timer(openxr->timer);
        openxr->timer = NULL;
    }
}

static void openxr_want(void *data, bool wanted)
{
    struct openxr *openxr = data;
    openxr->wanted = wanted;
    openxr->has_logged_outage = false;
    openxr->pause = 0;
    if (!wanted) {
        dismiss(openxr);
    } else if (!openxr->timer) {
        openxr->timer = openxr->host->start_timer(openxr->host, NEWS_MILLISECONDS, on_beat, openxr);
        start_child(openxr);
    } else if (!openxr->child) {
        openxr->beats_left = 0;
    }
}

static void *openxr_create(struct backend_host *host)
{
    struct openxr *openxr = malloc(sizeof *openxr);
    if (openxr)
        *openxr = (struct openxr){.host = host, .news = -1};
    return openxr;
}

/* The child reads on, so that the runtime sees no session come and go with a game's focus. */
static void openxr_listen(void *data, bool listening)
{
}

static void openxr_destroy(void *data)
{
    struct openxr *openxr = data;
    openxr_want(openxr, false);
    while (openxr->child) {
        usleep(NEWS_MILLISECONDS * 1000);
        openxr->beats_left--;
        watch_child(openxr);
    }
    openxr->host->stop_timer(openxr->timer);
    free(openxr);
}

const struct backend openxr_backend = {
    .name = "openxr",
    .create = openxr_create,
    .listen = openxr_listen,
    .destroy = openxr_destroy,
    .want_xr = openxr_want,
};
