/*
 * Reads the user's grasp files in a job, and gives the result to every session that uses the user's
 * files. It keeps them in memory only while there is such a session.
 */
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
