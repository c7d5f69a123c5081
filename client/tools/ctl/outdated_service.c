#include "outdated_service.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "address.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "text.h"
#include "wait.h"

static const double LONGEST_END = 10; /* seconds */

bool service_is_outdated(const struct arguments *arguments)
{
    interact_client *client = try_connect_service(arguments, NULL);
    json_t *status = try_call(client, "status", NULL, NULL);
    bool is_outdated = status && !text_is(status, "version", INTERACT_VERSION);
    json_decref(status);
    interact_disconnect(client);
    return is_outdated;
}

/* Returns the process that has opened the service's socket, or 0. */
static pid_t find_listener(const struct arguments *arguments)
{
    struct sockaddr_un address;
    if (address_resolve(arguments->texts[FLAG_SOCKET], &address))
        return 0;
    struct ucred peer = {0};
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    close(fd);
    return peer.pid;
}

/* The listener may also be systemd, which holds the socket for a unit of the user's own. */
static bool is_daemon(pid_t pid)
{
    char *path = format_text("/proc/%d/comm", (int)pid);
    const char *problem;
    char *name = try_read_text_file(path, &problem);
    bool matches = name && strcmp(name, "interactd\n") == 0;
    free(name);
    free(path);
    return matches;
}

bool end_outdated_service(const struct arguments *arguments)
{
    pid_t pid = find_listener(arguments);
    if (!is_daemon(pid))
        return complain("another version of interactd is running; end it, and try again");
    if (kill(pid, SIGTERM) != 0)
        return complain("cannot end the other version of interactd: %s", strerror(errno));
    double end = wait_now() + LONGEST_END;
    while (find_listener(arguments) == pid) {
        if (wait_now() > end)
            return complain("another version of interactd is running, and does not end");
        usleep(10000);
    }
    return true;
}
