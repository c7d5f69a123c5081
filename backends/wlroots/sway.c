#include "sway.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GET_TREE = 4,
    MAX_TREE_SIZE = 16 << 20,
    MAX_WINDOWS = 1024,
};

struct __attribute__((packed)) header {
    char magic[6];
    uint32_t size; /* of the JSON that follows */
    uint32_t type;
};

struct sway {
    struct backend_host *host;
    void (*on_failure)(void *data);
    void *data;
    int fd;
    struct backend_watch *watch;

    bool is_asking;
    bool is_outdated; /* the answer under way may be older than the latest change */
    struct header header;
    char *tree;      /* NULL until the header is whole */
    size_t received; /* of the header, and then of the tree */

    struct focus_report report;
    struct desktop_window windows[MAX_WINDOWS];
};

static void add_node(struct sway *sway, const json_t *node)
{
    struct focus_report *report = &sway->report;
    pid_t pid = (pid_t)json_integer_value(json_object_get(node, "pid"));
    if (pid && report->window_count < MAX_WINDOWS)
        sway->windows[report->window_count++] = (struct desktop_window){.pid = pid};
    if (json_is_true(json_object_get(node, "focused"))) {
        report->state = FOCUS_KNOWN;
        report->focused.pid = pid;
        report->focused_number = (uint64_t)json_integer_value(json_object_get(node, "id"));
    }
    static const char *const lists[] = {"nodes", "floating_nodes"};
    for (size_t list = 0; list < 2; list++) {
        const json_t *children = json_object_get(node, lists[list]);
        for (size_t i = 0; i < json_array_size(children); i++)
            add_node(sway, json_array_get(children, i));
    }
}

/* Under a lock screen or a launcher, not even a workspace is focused. */
static bool report_tree(struct sway *sway)
{
    json_t *root = json_loadb(sway->tree, sway->header.size, JSON_ALLOW_NUL, NULL);
    if (!root)
        return false;
    sway->report = (struct focus_report){.state = FOCUS_GRABBED, .windows = sway->windows};
    add_node(sway, root);
    json_decref(root);
    sway->host->report_focus(sway->host, &sway->report);
    return true;
}

/* A window's title may be any bytes, which jansson would refuse. We need none of its letters. */
static void keep_ascii(char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] > '~')
            text[i] = '?';
    }
}

static bool take_tree(struct sway *sway)
{
    keep_ascii(sway->tree, sway->header.size);
    bool is_sound = sway->is_outdated || report_tree(sway);
    free(sway->tree);
    sway->tree = NULL;
    sway->is_asking = false;
    if (sway->is_outdated)
        sway_survey(sway);
    return is_sound;
}

/* Returns false if the connection is of no more use. */
static bool receive(struct sway *sway)
{
    char *start = (char *)&sway->header;
    size_t size = sizeof sway->header;
    if (sway->tree) {
        start = sway->tree;
        size = sway->header.size;
    }
    ssize_t count = recv(sway->fd, start + sway->received, size - sway->received, 0);
    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    sway->received += (size_t)count;
    if (sway->received < size)
        return true;

    sway->received = 0;
    if (sway->tree)
        return take_tree(sway);
    if (sway->header.size == 0 || sway->header.size > MAX_TREE_SIZE)
        return false;
    sway->tree = malloc(sway->header.size);
    return sway->tree != NULL;
}

static void on_readable(void *data)
{
    struct sway *sway = data;
    if (!receive(sway))
        sway->on_failure(sway->data);
}

void sway_survey(struct sway *sway)
{
    static const struct header request = {{'i', '3', '-', 'i', 'p', 'c'}, 0, GET_TREE};
    sway->is_outdated = sway->is_asking;
    if (sway->is_asking)
        return;
    sway->is_asking = true;
    /* If sway has gone, our watch is about to say so. */
    send(sway->fd, &request, sizeof request, MSG_NOSIGNAL);
}

/* SWAYSOCK may be left over from another sway, so the socket must be this compositor's. */
static int reach(const char *path, pid_t compositor)
{
    if (!path)
        return -1;
    struct ucred peer;
    int fd = socket_reach(path, &peer);
    if (fd < 0 || peer.pid == compositor)
        return fd;
    close(fd);
    return -1;
}

struct sway *sway_create(struct backend_host *host, const char *folder, struct ucred compositor,
                         void (*on_failure)(void *data), void *data)
{
    char usual[PATH_MAX];
    snprintf(usual, sizeof usual, "%s/sway-ipc.%u.%d.sock", folder, compositor.uid, compositor.pid);
    int fd = reach(usual, compositor.pid);
    if (fd < 0)
        fd = reach(getenv("SWAYSOCK"), compositor.pid);
    if (fd < 0)
        return NULL;
    struct sway *sway = calloc(1, sizeof *sway);
    if (!sway) {
        close(fd);
        return NULL;
    }
    sway->host = host;
    sway->on_failure = on_failure;
    sway->data = data;
    sway->fd = fd;
    sway->watch = host->watch(host, fd, on_readable, sway);
    return sway;
}

void sway_destroy(struct sway *sway)
{
    if (!sway)
        return;
    sway->host->unwatch(sway->watch);
    close(sway->fd);
    free(sway->tree);
    free(sway);
}
