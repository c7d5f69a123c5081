/* What the embedded core asks the operating system about the game. */
#pragma once

#include <sys/types.h>

#include "nanoseconds.h"

pid_t process_id(void);

/* The CPU time that the calling thread has used. */
nanoseconds process_thread_time(void);
