#include "brake.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/hidraw.h>
#include <linux/input.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct brake {
    struct stop_report stop;
    int socket;
    pid_t starter; /* the child's first process, until it has been collected; then 0 */
};

static bool is_on_bluetooth(int fd)
{
    struct hidraw_devinfo info = {0};
    return ioctl(fd, HIDIOCGRAWINFO, &info) == 0 && info.bustype == BUS_BLUETOOTH;
}

/* Returns NULL with errno set on failure. */
static struct brake *start_child(int fd, const struct stop_report *stop)
{
    struct brake *brake = malloc(sizeof *brake);
    if (!brake)
        return NULL;
    *brake = (struct brake){.stop = *stop};
    brake->socket = launch_with_socket("interactd-brake", fd, true, &brake->starter);
    if (brake->socket >= 0)
        return brake;
    int error = errno;
    free(brake);
    errno = error;
    return NULL;
}

static void log_failure(struct backend_host *host, const char *node, const char *step)
{
    host->log(host, "the motors of %s will run on if we hang: cannot %s: %s", node, step,
              strerror(errno));
}

struct brake *brake_create(struct backend_host *host, const char *node, SDL_GameControllerType type)
{
    int fd = open(node, O_WRONLY | O_CLOEXEC);
    if (fd < 0) {
        log_failure(host, node, "open it");
        return NULL;
    }
    struct stop_report stop = stop_report_make(type, is_on_bluetooth(fd));
    struct brake *brake = NULL;
    if (stop.size > 0) {
        brake = start_child(fd, &stop);
        if (!brake)
            log_failure(host, node, "start interactd-brake");
    }
    close(fd);
    return brake;
}

void brake_destroy(struct brake *brake)
{
    if (!brake)
        return;
    close(brake->socket);
    if (brake->starter)
        waitpid(brake->starter, NULL, 0);
    free(brake);
}

void brake_hold_off(struct brake *brake, bool motors_run)
{
    if (!brake)
        return;
    static const struct stop_report still;
    const struct stop_report *request = &still;
    if (motors_run)
        request = &brake->stop;
    send(brake->socket, request, sizeof *request, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (brake->starter && waitpid(brake->starter, NULL, WNOHANG) != 0)
        brake->starter = 0;
}
