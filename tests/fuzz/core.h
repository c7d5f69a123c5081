/*
 * The daemon without its host: files in memory, jobs that run when they are told to, and no clock.
 */
#pragma once

#include "connection.h"
#include "memory_devices.h"

struct core {
    struct job_queue jobs; /* first, so that a pointer to it is one to this */
    struct store store;
    struct service service;
    struct memory_devices devices;
    nanoseconds now;
    struct job **queue;
    size_t queued;
    size_t queue_capacity;
    struct memory_file *files;
    bool is_for_sandbox; /* a change to a file that is not a sandboxed game's is then a finding */
};

/* There is one at a time. It is finished once its connections and devices are gone. */
struct core *core_create(void);
void core_destroy(struct core *core);

struct connection *core_connect(struct core *core);

/* Runs one of the jobs that wait, chosen by `choice`. Returns false if there is none. */
bool core_run_job(struct core *core, size_t choice);

/* Does what a host does after each batch of work. */
void core_settle(struct core *core);

/* Runs what is due at `now`. */
void core_tick(struct core *core);
