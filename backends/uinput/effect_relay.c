#include "effect_relay.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "alloc.h"

struct relay {
    int pad;
    int socket;
};

static void pass_on(struct relay relay, const struct effect_news *news)
{
    while (send(relay.socket, news, sizeof *news, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

/* The kernel stops an effect before it erases it, so an erasure is no news. */
static void answer(struct relay relay, const struct input_event *event)
{
    struct uinput_ff_upload upload = {.request_id = (unsigned)event->value};
    struct uinput_ff_erase erasure = {.request_id = (unsigned)event->value};
    if (event->code == UI_FF_UPLOAD && ioctl(relay.pad, UI_BEGIN_FF_UPLOAD, &upload) == 0) {
        ioctl(relay.pad, UI_END_FF_UPLOAD, &upload);
        pass_on(relay, &(struct effect_news){*event, upload.effect});
    } else if (event->code == UI_FF_ERASE && ioctl(relay.pad, UI_BEGIN_FF_ERASE, &erasure) == 0) {
        ioctl(relay.pad, UI_END_FF_ERASE, &erasure);
    }
}

static void read_requests(struct relay relay)
{
    struct input_event events[16];
    ssize_t size = read(relay.pad, events, sizeof events);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof events[0]; i++) {
        if (events[i].type == EV_UINPUT)
            answer(relay, &events[i]);
        else if (events[i].type == EV_FF)
            pass_on(relay, &(struct effect_news){.event = events[i]});
    }
}

static void *run(void *data)
{
    struct relay relay = *(struct relay *)data;
    free(data);
    struct pollfd fds[] = {{relay.socket, POLLIN, 0}, {relay.pad, POLLIN, 0}};
    while (poll(fds, COUNT_OF(fds), -1) < 0 || !fds[0].revents)
        read_requests(relay);
    close(relay.socket);
    close(relay.pad);
    return NULL;
}

/* Returns the error, or 0. The thread takes over the socket only on success. */
static int start_thread(int fd, int socket)
{
    int pad = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (pad < 0)
        return errno;
    struct relay *relay = alloc_zeroed(1, sizeof *relay);
    *relay = (struct relay){.pad = pad, .socket = socket};
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, relay);
    if (error) {
        close(pad);
        free(relay);
        return error;
    }
    pthread_detach(thread);
    return 0;
}

int effect_relay_start(int fd)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    int error = start_thread(fd, ends[1]);
    if (!error)
        return ends[0];
    close(ends[0]);
    close(ends[1]);
    errno = error;
    return -1;
}
