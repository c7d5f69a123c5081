/* The numbers of the protocol that both ends must agree on. */
#pragma once

enum {
    PROTOCOL_VERSION = 1,
    PROTOCOL_MAX_MESSAGE = 64 << 20, /* bytes */
    PROTOCOL_MAX_VALUES = 1 << 24,   /* in one message; each takes 24 bytes to unpack */
    PROTOCOL_MAX_NESTING = 16,
};

/* An axis that is no further than this from 0 may be one that has been let go, and drifts. */
#define PROTOCOL_DRIFT 0.25

/* The first element of a MessagePack-RPC message. */
enum message_kind {
    MESSAGE_REQUEST = 0,      /* [0, id, method, params] */
    MESSAGE_RESPONSE = 1,     /* [1, id, error, result] */
    MESSAGE_NOTIFICATION = 2, /* [2, method, params] */
};
