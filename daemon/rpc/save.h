/* A change to the user's files, which is made off the loop and then applied to running games. */
#pragma once

#include "history.h"
#include "service.h"

struct save {
    struct store_job job;
    struct service *service;
    bool done;     /* the job's failure says how it went */
    bool released; /* nobody waits for it */
    char *name;
    char *text; /* the name of the profile to copy */
    struct edit *edits;
    size_t edit_count;
    struct change change; /* what it has done */
};

typedef bool save_work(struct store_job *job, const struct store *store);

/* Starts the work, which finds copies of the other arguments in the save. The text may be NULL. */
struct save *save_start(struct service *service, save_work *work, const char *name,
                        const char *text, const struct edit *edits, size_t edit_count);

/* The file is read and written under one lock, so no edit from elsewhere is lost. */
struct save *save_edits(struct service *service, const char *name, const struct edit *edits,
                        size_t count);

struct save *save_undo(struct service *service);

/* For a work function: makes the save's edits to a file. */
bool save_apply_edits(struct save *save, const struct store *store, const char *name);

/* The work goes on. If it then fails, that is logged. */
void save_release(struct save *save);
