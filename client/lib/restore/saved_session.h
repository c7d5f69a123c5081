/*
 * Everything that the library must tell a new daemon to bring it to where the last one was. The
 * game's calls come in by the declaration of their method, and saved_session_write() sends it all
 * out:
 *
 *     a call --WHEN_SENT-------------------------------+--> saved calls --+
 *            --WHEN_ANSWERED--> pending --accepted-----+--> saved scene --+--> a new daemon
 *            --HOW_RESEND-----> reports, until they are answered ---------+
 */
#pragma once

#include "events.h"
#include "pending_calls.h"
#include "reports.h"
#include "saved_calls.h"
#include "saved_controls.h"
#include "saved_scene.h"

/* All zeros is that of a client which has made no call. */
struct saved_session {
    struct saved_calls calls;
    struct saved_scene scene;
    struct saved_controls controls;
    struct pending_calls pending;
    struct reports reports;
    bool unfocused;
    msgpack_zone *zone; /* for reading pending calls */
};

/*
 * Copies a call before it is sent, so that saving it afterwards cannot fail. Gives NULL unless the
 * method is one that is saved WHEN_SENT. Returns false without memory.
 */
bool saved_session_copy_call(const char *method, const interact_data *parameters,
                             struct saved_call **out_copy);

/* Takes over such a copy, which may be NULL. `accepted` says that the call has succeeded. */
void saved_session_add(struct saved_session *saved, struct saved_call *copy, bool accepted);

/* Takes any response, any number of times. The refusal of a silent call becomes an event. */
void saved_session_hear_response(struct saved_session *saved, const struct message *response,
                                 struct event_queue *events);

/* Takes any event of the daemon's. Some are saved as the call that would have the same effect. */
void saved_session_hear_event(struct saved_session *saved, const interact_data *event);

/* Saves where a player's origin has got to. The pose is relative to the origin's parent. */
void saved_session_note_origin(struct saved_session *saved, int player, interact_pose pose,
                               float floor_offset);

/*
 * While there is no daemon: keeps the pending calls within 1 MiB, by saving the oldest unchecked.
 * One that does not fit the scene will reach no daemon, so its error becomes an event at once.
 */
void saved_session_limit_pending(struct saved_session *saved, struct event_queue *events);

/* Such a session cannot be restored, because the game has advanced its time by hand. */
bool saved_session_has_manual_clock(const struct saved_session *saved);

/*
 * Writes the calls for a new daemon. Returns how many of them are requests with RESTORING_ID: the
 * session is back once those have succeeded.
 */
unsigned saved_session_write(struct saved_session *saved, double now, struct writer *writer);

void saved_session_finish(struct saved_session *saved);
