/*
 * Turns a line of IRC into a chat message: what a viewer has said, in plain text, with the viewer's
 * name and role.
 */
#pragma once

#include "irc_line.h"

/* Each may do what those before it may. */
enum role {
    ROLE_VIEWER,
    ROLE_SUBSCRIBER,
    ROLE_VIP,
    ROLE_MODERATOR,
    ROLE_BROADCASTER,
};

/* Indexed by role, and ended by NULL. */
extern const char *const role_names[];

enum {
    MAX_MESSAGE = 2048, /* bytes; Twitch allows 500 characters */
    MAX_VIEWER = 128,
};

struct chat_message {
    char text[MAX_MESSAGE + 1];
    char viewer[MAX_VIEWER + 1]; /* the name to show */
    char viewer_id[MAX_VIEWER + 1];
    char sender[MAX_VIEWER + 1]; /* whom limits hold for; a new nick does not change it */
    enum role role;
};

/* Takes a PRIVMSG. Returns false if it says nothing, or is a request of another program's. */
bool chat_message_read(const struct irc_line *line, struct chat_message *out_message);
