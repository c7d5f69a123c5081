/*
 * A connection to the service that runs on GLib's main loop. No call blocks: replies go to
 * callbacks.
 */
#pragma once

#include "data.h"

struct link;

/*
 * Never starts a private daemon. Returns NULL, with a temporary text unless `out_problem` is NULL.
 */
struct link *link_open(struct callback on_event, const char **out_problem);

/*
 * Sets the pointer to NULL. No callback of the link runs afterwards, and any of them may do this.
 */
void link_close(struct link **link);

/*
 * The callback gets a map with "result" or "error". Without a link or a daemon it never runs; the
 * event "disconnected" says so.
 */
void link_call(struct link *link, const char *method, const json_t *parameters,
               struct callback on_reply);

/* Opens a session that wears the scope's "profile", in its "app" if it has one. */
void link_open_session(struct link *link, const json_t *scope, const char *assign);

/* Returns NULL for a reply that is no error. */
const char *reply_problem(const json_t *reply);
