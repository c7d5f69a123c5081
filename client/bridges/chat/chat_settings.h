/*
 * Reads and checks chat.ini: the server, the limits, and the commands and votes that viewers can
 * use. The texts in these structs last as long as the parsed file.
 */
#pragma once

#include "bridge_file.h"
#include "chat_message.h"

enum {
    MAX_CONTROLS = 64, /* commands, and as many votes */
    MAX_CONTROL_NAME = 64,
    MAX_CHANNEL = 64,
};

/* What a command and a vote have in common. */
struct control {
    const char *name;
    const char *role_name;
    enum role role; /* the least that a viewer must be */
    int line;
};

/* Lists of words are as typed, with commas or spaces between them. */
struct command {
    struct control control;
    const char *words; /* NULL for its name after a "!" */
    double hold;       /* seconds */
    double cooldown;
};

struct vote {
    struct control control;
    const char *negative; /* each of the three may be NULL */
    const char *neutral;
    const char *positive;
    double seconds; /* for which a viewer's vote counts */
    int quorum;
};

struct chat_settings {
    const char *host;
    int port;
    bool tls;
    const char *ca_file;
    const char *nick;
    const char *token;
    const char *typed_channel;
    char channel[MAX_CHANNEL + 2]; /* with its "#", in lower case */
    double timeout;                /* seconds */

    double interval; /* seconds between a viewer's messages, in the long run */
    int burst;
    int total; /* messages a second from everybody, and as many commands */

    struct command commands[MAX_CONTROLS];
    size_t command_count;
    struct vote votes[MAX_CONTROLS];
    size_t vote_count;
};

extern const struct chat_settings chat_defaults;

/* For data that starts with a copy of those defaults. */
extern const struct bridge_format chat_format;

/* Whether the text gives the token away. */
bool chat_settings_is_secret(const struct chat_settings *settings, const char *text);
