/* The host's side of job.h, on libuv's work queue. */
#pragma once

#include "loop.h"

void jobs_init(struct host *host);

/* Runs the loop until the last job has finished. */
void jobs_finish(struct host *host);
