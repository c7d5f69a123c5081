/* One call of a method, as its handler sees it, and the connection that has made it. */
#pragma once

#include "call_job.h"
#include "connection.h"
#include "inbox.h"
#include "outbox.h"
#include "parameters.h"

struct call;

/* Writes its result, if it has one, or fails having changed nothing. */
typedef bool method_function(struct call *call);

/* Ties a declared method to its handler. A table of these ends with an empty row. */
struct method {
    const char *name;
    method_function *run;
};

/* What it takes to answer a call. */
struct ticket {
    bool wants_reply;
    uint32_t id;
};

struct connection {
    struct service *service;
    struct session *session;
    struct session *opening;            /* while its players start */
    const struct device_source *source; /* of a backend's child process; else NULL */
    struct client_process process;
    struct report_feed *feed;
    bool holds_desktops; /* it has a session on a real clock, or waits for their answer */
    char *sandbox;       /* the name of the client's sandbox; NULL on the main socket */
    bool ended;
    bool follows_assignment;
    bool follows_controls;
    bool follows_service;
    bool follows_windows;
    bool has_pinged;
    struct absent_list restored; /* for the session that it opens next */

    /* What a call with "continues" adds to. An undo frees the number for another change. */
    struct last_change {
        unsigned long number; /* in the history; 0 for none */
        unsigned undo_count;  /* the service's, at that time */
    } last_change;

    struct inbox inbox;
    struct outbox outbox;

    /* The call in progress. */
    const struct method_declaration *method; /* NULL if the message names none */
    struct ticket ticket;
    struct writer result;
    method_function *resume; /* a method that has more to do sets this; later messages wait */
    bool awaits_drain;       /* it resumes only once the socket has taken everything */
    struct call_job *job;    /* it resumes only once this is no longer pending */
    bool awaits_desktops;    /* likewise once each desktop has answered */
    bool awaits_batteries;   /* likewise once the batteries have been read */
    bool awaits_files;       /* the next message waits for every save */
    nanoseconds clock_target;

    struct ticket captures[MAX_PLAYERS]; /* answered whenever they end, while other calls go on */
};

struct call {
    struct connection *connection;
    struct service *service;
    struct session *session;
    struct parameters *parameters; /* NULL when a call is resumed */
    struct writer *result;
    struct failure *failure;
    nanoseconds now;
};

/* Returns the player that the parameter "player" names. */
struct player *call_player(const struct call *call);

/* Reads the value of an input or an output, which a failure calls `name`. */
bool call_read_value(struct call *call, const msgpack_object *object, const char *name,
                     enum value_type type, union value *out_value);

/*
 * Starts the job, and has the call end when that does. It returns true, for a handler to return.
 * The connection may have the job already, if the call has prepared it in several slices.
 */
bool call_run_job(struct call *call, struct call_job *job);
