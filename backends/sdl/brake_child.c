/*
 * interactd-brake stops the motors of one pad on hidraw when the daemon hangs or dies. Such a pad
 * keeps its levels until it is told others, and the kernel knows nothing of them.
 */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "brake_request.h"

static void stop_motors(struct stop_report *stop)
{
    /* A pad that has been unplugged is still, and nothing can be done about any other failure. */
    if (stop->size > 0 && write(BRAKE_NODE_FD, stop->bytes, stop->size) < 0 && errno != ENODEV)
        perror("interactd-brake: cannot stop a pad's motors");
    stop->size = 0;
}

static void serve(void)
{
    struct stop_report stop = {0};
    for (;;) {
        struct pollfd wanted = {.fd = BRAKE_SOCKET_FD, .events = POLLIN};
        int timeout = -1;
        if (stop.size > 0)
            timeout = BRAKE_MILLISECONDS;
        if (poll(&wanted, 1, timeout) == 0)
            stop_motors(&stop);
        else if (recv(BRAKE_SOCKET_FD, &stop, sizeof stop, 0) != sizeof stop)
            break;
    }
    stop_motors(&stop);
}

int main(void)
{
    int type;
    if (getsockopt(BRAKE_SOCKET_FD, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
        fputs("interactd-brake is started by interactd, and is of no use by itself\n", stderr);
        return EXIT_FAILURE;
    }
    /* systemd sends this to what is left of a service that has crashed. */
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    /* As an orphan it can be held up by the pad, and nobody has to wait for it. */
    if (fork() != 0)
        _exit(EXIT_SUCCESS);
    serve();
    return EXIT_SUCCESS;
}
