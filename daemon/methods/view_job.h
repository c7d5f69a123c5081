/* The job of a call that needs a view of bindings, since working one out is slow. */
#pragma once

#include "binding_view.h"
#include "call.h"

struct view_job;

/* It finds the view loaded, and writes the job's result or fails. */
typedef bool view_work(struct view_job *job, struct failure *failure);

struct view_job {
    struct call_job base;
    view_work *work;
    struct binding_view view;
    struct problems poll_errors; /* of the profile's own scripts; they join the view's problems */

    /* The caller may set these to allocated texts, which the job then frees. */
    char *section;
    char *key;
    char *text;
    char *file_name;
    size_t slot;    /* of the line that is set, counted from 1; 0 for the whole line */
    bool continues; /* its edit is undone together with the connection's last change */

    /* The work may leave these for the job's `conclude`. */
    struct edit edit;
    struct ini_file *unsaved; /* with the edit made, for a scope that is not saved */
};

/* The caller adds what the work needs, and then gives it to call_run_job(). */
struct view_job *view_job_create(struct service *service, const struct binding_scope *scope,
                                 view_work *work);
