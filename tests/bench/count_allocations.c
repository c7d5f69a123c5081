/* Preloaded into the daemon, this counts its allocations in the file $ALLOCATION_COUNTER. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma GCC visibility push(default)

/* glibc's own, under the names that it exports for this purpose. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");

void *counting_malloc(size_t size) __asm__("malloc");
void *counting_calloc(size_t count, size_t size) __asm__("calloc");
void *counting_realloc(void *memory, size_t size) __asm__("realloc");

static uint64_t before_start;
static uint64_t *counter = &before_start;

__attribute__((constructor)) static void map_counter(void)
{
    const char *path = getenv("ALLOCATION_COUNTER");
    int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    counter = mmap(NULL, sizeof *counter, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (counter == MAP_FAILED)
        abort();
    close(fd);
}

void *counting_malloc(size_t size)
{
    ++*counter;
    return real_malloc(size);
}

void *counting_calloc(size_t count, size_t size)
{
    ++*counter;
    return real_calloc(count, size);
}

void *counting_realloc(void *memory, size_t size)
{
    ++*counter;
    return real_realloc(memory, size);
}
