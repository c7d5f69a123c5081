/* What the files of methods share. */
#pragma once

#include "connection.h"
#include "inbox.h"
#include "outbox.h"
#include "parameters.h"

struct call;
struct change;

/* Writes its result, if it has one, or fails having changed nothing. */
typedef bool method_function(struct call *call);

enum method_flag {
    NEEDS_SESSION = 1 << 0,
    USES_FILES = 1 << 1, /* it waits for saves under way, so that it sees what they have written */
};

struct method {
    const char *name;
    method_function *run;
    unsigned flags;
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
    bool follows_service;
    bool has_pinged;
    struct absent_list restored; /* for the session that it opens next */

    struct inbox inbox;
    struct outbox outbox;

    /* The call in progress. */
    const struct method *method;
    struct ticket ticket;
    struct writer result;
    method_function *resume; /* a method that has more to do sets this; later messages wait */
    bool awaits_drain;       /* it resumes only once the socket has taken everything */
    struct save *save;       /* it resumes only once this is done */
    struct errand *errand;   /* likewise */
    bool awaits_desktops;    /* likewise once each desktop has answered */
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

const struct method *method_find(const struct service *service, msgpack_object_str name,
                                 struct failure *failure);

/* Reads the parameter "player", which defaults to 1. */
struct player *call_player(struct call *call);

/* Reads the value of an input or an output, which a failure calls `name`. */
bool call_read_value(struct call *call, const msgpack_object *object, const char *name,
                     enum value_type type, union value *out_value);

/*
 * A session that the user's files do not apply to may not change them: it may be anyone's
 * recording.
 */
bool call_may_save(struct call *call);

/*
 * The call ends when the save does, with its failure if it has one. Its result is a map that says
 * what the save has changed. The caller may have begun that map, and then leaves it open.
 */
void call_await(struct call *call, struct save *save);

/* These write members of a map. A hidden folder is as write_text_hiding() takes it. */
void write_chords(struct writer *result, const struct chord_list *chords,
                  const struct device_class *device_class);
void write_actions(struct writer *result, const struct action_list *list);
void write_problems(struct writer *result, const struct problems *problems,
                    const char *hidden_folder);
void write_warnings(struct writer *result, const struct problems *problems,
                    const char *hidden_folder);
void write_change(struct writer *result, const struct change *change, const char *hidden_folder);
void write_player_list(struct writer *result, player_set players);

/* The observer's `placed` and `captured`. */
void tell_placement(void *data, nanoseconds time, const struct placement *placement);
void answer_capture(void *data, int player, const struct capture_result *result);

/* Sends an event that is the connection's rather than its session's. */
struct writer *connection_begin_event(struct connection *connection, const char *name,
                                      nanoseconds now);

/* While any connection follows the service, the whole settings folder is watched. */
void connection_follow_service(struct connection *connection, bool follows);

/* While any connection holds the desktops, the service follows their focus. */
void connection_hold_desktops(struct connection *connection, bool holds);

/* These write members of a map: the service's "focus"; and what a session has of it. */
void write_desktop(struct writer *result, const struct service *service);
void write_session_focus(struct writer *result, const struct session *session);

/* Hands what a session has to say to the connection. */
struct observer connection_observer(struct connection *connection);
