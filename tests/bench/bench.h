/* What the programs that time a trip share. */
#pragma once

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static inline void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, what);
        exit(EXIT_FAILURE);
    }
}

static inline double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static inline int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts them. */
static inline double percentile(double *numbers, size_t count, double percent)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return numbers[(size_t)((double)(count - 1) * percent / 100)];
}

/* A process that copies whatever comes in on some sockets to another, until we end. */
struct relay {
    pid_t pid;
    int out;
};

static inline struct relay start_merging_relay(const int *ins, size_t count)
{
    int out[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, out) == 0, "cannot make sockets");
    pid_t pid = fork();
    if (pid != 0)
        return (struct relay){pid, out[0]};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int epoll = epoll_create1(0);
    for (size_t i = 0; i < count; i++)
        epoll_ctl(epoll, EPOLL_CTL_ADD, ins[i], &(struct epoll_event){EPOLLIN, {.fd = ins[i]}});
    for (;;) {
        struct epoll_event events[8];
        int ready = epoll_wait(epoll, events, 8, -1);
        for (int i = 0; i < ready; i++) {
            char bytes[4096];
            ssize_t size = read(events[i].data.fd, bytes, sizeof bytes);
            if (size <= 0 || write(out[1], bytes, (size_t)size) != size)
                _exit(EXIT_FAILURE);
        }
    }
}

/* Returns the socket on which the bytes come out. */
static inline int start_relay(int in)
{
    return start_merging_relay(&in, 1).out;
}
