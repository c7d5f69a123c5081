/* What the files of methods share. */
#pragma once

#include "connection.h"
#include "frame.h"
#include "outbox.h"
#include "parameters.h"

struct call;

/* Writes its result, if it has one, or fails having changed nothing. */
typedef bool method_function(struct call *call);

struct method {
    const char *name;
    method_function *run;
    bool needs_session;
};

struct connection {
    struct service *service;
    struct session *session;
    struct session *opening; /* while its players start */
    struct report_feed *feed;
    bool ended;

    struct buffer input;
    struct frame frame;
    msgpack_zone zone;
    struct outbox outbox;

    /* The call in progress. */
    const struct method *method;
    bool wants_reply;
    uint32_t id;
    struct writer result;
    method_function *resume; /* a method that has more to do sets this; later messages wait */
    bool awaits_drain;       /* it resumes only once the socket has taken everything */
    nanoseconds clock_target;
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

/* Each table ends with an empty row. */
extern const struct method session_methods[];
extern const struct method path_methods[];
extern const struct method device_methods[];

const struct method *method_find(msgpack_object_str name, struct failure *failure);

/* Reads the parameter "player", which defaults to 1. */
struct player *call_player(struct call *call);

/* Hands what a session has to say to the connection. */
struct observer connection_observer(struct connection *connection);
