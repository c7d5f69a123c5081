/* Keeps the user's grasps read, off the loop, for as long as a session has the user's files. */
#pragma once

#include <stdbool.h>

#include "job.h"

struct service;

/* Set the service, and leave the rest zero. */
struct grasp_files {
    struct job job;
    struct service *service;
    struct grasp_library *library;
    struct grasp_library *loaded; /* by the job */
    bool loading;
    bool stale; /* files may have changed since the job began */
};

/* Starts to read them again, and then gives them to the sessions. */
void grasp_files_refresh(struct grasp_files *files);

/* Forgets them once no session has a use for them. */
void grasp_files_trim(struct grasp_files *files);
