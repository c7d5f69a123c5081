#include "tcp.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "alloc.h"

enum {
    MAX_ADDRESSES = 8
};

/* getaddrinfo() has no deadline, so it gets a thread, which owns this and can be left behind. */
struct question {
    char host[NI_MAXHOST];
    char port[NI_MAXSERV];
    int answer_fd;
};

struct answer {
    int error; /* of getaddrinfo() */
    int count;
    struct sockaddr_storage addresses[MAX_ADDRESSES];
};

static void *answer_question(void *data)
{
    struct question *question = data;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *list = NULL;
    struct answer answer = {.error = getaddrinfo(question->host, question->port, &hints, &list)};
    for (struct addrinfo *at = list; at && answer.count < MAX_ADDRESSES; at = at->ai_next)
        memcpy(&answer.addresses[answer.count++], at->ai_addr, at->ai_addrlen);
    if (list)
        freeaddrinfo(list);
    send(question->answer_fd, &answer, sizeof answer, MSG_NOSIGNAL);
    close(question->answer_fd);
    free(question);
    return NULL;
}

/* Returns NULL, or why there are no addresses. */
static const char *look_up(struct bridge *bridge, const char *host, int port, nanoseconds deadline,
                           struct answer *out_answer)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return strerror(errno);
    struct question *question = alloc_zeroed(1, sizeof *question);
    snprintf(question->host, sizeof question->host, "%s", host);
    snprintf(question->port, sizeof question->port, "%d", port);
    question->answer_fd = ends[1];
    pthread_t thread;
    int error = pthread_create(&thread, NULL, answer_question, question);
    if (error) {
        close(ends[1]);
        free(question);
    } else {
        pthread_detach(thread);
    }
    bool answered = bridge_wait_for(bridge, ends[0], POLLIN, deadline) &&
                    read(ends[0], out_answer, sizeof *out_answer) == sizeof *out_answer;
    close(ends[0]);
    if (error)
        return strerror(error);
    if (!answered)
        return "the name server does not answer";
    if (out_answer->error)
        return gai_strerror(out_answer->error);
    return NULL;
}

/* Sets errno on failure. */
static int try_address(struct bridge *bridge, const struct sockaddr_storage *address,
                       nanoseconds deadline)
{
    int fd = socket(address->ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    int error = 0;
    if (connect(fd, (const struct sockaddr *)address, sizeof *address) != 0)
        error = errno;
    if (error == EINPROGRESS) {
        error = ETIMEDOUT;
        if (bridge_wait_for(bridge, fd, POLLOUT, deadline))
            getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    }
    if (error) {
        close(fd);
        errno = error;
        return -1;
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

int tcp_connect(struct bridge *bridge, const char *host, int port, nanoseconds deadline,
                struct failure *failure)
{
    struct answer answer = {0};
    const char *cause = look_up(bridge, host, port, deadline, &answer);
    for (int i = 0; i < answer.count; i++) {
        /* An address that swallows what is sent to it must leave time for the others. */
        nanoseconds now = bridge_now();
        int fd =
            try_address(bridge, &answer.addresses[i], now + (deadline - now) / (answer.count - i));
        if (fd >= 0)
            return fd;
        cause = strerror(errno);
    }
    fail(failure, FAILURE_NOT_FOUND, "cannot reach %s, port %d: %s", host, port, cause);
    return -1;
}
