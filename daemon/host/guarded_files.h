/* The descriptors that interactd-watchdog has from the daemon, and how it lets go through them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "backend.h"

enum {
    MAX_GUARDED_FILES = 512
};

struct guarded_file {
    uint64_t number; /* by which the daemon knows it */
    int fd;
    enum guard_kind kind;
};

/* It starts as zeros. */
struct guarded_files {
    struct guarded_file items[MAX_GUARDED_FILES];
    size_t count;
};

/* Returns false if there is no room, or the file has no descriptor. */
bool guarded_files_add(struct guarded_files *files, struct guarded_file file);

/* Closes it. */
void guarded_files_remove(struct guarded_files *files, uint64_t number);

/* Puts every virtual device to rest, and ends every grab. The files stay. */
void guarded_files_release(const struct guarded_files *files);
