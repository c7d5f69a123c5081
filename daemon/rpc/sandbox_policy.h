/*
 * What a client of the socket for sandboxes may do: only a game's own business. For any other
 * client, each check here passes and each text stays as it is.
 */
#pragma once

#include "call.h"

/* Fails if the client may not call the method at all, or not yet. */
bool sandbox_check_method(const struct connection *connection,
                          const struct method_declaration *method, struct failure *failure);

/* Fails the call of a sandboxed client. `deed` ends the sentence "a sandboxed game cannot". */
bool sandbox_forbids(struct call *call, const char *deed);

/* Fails if the caller may not change the user's files. A replay may not, as it may be anyone's. */
bool call_may_save(struct call *call);

/*
 * Gives the id under which the service knows the client's app. An id is only a claim, so in a
 * sandbox it becomes APP--SANDBOX, which no other sandbox can claim. A Flatpak may use its own id
 * as it is. Returns false if the result is too long for a name.
 */
bool sandbox_qualify_app(const struct connection *connection, const char *claimed,
                         char out_app[MAX_NAME + 1]);

/* Gives the options a qualified id, which is kept in `app`, or fails if they ask for too much. */
bool sandbox_confine_session(struct call *call, struct session_options *options,
                             char app[MAX_NAME + 1]);

/* True for a line of a user file by which the player allows a game something. */
bool sandbox_is_permission(const char *section, const char *key);

/* Returns the folder that the client is not to learn of, or NULL. The service owns it. */
const char *sandbox_hidden_folder(const struct connection *connection);
