/* A change to the user's files, which is made off the loop and then applied to running games. */
#pragma once

#include "service.h"

struct save {
    struct store_job job;
    struct service *service;
    bool done;     /* the job's failure says how it went */
    bool released; /* nobody waits for it */
    char *name;
    char *text; /* of the file; or the name of the profile to copy */
    struct edit *edits;
    size_t edit_count;
};

/* Each of these copies its arguments and starts the work. */

/* The file is read and written under one lock, so no edit from elsewhere is lost. */
struct save *save_edits(struct service *service, const char *name, const struct edit *edits,
                        size_t count);
struct save *save_text(struct service *service, const char *name, const char *text);

/* Runs `work` for a profile, with `other` as the save's text. */
struct save *save_profile(struct service *service, const char *profile, const char *other,
                          bool (*work)(struct store_job *job, const struct store *store));

/* The work goes on. If it then fails, that is logged. */
void save_release(struct save *save);
