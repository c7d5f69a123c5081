/*
 * Runs the service's jobs (see job.h) on libuv's threads, so that slow work never holds the loop.
 */
#pragma once

#include "loop.h"

void jobs_init(struct host *host);

/* Runs the loop until the last job has finished. */
void jobs_finish(struct host *host);
