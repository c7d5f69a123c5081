/* One client's side of the protocol: bytes in, calls on the service, bytes out. */
#pragma once

#include "buffer.h"
#include "service.h"

struct connection;

struct message;

enum connection_state {
    CONNECTION_IDLE,    /* until more bytes come in */
    CONNECTION_BUSY,    /* it has more work */
    CONNECTION_WAITING, /* until its bytes have gone out, or a job is done */
    CONNECTION_ENDED, /* its session and devices are gone; close it once its bytes have gone out */
};

/* `wake` is called whenever there is something new to send, also on behalf of other clients. */
struct connection *connection_create(struct service *service, void (*wake)(void *data), void *data);
void connection_destroy(struct connection *connection, nanoseconds now);

/* Makes the devices that it adds those of a backend. */
void connection_speak_for(struct connection *connection, const struct device_source *source);

void connection_set_process(struct connection *connection, struct client_process process);

/*
 * Leaves the client only a game's own business. Call it after its process has been set. The name
 * must be safe in a file's name.
 */
void connection_confine(struct connection *connection, const char *sandbox);

/* Returns the name of the client's sandbox, or NULL. */
const char *connection_sandbox(const struct connection *connection);

/* Where the host appends what it reads. NULL while it can take nothing. */
struct buffer *connection_input(struct connection *connection);

/* Does one short piece of work: a message, or a slice of a call that takes long. */
enum connection_state connection_work(struct connection *connection, nanoseconds now);

/*
 * Handles a message that is already unpacked, of a method that needs neither files nor a job.
 * Returns false, having done nothing, while earlier ones are unfinished.
 */
bool connection_take_message(struct connection *connection, const struct message *message,
                             nanoseconds now);

bool connection_is_waiting(const struct connection *connection);

/* Whether the client has asked for "busy" notifications. */
bool connection_has_pinged(const struct connection *connection);

/* Whether it is in the middle of clock.advance, which may take minutes. */
bool connection_is_advancing(const struct connection *connection);

const struct buffer *connection_output(const struct connection *connection);

/* False while the output has nothing but movement, such as that of a mouse or a stick. */
bool connection_output_is_urgent(const struct connection *connection);

/* Says how much of the output the socket took, when offered all of it. There may then be more. */
void connection_sent(struct connection *connection, size_t size, nanoseconds now);

/* While any connection follows the service, the whole settings folder is watched. */
void connection_follow_service(struct connection *connection, bool follows);

/* While any connection holds the desktops, the service follows their focus. */
void connection_hold_desktops(struct connection *connection, bool holds);

/* While a client follows the windows, the desktops are followed for it. */
void connection_follow_windows(struct connection *connection, bool follows);

/* Sends "windows.changed", if the client has asked for that. */
void connection_tell_windows(struct connection *connection, nanoseconds now);

/* Sends "service.changed", if the client has asked for that. */
void connection_tell_change(struct connection *connection, nanoseconds now);

/* Tells the client why, and ends its session and devices. */
void connection_end(struct connection *connection, const struct failure *reason, nanoseconds now);
bool connection_has_ended(const struct connection *connection);
