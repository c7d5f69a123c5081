/* Preloaded into the daemon, this keeps the most CPU time between two waits of its loop. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static int64_t *longest; /* nanoseconds, in the file $LONGEST_TURN */

__attribute__((constructor)) static void map_figure(void)
{
    const char *path = getenv("LONGEST_TURN");
    int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    longest = mmap(NULL, sizeof *longest, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (longest == MAP_FAILED)
        abort();
    close(fd);
}

static int64_t cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

__attribute__((visibility("default"))) int timed_wait(int epoll, struct epoll_event *events,
                                                      int count, int timeout) __asm__("epoll_wait");

int timed_wait(int epoll, struct epoll_event *events, int count, int timeout)
{
    static int64_t woken;
    int64_t turn = cpu_time() - woken;
    if (turn > *longest)
        *longest = turn;
    int result = epoll_pwait(epoll, events, count, timeout, NULL);
    woken = cpu_time();
    return result;
}
