/*
 * interactd-effects sends the force feedback of one event node. The kernel holds an upload until
 * the device has answered, for up to 30 seconds, and nothing can end a process meanwhile. So the
 * daemon leaves the waiting to this one.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "effect_request.h"

/* The driver of the G920 and G923 queues commands without bound, and a stop waits behind them. */
static const struct timespec PAUSE_AFTER_REQUEST = {.tv_nsec = 5000000};

static bool set_playing(__s16 id, bool on)
{
    struct input_event event = {.type = EV_FF, .code = (__u16)id, .value = on};
    return write(EFFECTS_NODE_FD, &event, sizeof event) >= 0;
}

/* `id` is the kernel's for the slot, or -1. */
static bool carry_out(struct effect_request *request, __s16 *id)
{
    if (!request->effect.type)
        return *id < 0 || set_playing(*id, false);
    if (request->uploads) {
        request->effect.id = *id;
        if (ioctl(EFFECTS_NODE_FD, EVIOCSFF, &request->effect) != 0)
            return false;
        *id = request->effect.id;
    }
    return !request->plays || set_playing(*id, true);
}

/* After a failure the next try starts anew, since a pad that has slept may forget its effects. */
static int serve(struct effect_request *request, __s16 *id)
{
    if (carry_out(request, id))
        return 0;
    int error = errno;
    if (*id >= 0)
        ioctl(EFFECTS_NODE_FD, EVIOCRMFF, *id); /* which stops it too */
    *id = -1;
    return error;
}

int main(void)
{
    int type;
    if (getsockopt(EFFECTS_SOCKET_FD, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
        fputs("interactd-effects is started by interactd, and is of no use by itself\n", stderr);
        return EXIT_FAILURE;
    }
    /* As an orphan it can outlast the daemon's interest in it, and nobody has to wait for it. */
    if (fork() != 0)
        _exit(EXIT_SUCCESS);

    __s16 ids[SLOT_COUNT];
    for (size_t slot = 0; slot < SLOT_COUNT; slot++)
        ids[slot] = -1;
    /* The first answer says only that this is ready. */
    int answer = 0;
    struct effect_request request;
    while (send(EFFECTS_SOCKET_FD, &answer, sizeof answer, MSG_NOSIGNAL) > 0 &&
           recv(EFFECTS_SOCKET_FD, &request, sizeof request, 0) == sizeof request) {
        answer = serve(&request, &ids[request.slot]);
        nanosleep(&PAUSE_AFTER_REQUEST, NULL);
    }
    close(EFFECTS_NODE_FD); /* the last close stops every effect, and ends a grab */
    return EXIT_SUCCESS;
}
